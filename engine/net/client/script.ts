import { quote, UserError } from '../../../common/errors.js';
import type { Entry } from '../../../inputs/csv/entry.js';
import { checkRow, type Row } from '../../../inputs/row.js';
import { isCommand, isDate, rowsOfText, tickOfTime } from '../../../inputs/timestamps.js';
import type { AnyROM } from '../../core/rom.js';
import { LIMITS, PEER_EVENTS } from '../protocol.js';
import type { Match } from './match.js';

/** A player that is a file. Its rows belong to its own seat, keep their ticks, and are sent as those ticks come. */
export class Script {
  readonly #match: Match;
  readonly #rom: AnyROM;
  readonly #quit: () => void;
  /** In tick order. */
  #waiting: Row[] = [];

  constructor(match: Match, rom: AnyROM, quit: () => void) {
    this.#match = match;
    this.#rom = rom;
    this.#quit = quit;
  }

  /** Throws a UserError for an entry that cannot be used. A dated one counts as typed just now. */
  add(entry: Entry): void {
    if (entry.kind === 'problem') throw new UserError(entry.message);
    if (entry.kind === 'row') this.#queue([checkRow({ ...entry, player: 1 }, this.#rom)]);
    if (entry.kind === 'fact' && ['seed', 'set'].includes(entry.fact)) {
      throw new UserError('online, the room has the seed and the settings, so this row is not applied.');
    }
    if (entry.kind === 'end') throw new UserError('online, an end row is not applied. Use --ticks.');
    if (entry.kind !== 'stamped') return;
    const { timestamp, text } = entry;
    const { framerate, inputDelay, bindings } = this.#rom;
    const tick = isDate(timestamp)
      ? this.#match.inputTick
      : tickOfTime(timestamp, inputDelay, { time: 0, tick: 0, rate: framerate })!;
    if (text === '/start') this.#match.requestStart();
    else if (text === '/quit') this.#quit();
    else if (isCommand(text))
      throw new UserError(`online, the only commands are /start and /quit, not ${quote(text)}.`);
    else this.#queue(rowsOfText(text, tick, bindings));
  }

  /** Call it before every update of the match. */
  update(): void {
    if (!this.#match.started) return;
    const { inputTick } = this.#match;
    const later = this.#waiting.findIndex(({ tick }) => tick > inputTick);
    for (const row of this.#waiting.splice(0, later < 0 ? this.#waiting.length : later)) this.#match.act(row);
  }

  #queue(rows: readonly Row[]): void {
    for (const row of rows) {
      if (!PEER_EVENTS.includes(row.event)) throw new UserError(`online, a player cannot write a ${row.event} row.`);
      if (row.value.length > LIMITS.text)
        throw new UserError(`online, a text may have ${LIMITS.text} characters at most.`);
      let at = this.#waiting.length;
      while (at > 0 && this.#waiting[at - 1]!.tick > row.tick) at--;
      this.#waiting.splice(at, 0, row);
    }
  }
}
