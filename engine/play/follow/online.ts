import { quote, UserError } from '../../../common/errors.js';
import { checkRow, type Row } from '../../../inputs/row.js';
import { isCommand, isDate, rowsOfText, type Stamped, tickOfTime } from '../../../inputs/timestamps.js';
import type { AnyROM } from '../../core/rom.js';
import type { Match } from '../../net/client/match.js';
import { LIMITS, PEER_EVENTS } from '../../net/protocol.js';
import { type FeedClocks, type FeedTarget, type Item, type Report, stampedTooEarly } from './feed.js';

/** The `due` of an item that is played at once, even in the lobby. */
const AT_ONCE = -1;

export interface OnlineTargetOptions extends FeedClocks {
  notify(message: string): void;
  quit(): void;
}

/** Plays a followed file in this peer's own seat. Rows keep their ticks, and are sent as those ticks come. */
export class OnlineTarget implements FeedTarget {
  readonly #match: Match;
  readonly #rom: AnyROM;
  readonly #options: OnlineTargetOptions;
  /** The date on which this peer joined. */
  readonly #began: number;

  constructor(match: Match, rom: AnyROM, options: OnlineTargetOptions) {
    this.#match = match;
    this.#rom = rom;
    this.#options = options;
    this.#began = options.date();
  }

  now(): number {
    return this.#options.now();
  }

  notify(message: string): void {
    this.#options.notify(message);
  }

  prepare(item: Item): void {
    const { entry } = item;
    if (entry.kind === 'fact' && ['seed', 'set', 'save'].includes(entry.fact)) {
      throw new UserError('online, the room decides how the game starts, so this row is not applied.');
    }
    if (entry.kind === 'end') throw new UserError('online, an end row is not applied. Use --ticks.');
    if (entry.kind === 'row') this.#schedule(item, entry.tick, [{ ...entry, player: 1 }]);
    if (entry.kind === 'stamped') this.#prepareStamped(item, entry);
  }

  change(before: readonly Item[], after: readonly Item[], report: Report): void {
    const kept = new Set(after);
    const sent = before.find((item) => !kept.has(item) && item.rows.length > 0 && item.due === undefined);
    if (sent) report(sent, 'the row that was here has already been sent. Online, it cannot be taken back.');
  }

  isDue(due: number): boolean {
    return due === AT_ONCE || (this.#match.started && due <= this.#match.inputTick);
  }

  play({ entry, rows }: Item): void {
    for (const row of rows) this.#match.act(row);
    if (entry.kind === 'stamped' && entry.text === '/start') this.#match.requestStart();
    if (entry.kind === 'stamped' && entry.text === '/quit') this.#options.quit();
  }

  /** A row with a date counts as typed just now. Any other timestamp counts from the start of the match. */
  #prepareStamped(item: Item, { timestamp, text }: Stamped): void {
    if (isDate(timestamp) && timestamp < this.#began) throw stampedTooEarly();
    const { framerate, inputDelay, bindings } = this.#rom;
    const tick = isDate(timestamp)
      ? this.#match.inputTick
      : tickOfTime(timestamp, inputDelay, { time: 0, tick: 0, rate: framerate })!;
    if (!isCommand(text)) this.#schedule(item, tick, rowsOfText(text, tick, bindings));
    else if (text === '/start') item.due = AT_ONCE;
    else if (text === '/quit') item.due = isDate(timestamp) || timestamp === 0 ? AT_ONCE : tick;
    else throw new UserError(`online, the only commands are /start and /quit, not ${quote(text)}.`);
  }

  #schedule(item: Item, tick: number, drafts: readonly Row[]): void {
    const rows = drafts.map((draft) => checkRow(draft, this.#rom));
    for (const { event, value } of rows) {
      if (event === 'save' || !PEER_EVENTS.includes(event))
        throw new UserError(`online, a player cannot write a ${event} row.`);
      if (value.length > LIMITS.text) throw new UserError(`online, a text may have ${LIMITS.text} characters at most.`);
    }
    [item.rows, item.due] = [rows, tick];
  }
}
