import { Mirror, type SavedBytes } from './bytes.js';
import { VIEW_CLASSES } from './classes.js';
import type { Part } from './part.js';
import { HOLE, lengthOfView, type Shape } from './shape.js';
import type { Tape } from './tape.js';
import { Trail } from './trail.js';
import { Walk } from './walk.js';

const LOCKS = [Object.preventExtensions, Object.seal, Object.freeze];

/** An immutable copy of a graph of objects. All but the tape are by an object's number. */
export interface Snapshot {
  /** About how much memory it holds, beside its parts. */
  readonly bytes: number;
  /** What it may share with other snapshots. */
  readonly parts: readonly Part[];
  readonly tape: Tape;
  readonly meetings: readonly number[];
  readonly buffers: ReadonlyMap<number, SavedBytes>;
  readonly views: ReadonlyMap<number, View>;
  readonly locks: ReadonlyMap<number, (object: object) => void>;
}

interface View {
  /** Where its buffer is on the tape. */
  readonly at: number;
  readonly byteOffset: number;
  readonly length: number;
}

/** Takes and restores the snapshots of one live graph. What it remembers of that graph only ever saves time and memory. */
export class Copier {
  readonly #trail = new Trail();
  #mirrors = new Map<object, Mirror>();

  save(root: unknown): Snapshot {
    const { tape, locked } = new Walk(root, this.#trail, 'share');
    const { objects, meetings } = this.#trail;
    const mirrors = new Map<object, Mirror>();
    const buffers = new Map<number, SavedBytes>();
    const views = new Map<number, View>();
    for (let number = 0, at = 1; number < tape.shapes.length; number++) {
      const shape = tape.shapes[number]!;
      at += shape.keys.length;
      if (shape.kind === 'object') continue;
      if (shape.kind === 'buffer') {
        const buffer = objects[number] as ArrayBuffer;
        const mirror = this.#mirrors.get(buffer)?.update(buffer) ?? Mirror.of(buffer);
        mirrors.set(buffer, mirror);
        buffers.set(number, mirror.saved);
      } else if (shape.kind === 'view') {
        const view = objects[number] as ArrayBufferView;
        views.set(number, { at: at + 1, byteOffset: view.byteOffset, length: lengthOfView(view) });
      }
      at += 1 + tape.cells[at]!;
    }
    this.#mirrors = mirrors;
    const locks = new Map(Array.from(locked, (number) => [number, lockOf(objects[number]!)]));
    if (tape.cells.length > 1.05 * tape.length) tape.resize(tape.length);
    const bytes = measure(tape) + 8 * meetings.length + 100 * views.size + 50 * locks.size;
    return { bytes, parts: [...buffers.values()], tape, meetings, buffers, views, locks };
  }

  /** A new graph, which shares nothing mutable with the snapshot, with the first graph or with any other restore. */
  restore(snapshot: Snapshot): unknown {
    const { tape, meetings, buffers, locks } = snapshot;
    // All of the objects exist before any is linked to another, so that cycles need no care.
    const objects = createObjects(snapshot);
    for (let number = 0, at = 1; number < objects.length; number++) {
      const shape = tape.shapes[number]!;
      shape.codec.link(objects[number]!, tape, at, objects);
      at += shape.keys.length;
      if (shape.kind !== 'object') at = fill(objects[number]!, shape, tape, at, objects);
    }
    for (const [number, lock] of locks) lock(objects[number]!);
    this.#mirrors = new Map(Array.from(buffers, ([number, saved]) => [objects[number]!, new Mirror(saved)]));
    this.#trail.resume(objects, meetings, tape);
    return tape.read(0, objects);
  }
}

function lockOf(object: object): (object: object) => void {
  return LOCKS[Number(Object.isSealed(object)) + Number(Object.isFrozen(object))]!;
}

function createObjects({ tape, buffers, views }: Snapshot): object[] {
  const objects = new Array<object>(tape.shapes.length);
  for (let number = 0, at = 1; number < objects.length; number++) {
    const { kind, keys, codec } = tape.shapes[number]!;
    if (kind !== 'view')
      objects[number] = kind === 'buffer' ? buffers.get(number)!.restore() : codec.create(tape, at, objects);
    at += keys.length;
    if (kind !== 'object') at += 1 + tape.cells[at]!;
  }
  for (const [number, { at, byteOffset, length }] of views) {
    const { base, prototype } = tape.shapes[number]!;
    const view = new VIEW_CLASSES[base]!(tape.read(at, objects) as ArrayBuffer, byteOffset, length);
    objects[number] = Object.setPrototypeOf(view, prototype);
  }
  return objects;
}

/** Puts a collection's items in, and returns where they end. The built-in methods are called directly, because a subclass may have replaced them. */
function fill(object: object, { kind }: Shape, tape: Tape, start: number, objects: readonly object[]): number {
  const end = start + 1 + tape.cells[start]!;
  for (let at = start + 1, index = 0; at < end; at++, index++) {
    const item = tape.read(at, objects);
    if (kind === 'array' && item === HOLE) (object as unknown[]).length++;
    else if (kind === 'array') (object as unknown[])[index] = item;
    else if (kind === 'map') Map.prototype.set.call(object, item, tape.read(++at, objects));
    else if (kind === 'set') Set.prototype.add.call(object, item);
  }
  return end;
}

/** Strings and field names count in full, since a game that builds new ones leaves the snapshot as their only owner. */
function measure({ cells, shapes, shared }: Tape): number {
  let bytes = 2000 + 9 * cells.length + 12 * (shapes.length + shared.length);
  for (const { keys, uses } of shapes) if (uses < 10) bytes += 500 + 8 * keys.length;
  for (const text of new Set(shared)) if (typeof text === 'string') bytes += 16 + text.length;
  return bytes;
}
