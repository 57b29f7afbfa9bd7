import { ConstantFinder } from './constants.js';
import { Digest } from './digest.js';
import { type Fields, HOLE, itemsOf, lengthOfView, type Shape } from './shape.js';
import { Walk } from './walk.js';

// These numbers are part of the file format: see docs/hash.md.
// biome-ignore format: a table
const TAG = {
  undefined: 0, null: 1, false: 2, true: 3, number: 4, string: 5, bigint: 6, symbol: 7, hole: 8, function: 9,
  reference: 10, object: 11, array: 12, map: 13, set: 14, view: 15, buffer: 16, opaque: 17,
} as const;

/** Adds a graph of objects to a digest. Like a snapshot, it refuses what could not be restored. */
export function hashGraph(root: unknown, digest: Digest): void {
  new GraphHasher(root, digest).run();
}

class GraphHasher {
  readonly #digest: Digest;
  readonly #walk: Walk;
  readonly #constants = new ConstantFinder();
  readonly #keyDigests = new Map<Shape, Digest>();
  /** Each buffer with the float arrays that look into it, whose NaNs must be made alike before its bytes count. */
  readonly #buffers = new Map<ArrayBufferLike, (Float32Array | Float64Array)[]>();

  constructor(root: unknown, digest: Digest) {
    this.#digest = digest;
    this.#walk = new Walk(root);
    this.#value(root, undefined);
  }

  run(): void {
    for (const object of this.#walk.objects) this.#object(object);
    for (const [buffer, floats] of this.#buffers) this.#digest.bytes(withPlainNaNs(buffer, floats));
  }

  #object(object: object): void {
    const digest = this.#digest;
    const shape = this.#walk.shapeOf(object);
    if (shape.refusal && !this.#constants.has(object)) this.#walk.refuse(object, shape.refusal);
    digest.word(TAG[shape.kind]);
    const keys = this.#keyDigest(shape);
    digest.word(keys.a);
    digest.word(keys.b);
    for (const key of shape.keys) this.#value((object as Fields)[key], object);
    const items = itemsOf(object, shape);
    digest.word(items.length);
    for (const item of items) this.#value(item, object);
    if (shape.kind === 'view') this.#view(object as ArrayBufferView, shape);
    if (shape.kind === 'buffer') this.#floatsOf(object as ArrayBuffer);
  }

  #view(view: ArrayBufferView, { base }: Shape): void {
    this.#digest.text(base);
    this.#digest.word(view.byteOffset);
    this.#digest.word(lengthOfView(view));
    const floats = this.#floatsOf(view.buffer);
    if (view instanceof Float32Array || view instanceof Float64Array) floats.push(view);
  }

  #floatsOf(buffer: ArrayBufferLike): (Float32Array | Float64Array)[] {
    const floats = this.#buffers.get(buffer) ?? [];
    this.#buffers.set(buffer, floats);
    return floats;
  }

  #keyDigest(shape: Shape): Digest {
    let digest = this.#keyDigests.get(shape);
    if (!digest) {
      digest = new Digest();
      for (const key of shape.keys) digest.text(key);
      this.#keyDigests.set(shape, digest);
    }
    return digest;
  }

  #value(value: unknown, holder: object | undefined): void {
    const digest = this.#digest;
    if (typeof value === 'number') {
      digest.word(TAG.number);
      digest.float(value);
    } else if (typeof value === 'object' && value !== null) {
      digest.word(TAG.reference);
      digest.word(this.#walk.numberOf(value));
    } else if (typeof value === 'function') {
      if (!holder || !this.#constants.has(holder)) this.#walk.refuse(value);
      digest.word(TAG.function);
    } else if (value === HOLE) {
      digest.word(TAG.hole);
    } else if (typeof value === 'string' || typeof value === 'bigint' || typeof value === 'symbol') {
      digest.word(TAG[typeof value as 'string' | 'bigint' | 'symbol']);
      digest.text(String(value));
    } else {
      digest.word(value === undefined ? TAG.undefined : value === null ? TAG.null : value ? TAG.true : TAG.false);
    }
  }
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
