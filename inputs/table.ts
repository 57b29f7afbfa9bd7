import { UserError } from '../common/errors.js';
import { checkRow, checkTick, type Row, type RowDraft, type RowRules, sameRow } from './row.js';

/** @internal */
export interface TableChange {
  /** The first tick whose rows differ. */
  readonly tick: number;
  /** Set when the change did nothing but add these rows, in this order. */
  readonly added?: readonly Row[];
}

const NO_ROWS: readonly Row[] = Object.freeze([]);

/**
 * Every input of a run, by tick. It is never rolled back.
 * Each edit is checked before it is made and announced once, however many rows it touches.
 */
export class InputTable implements Iterable<Row> {
  readonly #rules: RowRules;
  /** Most ticks that have a row have only one, and it is held with no list around it. */
  readonly #byTick = new Map<number, Row | readonly Row[]>();
  readonly #watchers = new Set<(change: TableChange) => void>();
  #size = 0;
  /** No row has ever been later than this. */
  #last = -1;

  /** @internal */
  constructor(rules: RowRules) {
    this.#rules = rules;
  }

  get size(): number {
    return this.#size;
  }

  /** The rows of one tick as they apply: in player order, and each player's in the order given. */
  at(tick: number): readonly Row[] {
    const held = this.#byTick.get(tick) ?? NO_ROWS;
    return Array.isArray(held) ? held : [held as Row];
  }

  *[Symbol.iterator](): Generator<Row, void, undefined> {
    for (const tick of Uint32Array.from(this.#byTick.keys()).sort()) yield* this.at(tick);
  }

  insert(rows: RowDraft | readonly RowDraft[]): void {
    const added = this.#check(Array.isArray(rows) ? rows : [rows]);
    let first = Infinity;
    // A file's rows come in tick order, so each run of one tick is taken whole.
    for (let start = 0, end = 0; start < added.length; start = end) {
      const { tick } = added[start]!;
      while (added[end]?.tick === tick) end++;
      const fresh = added.slice(start, end);
      this.#set(tick, tick > this.#last ? fresh : this.at(tick).concat(fresh));
      first = Math.min(first, tick);
    }
    this.#size += added.length;
    this.#announce({ tick: first, added });
  }

  /** Removes the first row that equals this one. */
  delete(row: RowDraft): void {
    this.#commit(new Map([[row.tick, this.#without(row)]]));
  }

  /** Moves a row to another tick, where it follows that player's other rows. */
  move(row: RowDraft, tick: number): void {
    const edits = new Map([[row.tick, this.#without(row)]]);
    const moved = checkRow({ ...row, tick }, this.#rules);
    this.#commit(edits.set(tick, [...(edits.get(tick) ?? this.at(tick)), moved]));
  }

  /** Removes every row from this tick on, and returns them. */
  cut(tick: number): Row[] {
    checkTick(tick);
    const future = [...this].filter((row) => row.tick >= tick);
    this.#commit(new Map(future.map((row) => [row.tick, []])));
    return future;
  }

  /** Makes the table hold exactly these rows. Ticks that already agree do not count as changed. */
  replace(rows: Iterable<RowDraft>): void {
    this.replaceTicks(0, Infinity, [...rows]);
  }

  /** @internal The same, for the ticks from `first` through `last` alone. */
  replaceTicks(first: number, last: number, rows: readonly RowDraft[]): void {
    const edits = groupByTick(this.#check(rows));
    for (const tick of this.#byTick.keys()) if (tick >= first && tick <= last && !edits.has(tick)) edits.set(tick, []);
    this.#commit(edits);
  }

  /** @internal Returns a function that stops the watching. */
  watch(watcher: (change: TableChange) => void): () => void {
    this.#watchers.add(watcher);
    return () => this.#watchers.delete(watcher);
  }

  #check(rows: readonly RowDraft[]): Row[] {
    return rows.map((row) => checkRow(row, this.#rules));
  }

  #without(draft: RowDraft): Row[] {
    const row = checkRow(draft, this.#rules);
    const index = this.at(row.tick).findIndex((other) => sameRow(row, other));
    if (index >= 0) return this.at(row.tick).filter((_, other) => other !== index);
    throw new UserError(`tick ${row.tick} has no row "${row.event} ${row.value}" for player ${row.player}.`);
  }

  #commit(edits: Map<number, Row[]>): void {
    let first = Infinity;
    for (const [tick, rows] of edits) {
      const old = this.at(tick);
      this.#set(tick, rows);
      if (rows.length === old.length && rows.every((row, i) => sameRow(row, old[i]!))) continue;
      this.#size += rows.length - old.length;
      first = Math.min(first, tick);
    }
    this.#announce({ tick: first });
  }

  /** Sorts the rows in place. */
  #set(tick: number, rows: Row[]): void {
    if (rows.length === 0) this.#byTick.delete(tick);
    else this.#byTick.set(tick, rows.length === 1 ? rows[0]! : Object.freeze(rows.sort((a, b) => a.player - b.player)));
    this.#last = Math.max(this.#last, tick);
  }

  #announce(change: TableChange): void {
    if (change.tick < Infinity) for (const watcher of this.#watchers) watcher(change);
  }
}

function groupByTick(rows: readonly Row[]): Map<number, Row[]> {
  const groups = new Map<number, Row[]>();
  for (const row of rows) {
    const group = groups.get(row.tick);
    if (group) group.push(row);
    else groups.set(row.tick, [row]);
  }
  return groups;
}
