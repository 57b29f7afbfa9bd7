import { UserError } from '../common/errors.js';
import { checkRow, checkTick, type Row, type RowDraft, type RowRules, sameRow } from './row.js';

/** @internal */
export interface TableChange {
  /** The first tick whose rows differ. */
  readonly tick: number;
  /** The new rows, in order, if the change only added rows. */
  readonly added?: readonly Row[];
  /** For any other change, every tick whose rows differ. */
  readonly ticks?: readonly number[];
}

const NO_ROWS: readonly Row[] = Object.freeze([]);

/**
 * Every input of a run, by tick. The table is never rolled back. An edit is checked before it is made, and watchers
 * hear of it once, however many rows it touches. Its cost depends on the ticks that it touches, not on the table's size.
 */
export class InputTable implements Iterable<Row> {
  readonly #rules: RowRules;
  /**
   * Most ticks have a single row, which is stored without an array to save memory. An array grows in place until `at`
   * sorts it, freezes it and hands it out.
   */
  readonly #byTick = new Map<number, Row | Row[]>();
  readonly #watchers = new Set<(change: TableChange) => void>();
  #size = 0;
  /** No row is later than this tick. */
  #last = -1;

  /** @internal */
  constructor(rules: RowRules) {
    this.#rules = rules;
  }

  get size(): number {
    return this.#size;
  }

  /** The rows of one tick in the order that they apply: by player, and for each player in the order given. */
  at(tick: number): readonly Row[] {
    const stored = this.#byTick.get(tick);
    if (!Array.isArray(stored)) return stored ? [stored] : NO_ROWS;
    return Object.isFrozen(stored) ? stored : Object.freeze(stored.sort(byPlayer));
  }

