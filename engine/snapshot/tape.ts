import type { ClassInfo } from './classes.js';

export type Fields = Record<string, unknown>;

/** A class and a list of field names. Most of a game's objects share a few. */
export interface Shape extends ClassInfo {
  readonly keys: readonly string[];
  /** False where assigning a field would hit something on the prototype, such as the `__proto__` setter. */
  readonly assignable: boolean;
  codec: Codec;
  /** How many objects of it have been saved. */
  uses: number;
}

/** Takes the values that are not numbers. */
export interface Writer {
  write(at: number, value: unknown): void;
}

/** Moves the named fields of one shape's objects to and from a tape, starting at `at`. */
export interface Codec {
  /** Whether an object has this shape. It may say no to one that has. */
  fits(object: object): boolean;
  save(object: object, tape: Tape, at: number, writer: Writer): void;
  /** The object with all of its fields, though those that lead to other objects may be wrong until `link`. */
  create(tape: Tape, at: number, objects: readonly object[]): object;
  link(object: object, tape: Tape, at: number, objects: readonly object[]): void;
}

/** What a cell holds: a number itself, the number of an object of the graph, or the index of a shared value. */
export const NUMBER = 0;
export const OBJECT = 1;
export const SHARED = 2;

/**
 * A graph, flattened: the root, then each object's fields in turn, and for a collection a count and its items.
 * The values are in two typed arrays, which the garbage collector need not trace.
 */
export class Tape {
  tags: Uint8Array;
  cells: Float64Array;
  length = 0;
  /** Strings, constants and whatever else cannot change. */
  readonly shared: unknown[] = [];
  /** By an object's number. */
  readonly shapes: Shape[];

  /** An empty one, with room for as much as another holds. */
  constructor(like: Tape | undefined) {
    this.tags = new Uint8Array(like?.length ?? 0);
    this.cells = new Float64Array(like?.length ?? 0);
    this.shapes = new Array(like?.shapes.length ?? 0);
  }

  /** Adds cells that hold the number 0, and returns where they begin. */
  extend(count: number): number {
    const at = this.length;
    if (at + count > this.cells.length) this.resize(Math.ceil(1.25 * (at + count)) + 64);
    this.length += count;
    return at;
  }

  resize(capacity: number): void {
    const { tags, cells, length } = this;
    this.tags = new Uint8Array(capacity);
    this.tags.set(tags.subarray(0, length));
    this.cells = new Float64Array(capacity);
    this.cells.set(cells.subarray(0, length));
  }

  /** An object that is not yet among `objects` reads as undefined. */
  read(at: number, objects: readonly object[]): unknown {
    const cell = this.cells[at]!;
    const tag = this.tags[at];
    if (tag === NUMBER) return smallIfWhole(cell);
    return tag === OBJECT ? objects[cell] : this.shared[cell];
  }
}

/** A small integer is handed back as one, or the JS engine would switch its field to slower doubles. */
export function smallIfWhole(cell: number): number {
  return (cell | 0) === cell && (cell !== 0 || 1 / cell > 0) ? cell | 0 : cell;
}
