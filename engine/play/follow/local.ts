import { UserError } from '../../../common/errors.js';
import type { Entry } from '../../../inputs/csv/entry.js';
import { checkRow, hasPlaceFor, type Row } from '../../../inputs/row.js';
import { groupByTick, sameRows } from '../../../inputs/table.js';
import { isCommand, isDate, rowsOfText } from '../../../inputs/timestamps.js';
import { parseSetting } from '../../core/settings.js';
import { factsOfRam, startAlike } from '../../replay/start.js';
import type { LocalSession } from '../local-session.js';
import { type FeedClocks, type FeedTarget, type Item, type Report, stampedTooEarly } from './feed.js';

/**
 * Keeps a session's table and its last tick in agreement with a followed file. A row of the tick form enters the table
 * at once. A timestamped row waits for its time, because a pause before then changes its tick.
 */
export class LocalTarget implements FeedTarget {
  readonly #session: LocalSession;
  readonly #clocks: FeedClocks;
  /** The session's limit apart from any `end` row. */
  readonly #limit: number;
  #ends = new Set<Item>();
  /** The timestamped items whose rows are in the table, by tick, in the table's order. */
  #entered = new Map<number, Item[]>();
  /** The ticks on which that order is not the file's. */
  readonly #disordered = new Set<number>();
  /**
   * What to add to a date to get a time on the session's clock.
   * It is the same for all entries that arrive together.
   */
  #dateOffset: number | undefined;

  constructor(session: LocalSession, clocks: FeedClocks) {
    this.#session = session;
    this.#clocks = clocks;
    this.#limit = session.playback.limit;
  }

  now(): number {
    return this.#clocks.now();
  }

  notify(message: string): void {
    this.#session.notify(message);
  }

