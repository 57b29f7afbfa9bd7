import { grown } from '../../../common/objects.js';

/** What a cell holds: a number, the slot of an object of the graph, or the index of a shared value. */
export const NUMBER = 0;
export const REFERENCE = 1;
export const SHARED = 2;

/** The objects of a graph, by slot. */
export type Objects = readonly (object | undefined)[];

/** A list of JS values, kept in two typed arrays so that the garbage collector need not trace it. */
export class Cells {
  /** Counts the times that `read` has met an object that does not exist yet. */
  static misses = 0;

  tags = new Uint8Array(0);
  numbers = new Float64Array(0);
  length = 0;
  /** Strings, constants and whatever else cannot change. */
  shared: unknown[] = [];

  /** Adds cells that are tagged as numbers, and returns where they begin. */
  extend(count: number): number {
    const at = this.length;
    if (at + count > this.tags.length) {
      const capacity = Math.ceil(1.25 * (at + count)) + 64;
      this.tags = grown(this.tags, capacity);
      this.numbers = grown(this.numbers, capacity);
    }
    this.length += count;
    return at;
  }

  share(at: number, value: unknown): void {
    this.tags[at] = SHARED;
    this.numbers[at] = this.shared.push(value) - 1;
  }

  /** An object that is not yet among `objects` reads as undefined. */
  read(at: number, objects: Objects): unknown {
    const number = this.numbers[at]!;
    const tag = this.tags[at];
    if (tag === NUMBER) return smallIfWhole(number);
    if (tag === SHARED) return this.shared[number | 0];
    const object = objects[number | 0];
    if (!object) Cells.misses++;
    return object;
  }

  append(source: Cells, start: number, count: number): void {
    for (let to = this.extend(count), from = start; from < start + count; to++, from++) {
      this.tags[to] = source.tags[from]!;
      this.numbers[to] = source.numbers[from]!;
      if (source.tags[from] === SHARED) this.share(to, source.shared[source.numbers[from]!]);
    }
  }

  /** A copy with no spare room. */
  copy(): Cells {
    const copy = new Cells();
    copy.tags = this.tags.slice(0, this.length);
    copy.numbers = this.numbers.slice(0, this.length);
    copy.length = this.length;
    copy.shared = this.shared.slice();
    return copy;
  }

  /** Empties the list, and keeps its room. */
  clear(): void {
    this.tags.fill(NUMBER, 0, this.length);
    this.length = 0;
    this.shared = [];
  }
}

/** A small integer is handed back as one. Otherwise the JS engine would switch its field to slower doubles. */
export function smallIfWhole(number: number): number {
  return (number | 0) === number && (number !== 0 || 1 / number > 0) ? number | 0 : number;
}
