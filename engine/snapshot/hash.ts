import { Digest } from './digest.js';
import { HOLE, lengthOfView, type Shape } from './shape.js';
import { NUMBER, OBJECT, type Tape } from './tape.js';
import { Trail } from './trail.js';
import { Walk } from './walk.js';

// These numbers are part of the file format: see docs/hash.md.
// biome-ignore format: a table
const TAG = {
  undefined: 0, null: 1, false: 2, true: 3, number: 4, string: 5, bigint: 6, symbol: 7, hole: 8, function: 9,
  reference: 10, object: 11, array: 12, map: 13, set: 14, view: 15, buffer: 16, opaque: 17,
} as const;

const keyDigests = new WeakMap<Shape, Digest>();

/** Adds a graph of objects to a digest. Like a snapshot, it refuses what could not be restored. */
export function hashGraph(root: unknown, digest: Digest, trail: Trail = new Trail()): void {
  const { tape } = new Walk(root, trail, 'enter');
  /** Each buffer with the float arrays that look into it, whose NaNs must be made alike before its bytes count. */
  const buffers = new Map<ArrayBufferLike, (Float32Array | Float64Array)[]>();
  let at = addValues(digest, tape, 0, 1);
  let [last, keys]: [Shape?, Digest?] = [];
  for (let number = 0; number < tape.shapes.length; number++) {
    const shape = tape.shapes[number]!;
    if (shape !== last) [last, keys] = [shape, keyDigestOf(shape)];
    digest.word(TAG[shape.kind]);
    digest.word(keys!.a);
    digest.word(keys!.b);
    at = addValues(digest, tape, at, shape.keys.length);
    const items = shape.kind === 'object' ? 0 : tape.cells[at++]!;
    digest.word(items);
    at = addValues(digest, tape, at, items);
    if (shape.kind !== 'view' && shape.kind !== 'buffer') continue;
    const object = trail.objects[number] as ArrayBufferView | ArrayBuffer;
    const buffer = ArrayBuffer.isView(object) ? object.buffer : object;
    if (!buffers.has(buffer)) buffers.set(buffer, []);
    if (object instanceof Float32Array || object instanceof Float64Array) buffers.get(buffer)!.push(object);
    if (ArrayBuffer.isView(object)) addView(digest, object, shape);
  }
  for (const [buffer, floats] of buffers) digest.bytes(withPlainNaNs(buffer, floats));
}

function keyDigestOf(shape: Shape): Digest {
  let digest = keyDigests.get(shape);
  if (!digest) {
    digest = new Digest();
    for (const key of shape.keys) digest.text(key);
    keyDigests.set(shape, digest);
  }
  return digest;
}

/** Returns where the values end. */
function addValues(digest: Digest, { tags, cells, shared }: Tape, start: number, count: number): number {
  for (let at = start; at < start + count; at++) {
    if (tags[at] === NUMBER) {
      digest.word(TAG.number);
      digest.float(cells[at]!);
    } else if (tags[at] === OBJECT) {
      digest.word(TAG.reference);
      digest.word(cells[at]!);
    } else {
      addPrimitive(digest, shared[cells[at]!]);
    }
  }
  return start + count;
}

function addPrimitive(digest: Digest, value: unknown): void {
  if (typeof value === 'function' || value === HOLE) {
    digest.word(value === HOLE ? TAG.hole : TAG.function);
  } else if (typeof value === 'string' || typeof value === 'bigint' || typeof value === 'symbol') {
    digest.word(TAG[typeof value as 'string' | 'bigint' | 'symbol']);
    digest.text(String(value));
  } else {
    digest.word(value === undefined ? TAG.undefined : value === null ? TAG.null : value ? TAG.true : TAG.false);
  }
}

function addView(digest: Digest, view: ArrayBufferView, { base }: Shape): void {
  digest.text(base);
  digest.word(view.byteOffset);
  digest.word(lengthOfView(view));
}

function withPlainNaNs(buffer: ArrayBufferLike, floats: readonly (Float32Array | Float64Array)[]): ArrayBufferLike {
  const withNaNs = floats.filter((view) => view.includes(Number.NaN));
  if (withNaNs.length === 0) return buffer;
  const copy = new DataView(buffer.slice(0));
  for (const view of withNaNs) {
    view.forEach((value, index) => {
      if (!Number.isNaN(value)) return;
      const at = view.byteOffset + index * view.BYTES_PER_ELEMENT;
      if (view instanceof Float32Array) copy.setUint32(at, 0x7fc00000, true);
      else copy.setBigUint64(at, 0x7ff8000000000000n, true);
    });
  }
  return copy.buffer;
}