  prepare(item: Item): void {
    const { entry } = item;
    const { ram, clock } = this.#session.playback;
    if (entry.kind === 'row') item.rows = [checkRow(entry, ram.rom)];
    if (entry.kind === 'fact') this.#checkFact(entry);
    if (entry.kind !== 'stamped') return;
    this.#dateOffset ??= this.#clocks.now() - this.#clocks.date();
    item.due = entry.timestamp + (isDate(entry.timestamp) ? this.#dateOffset : clock.began);
  }

  change(before: readonly Item[], after: readonly Item[], report: Report): void {
    this.#dateOffset = undefined;
    if (before.length > 0) [this.#ends, this.#entered] = [new Set(), new Map()];
    for (const item of after) if (item.entry.kind === 'stamped') this.#noteEntered(item);
    this.#exchangeRows(before, after);
    this.#applyEnds(after, report);
    reportRemovedFacts(before, after, report);
  }

  isDue(due: number): boolean {
    return due <= this.#clocks.now();
  }

  play(item: Item): void {
    const { entry } = item;
    if (entry.kind !== 'stamped') return;
    const { clock, ram } = this.#session.playback;
    const time = item.due!;
    const tick = isCommand(entry.text) && time < clock.began ? undefined : clock.tickOf(time);
    if (tick === undefined) throw stampedTooEarly();
    if (isCommand(entry.text)) {
      if (!this.#session.finished) this.#session.command(entry.text);
      return;
    }
    const rows = rowsOfText(entry.text, tick, ram.rom.bindings);
    this.#session.router.enter(rows, time);
    item.rows = rows;
    this.#noteEntered(item);
  }

  /** Items are played in the order of their times, but the rows of one tick must apply in the order of the file. */
  afterPlay(): void {
    if (this.#disordered.size === 0) return;
    const lists = [...this.#disordered].map((tick) => this.#entered.get(tick)!);
    this.#disordered.clear();
    const before = lists.flat();
    for (const list of lists) list.sort((a, b) => a.index - b.index);
    this.#exchangeRows(before, lists.flat());
  }

  #noteEntered(item: Item): void {
    const tick = item.rows[0]?.tick;
    if (tick === undefined) return;
    const list = this.#entered.get(tick) ?? [];
    if (item.index < (list.at(-1)?.index ?? 0)) this.#disordered.add(tick);
    list.push(item);
    this.#entered.set(tick, list);
  }

  /** Touches only the ticks on which the file's rows differ, and leaves the player's own rows alone. */
  #exchangeRows(before: readonly Item[], after: readonly Item[]): void {
    const { inputs, rom } = this.#session.playback.ram;
    // A reload may have brought a cartridge that lacks an action or a seat.
    const rowsOf = (items: readonly Item[]): Row[] =>
      items.flatMap(({ rows }) => rows).filter((row) => hasPlaceFor(row, rom));
    const [old, fresh] = [rowsOf(before), rowsOf(after)];
    if (old.length === 0) {
      inputs.insert(fresh);
      return;
    }
    const freshByTick = groupByTick(fresh);
    const unchanged = new Set<number>();
    for (const [tick, rows] of groupByTick(old)) if (sameRows(rows, freshByTick.get(tick) ?? [])) unchanged.add(tick);
    const isChanged = ({ tick }: Row): boolean => !unchanged.has(tick);
    inputs.exchange(old.filter(isChanged), fresh.filter(isChanged));
  }

  #applyEnds(after: readonly Item[], report: Report): void {
    const { playback } = this.#session;
    for (const item of after) {
      if (item.entry.kind !== 'end') continue;
      const [other] = this.#ends;
      if (other && endOf(other) !== endOf(item))
        report(item, 'the file has two end rows. The run stops at the earlier tick.');
      this.#ends.add(item);
    }
    const stoppedAtLimit = playback.ram.ticks >= playback.limit;
    playback.limit = [...this.#ends].reduce((limit, item) => Math.min(limit, endOf(item)), this.#limit);
    // The last look at the file, as the session finishes, may find that the end has moved.
    if (stoppedAtLimit && playback.ram.ticks < playback.limit) this.#session.finished = false;
    if (playback.clock.present <= playback.limit) return;
    // An end row can be late like any other row. This may be the session's last update, so the RAM goes there at once.
    playback.jump(playback.limit);
    playback.ram.seek(playback.limit);
  }

  /** A run cannot change how it started, so a fact that arrives later can only agree with it or be reported. */
  #checkFact({ fact, value }: Entry & { kind: 'fact' }): void {
    const { ram } = this.#session.playback;
    const run = factsOfRam(ram);
    const { game, version, seed, settings } = run;
    if (fact === 'save') {
      if (startAlike(ram.rom, run, { ...run, saveData: JSON.parse(value) })) return;
      throw new UserError('this run started from other save data, so this row is not applied.');
    }
    const [name, wanted] = fact === 'set' ? parseSetting(ram.rom, value) : [fact, value];
    const facts = fact === 'set' ? settings : { format: value, origin: value, game, version: String(version), seed };
    if (facts[name] !== wanted)
      throw new UserError(`this run's ${name} is ${facts[name]}, so this row is not applied.`);
  }
}

function endOf({ entry }: Item): number {
  return entry.kind === 'end' ? entry.tick : Infinity;
}

/** Without its seed, settings or save data, the file describes another run than the one that is being played. */
function reportRemovedFacts(before: readonly Item[], after: readonly Item[], report: Report): void {
  const nameOf = ({ entry }: Item): string | undefined => {
    if (entry.kind !== 'fact' || ['format', 'game', 'origin'].includes(entry.fact)) return undefined;
    return entry.fact === 'set' ? `set ${entry.value.split('=')[0]!.trim()}` : entry.fact;
  };
  const kept = new Set(after.map(nameOf));
  for (const item of before) {
    const name = nameOf(item);
    if (name && !item.refused && !kept.has(name))
      report(item, `the ${name} row was removed, but this run keeps its value.`);
  }
}
