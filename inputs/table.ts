import { UserError } from './errors.js';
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
  readonly #byTick = new Map<number, readonly Row[]>();
  readonly #watchers = new Set<(change: TableChange) => void>();
  #size = 0;

  /** @internal */
  constructor(rules: RowRules) {
    this.#rules = rules;
  }

  get size(): number {
    return this.#size;
  }

  /** The rows of one tick as they apply: in player order, and each player's in the order given. */
  at(tick: number): readonly Row[] {
    return this.#byTick.get(tick) ?? NO_ROWS;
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
      this.#byTick.set(tick, inPlayerOrder(this.#byTick.get(tick)?.concat(fresh) ?? fresh));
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
    for (const [tick, edit] of edits) {
      const [old, rows] = [this.at(tick), inPlayerOrder(edit)];
      if (rows.length === old.length && rows.every((row, i) => sameRow(row, old[i]!))) continue;
      if (rows.length > 0) this.#byTick.set(tick, rows);
      else this.#byTick.delete(tick);
      this.#size += rows.length - old.length;
      first = Math.min(first, tick);
    }
    this.#announce({ tick: first });
  }

  #announce(change: TableChange): void {
    if (change.tick < Infinity) for (const watcher of this.#watchers) watcher(change);
  }
}

function inPlayerOrder(rows: Row[]): readonly Row[] {
  return Object.freeze(rows.length > 1 ? rows.sort((a, b) => a.player - b.player) : rows);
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