  *[Symbol.iterator](): Generator<Row, void, undefined> {
    for (const tick of this.#ticksBetween(0, Infinity)) yield* this.at(tick);
  }

  /** @internal The rows of the ticks from `first` through `last`, in order. */
  between(first: number, last: number): Row[] {
    return this.#ticksBetween(first, last).flatMap((tick) => this.at(tick));
  }

  insert(rows: RowDraft | readonly RowDraft[]): void {
    const added = this.#check(Array.isArray(rows) ? rows : [rows]);
    let first = Infinity;
    for (const row of added) {
      this.#append(row);
      first = Math.min(first, row.tick);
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
    const future = this.between(checkTick(tick), Infinity);
    this.replaceTicks(tick, Infinity, []);
    return future;
  }

  /** Makes the table hold exactly these rows. Ticks that already agree do not count as changed. */
  replace(rows: Iterable<RowDraft>): void {
    this.replaceTicks(0, Infinity, [...rows]);
  }

  /** @internal Like `replace`, but only for the ticks from `first` through `last`. */
  replaceTicks(first: number, last: number, rows: readonly RowDraft[]): void {
    const edits = groupByTick(this.#check(rows));
    for (const tick of this.#ticksBetween(first, last)) if (!edits.has(tick)) edits.set(tick, []);
    this.#commit(edits);
  }

  /**
   * @internal Removes some rows and then adds others, as one edit. Of several equal rows, the last is removed first.
   * A row to remove that is not in the table is skipped.
   */
  exchange(removed: readonly Row[], added: readonly RowDraft[]): void {
    const [going, coming] = [groupByTick(removed), groupByTick(this.#check(added))];
    const edits = new Map<number, Row[]>();
    for (const tick of new Set([...going.keys(), ...coming.keys()])) {
      edits.set(tick, subtract(this.at(tick), going.get(tick) ?? NO_ROWS).concat(coming.get(tick) ?? NO_ROWS));
    }
    this.#commit(edits);
  }

  /** @internal Returns a function that stops watching. */
  watch(watcher: (change: TableChange) => void): () => void {
    this.#watchers.add(watcher);
    return () => this.#watchers.delete(watcher);
  }

  #check(rows: readonly RowDraft[]): Row[] {
    return rows.map((row) => checkRow(row, this.#rules));
  }

  /** The ticks in this range that have rows, in order. It walks the range or the table, whichever is shorter. */
  #ticksBetween(first: number, last: number): number[] {
    const end = Math.min(last, this.#last);
    const ticks: number[] = [];
    if (end - first < this.#byTick.size) {
      for (let tick = first; tick <= end; tick++) if (this.#byTick.has(tick)) ticks.push(tick);
    } else {
      for (const tick of this.#byTick.keys()) if (tick >= first && tick <= end) ticks.push(tick);
    }
    return ticks.sort((a, b) => a - b);
  }

  #append(row: Row): void {
    // A file's rows come in tick order, so most of them need no lookup.
    const stored = row.tick > this.#last ? undefined : this.#byTick.get(row.tick);
    if (!Array.isArray(stored)) this.#byTick.set(row.tick, stored ? [stored, row] : row);
    else if (Object.isFrozen(stored)) this.#byTick.set(row.tick, [...stored, row]);
    else stored.push(row);
    this.#last = Math.max(this.#last, row.tick);
  }

  #without(draft: RowDraft): Row[] {
    const row = checkRow(draft, this.#rules);
    const index = this.at(row.tick).findIndex((other) => sameRow(row, other));
    if (index >= 0) return this.at(row.tick).filter((_, other) => other !== index);
    throw new UserError(`tick ${row.tick} has no row "${row.event} ${row.value}" for player ${row.player}.`);
  }

  /** Gives each of these ticks exactly these rows. */
  #commit(edits: Map<number, Row[]>): void {
    const ticks: number[] = [];
    let first = Infinity;
    for (const [tick, rows] of edits) {
      const old = this.at(tick);
      if (sameRows(old, rows.sort(byPlayer))) continue;
      this.#byTick.delete(tick);
      for (const row of rows) this.#append(row);
      this.#size += rows.length - old.length;
      ticks.push(tick);
      first = Math.min(first, tick);
    }
    this.#announce({ tick: first, ticks });
  }

  #announce(change: TableChange): void {
    if (change.tick < Infinity) for (const watcher of this.#watchers) watcher(change);
  }
}

/**
 * @internal Fills `copy` with the rows of `source` that `keep` accepts, and then repeats each edit of `source` in it.
 * Returns a function that stops this.
 */
export function mirrorTable(source: InputTable, copy: InputTable, keep: (row: Row) => boolean): () => void {
  copy.replace([...source].filter(keep));
  return source.watch(({ added, ticks = [] }) => {
    const rowsIn = (table: InputTable): Row[] => ticks.flatMap((tick) => table.at(tick));
    if (added) copy.insert(added.filter(keep));
    else copy.exchange(rowsIn(copy), rowsIn(source).filter(keep));
  });
}

/** @internal */
export function groupByTick(rows: readonly Row[]): Map<number, Row[]> {
  const groups = new Map<number, Row[]>();
  for (const row of rows) {
    const group = groups.get(row.tick);
    if (group) group.push(row);
    else groups.set(row.tick, [row]);
  }
  return groups;
}

/** @internal */
export function sameRows(a: readonly Row[], b: readonly Row[]): boolean {
  return a.length === b.length && a.every((row, index) => sameRow(row, b[index]!));
}

function byPlayer(a: Row, b: Row): number {
  return a.player - b.player;
}

/** The rows of one tick that are left after each of `removed` has taken away the last row that equals it. */
function subtract(rows: readonly Row[], removed: readonly Row[]): Row[] {
  const keyOf = ({ player, event, value }: Row): string => `${player} ${event} ${value}`;
  const counts = new Map<string, number>();
  for (const key of removed.map(keyOf)) counts.set(key, (counts.get(key) ?? 0) + 1);
  const isKept = (row: Row): boolean => {
    const count = counts.get(keyOf(row));
    if (count) counts.set(keyOf(row), count - 1);
    return !count;
  };
  return [...rows].reverse().filter(isKept).reverse();
}
