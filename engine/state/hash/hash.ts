import { MAX_OBJECTS, MAX_VALUES, type NamedRoot, refusalError, tooLong, tooManyObjects } from '../inspect/refusal.js';
import { examineFunction } from '../runtime/functions.js';
import { isKept } from '../runtime/hidden.js';
import { partsOfProxy } from '../runtime/proxies.js';
import { wasRedefined } from '../runtime/redefined.js';
import { Cells } from '../values/cells.js';
import type { Fields, Writer } from '../values/codec.js';
import { ConstantFinder } from '../values/constants.js';
import { exactShapeOf } from '../values/exact-shape.js';
import { HOLE, itemsOf, lengthOfView } from '../values/items.js';
import { type Serializer, serializerOf } from '../values/serializers.js';
import { type Shape, shapeOf } from '../values/shape.js';
import { isPooled } from '../values/views.js';
import { Hasher } from './hasher.js';

// These numbers are part of the file format: see docs/spec/hash.md.
// biome-ignore format: a table
export const TAG = {
  undefined: 0, null: 1, false: 2, true: 3, number: 4, string: 5, bigint: 6, symbol: 7, hole: 8, function: 9,
  reference: 10, object: 11, array: 12, map: 13, set: 14, view: 15, buffer: 16,
  opaque: 17, error: 17, engine: 17, external: 17, closure: 17, proxy: 17, weak: 17,
} as const;

type Floats = Float32Array | Float64Array;

const NO_KEYS = new Hasher();
const keyDigests = new WeakMap<Shape, Hasher>();

interface HashOptions {
  readonly serializers?: readonly Serializer[];
}

/** Adds a graph of objects to a hasher. Like a snapshot, it refuses what it meets that could not be restored. */
export function hashGraph(root: unknown, hasher: Hasher, { serializers = [] }: HashOptions = {}): void {
  new GraphHasher(root, hasher, serializers).run();
}

/** Walks a graph breadth first, and numbers its objects as it first meets them. */
export class GraphHasher implements Writer {
  protected readonly hasher: Hasher;
  /** Each buffer, with the float arrays that look into it. */
  readonly #buffers = new Map<ArrayBufferLike, Floats[]>();
  readonly #source: NamedRoot;
  readonly #serializers: readonly Serializer[];
  readonly #constants = new ConstantFinder();
  /** By number. */
  readonly #objects: object[] = [];
  readonly #numbers = new Map<object, number>();
  readonly #examined = new Set<Shape>();
  /** A codec puts an object's numbers here. Those before `#added` are already in the hasher. */
  readonly #fields = new Cells();
  #added = 0;
  #values = 0;
  #holder: object | undefined;
  #shape: Shape | undefined;
  #keys = NO_KEYS;

  constructor(root: unknown, hasher: Hasher, serializers: readonly Serializer[]) {
    this.#source = { root, name: 'objects' };
    this.hasher = hasher;
    this.#serializers = serializers;
  }

  run(): void {
    this.addValue(this.#source.root);
    for (let next = 0; next < this.#objects.length || this.addMore(); next++) {
      const object = this.#objects[next]!;
      this.#holder = object;
      const serializer = this.serializerOf(object);
      if (serializer) this.#addOpaque([serializer.save(object)]);
      else this.addObject(object, this.#shapeOf(object));
    }
    for (const [buffer, floats] of this.#buffers)
      this.hasher.bytes(withPlainNaNs(buffer, this.foldsNaNs(buffer) ? floats : []));
  }

  /** The objects that have been met so far, in order. */
  protected get objects(): readonly object[] {
    return this.#objects;
  }

  /** Called when every object has been added. Returns whether it has met new ones. */
  protected addMore(): boolean {
    return false;
  }

  write(at: number, value: unknown): void {
    this.#addNumbersBefore(at);
    this.#added++;
    this.addValue(value);
  }

  protected serializerOf(object: object): Serializer | undefined {
    const serializer = this.#serializers.length > 0 ? serializerOf(object, this.#serializers) : undefined;
    return serializer && !this.#constants.has(object) ? serializer : undefined;
  }

  protected addObject(object: object, shape: Shape): void {
    if (shape.kind === 'proxy') {
      this.#addOpaque(itemsOf(object, shape).slice(0, 1));
    } else if (shape.unhashed) {
      this.#addOpaque([]);
    } else if (shape.hidden && this.#constants.has(object)) {
      this.#addConstantWithPrivateMembers(object);
    } else {
      this.addContents(object, shape, shape.hidden?.read(object));
    }
  }

  protected addContents(object: object, shape: Shape, extra: readonly unknown[] | undefined): void {
    const { hasher } = this;
    const { kind, keys } = shape;
    this.#addHeader(TAG[kind], this.#keys);
    if (keys.length > this.#fields.length) this.#fields.extend(keys.length);
    this.#added = 0;
    if (wasRedefined(object) && this.avoidsGetters(object)) this.#addWithoutGetters(object, keys);
    else shape.use().save(object, this.#fields, 0, this);
    this.#addNumbersBefore(keys.length);
    if (kind === 'object' && !extra) {
      hasher.word(0);
      return;
    }
    const owner = kind === 'view' && isPooled(object) ? new Uint8Array(object as Uint8Array) : object;
    const length = kind === 'array' ? (object as unknown[]).length : undefined;
    this.#values += length ?? 0;
    if (length && this.#values > MAX_VALUES) throw tooLong(this.#source, object as unknown[]);
    const items = itemsOf(owner, shape);
    hasher.word((length ?? items.length) + (extra?.length ?? 0));
    this.#addAll(items);
    if (extra) this.#addAll(extra);
    if (kind === 'view') this.#addView(owner as ArrayBufferView, shape);
    else if (kind === 'buffer') this.#floatsIn(object as ArrayBuffer);
  }

  protected addValue(value: unknown): void {
    const { hasher } = this;
    if (typeof value === 'number') {
      hasher.word(TAG.number);
      hasher.float(value);
    } else if (typeof value === 'object' && value !== null) {
      this.addReference(value);
    } else if (typeof value === 'function') {
      this.addFunction(value);
    } else if (typeof value === 'string' || typeof value === 'bigint' || typeof value === 'symbol') {
      hasher.word(TAG[typeof value as 'string' | 'bigint' | 'symbol']);
      hasher.text(String(value));
    } else {
      hasher.word(value === undefined ? TAG.undefined : value === null ? TAG.null : value ? TAG.true : TAG.false);
    }
  }

  protected addReference(object: object): void {
    let number = this.#numbers.get(object);
    if (number === undefined) {
      number = this.#objects.push(object) - 1;
      if (number === MAX_OBJECTS) throw tooManyObjects();
      this.#numbers.set(object, number);
    }
    this.hasher.word(TAG.reference);
    this.hasher.word(number);
  }

  protected addFunction(value: object): void {
    const info = examineFunction(value as () => void);
    const holder = this.#holder;
    if (info.kind === 'refused' && !isKept(value) && !partsOfProxy(value) && !(holder && this.#constants.has(holder))) {
      throw refusalError(this.#source, value, info.refusal, holder);
    }
    this.hasher.word(TAG.function);
  }

  /** Looking at every property is slow, so the hash does it only for the first object of each shape. */
  protected examine(object: object, shape: Shape): void {
    if (this.#examined.has(shape) || shape.kind === 'engine' || isKept(object) || this.#constants.has(object)) return;
    const exact = shape.kind === 'array' || shape.kind === 'view' ? shape : exactShapeOf(object, shape);
    if (typeof exact === 'string') throw refusalError(this.#source, object, exact);
    this.#examined.add(shape);
  }

  #shapeOf(object: object): Shape {
    const shape = shapeOf(object, this.#shape);
    if (shape !== this.#shape || shape.refusal) {
      this.examine(object, shape);
      this.#shape = shape;
      if (!keyDigests.has(shape)) keyDigests.set(shape, digestOfKeys(shape.keys));
      this.#keys = keyDigests.get(shape)!;
    }
    return shape;
  }

  #addHeader(tag: number, keys: Hasher): void {
    this.hasher.word(tag);
    this.hasher.word(keys.a);
    this.hasher.word(keys.b);
  }

  #addOpaque(items: readonly unknown[]): void {
    this.#addHeader(TAG.opaque, NO_KEYS);
    this.hasher.word(items.length);
    this.#addAll(items);
  }

  /** Constants could have private members before the RAM could, and their hash must stay what it was. */
  #addConstantWithPrivateMembers(object: object): void {
    const keys = Object.keys(object);
    this.#addHeader(TAG.opaque, digestOfKeys(keys));
    for (const key of keys) this.addValue((object as Fields)[key]);
    this.hasher.word(0);
  }

  /** A getter may change something when it is called. Those of frozen objects have always been, so they still are. */
  protected avoidsGetters(object: object): boolean {
    return !Object.isFrozen(object);
  }

  #addWithoutGetters(object: object, keys: readonly PropertyKey[]): void {
    for (const [at, key] of keys.entries()) {
      const { value, get, set } = Object.getOwnPropertyDescriptor(object, key)!;
      this.write(at, get ?? set ?? value);
    }
  }

  #addNumbersBefore(end: number): void {
    this.hasher.taggedFloats(TAG.number, this.#fields.numbers, this.#added, end);
    this.#added = end;
  }

  #addAll(items: readonly unknown[]): void {
    for (let at = 0; at < items.length; at++) {
      const item = items[at];
      if (item !== HOLE) this.addValue(item);
      else for (let count = items[++at] as number; count > 0; count--) this.hasher.word(TAG.hole);
    }
  }

  #addView(view: ArrayBufferView, { base }: Shape): void {
    const floats = this.#floatsIn(view.buffer);
    if (view instanceof Float32Array || view instanceof Float64Array) floats.push(view);
    this.hasher.text(base);
    this.hasher.word(view.byteOffset);
    this.hasher.word(lengthOfView(view));
  }

  protected foldsNaNs(_buffer: ArrayBufferLike): boolean {
    return true;
  }

  #floatsIn(buffer: ArrayBufferLike): Floats[] {
    if (!this.#buffers.has(buffer)) this.#buffers.set(buffer, []);
    return this.#buffers.get(buffer)!;
  }
}

function digestOfKeys(keys: readonly PropertyKey[]): Hasher {
  const hasher = new Hasher();
  for (const key of keys) hasher.text(key as string);
  return hasher;
}

/** JS engines disagree about the bits of a NaN, so each one that a float array shows is replaced by the same bits. */
function withPlainNaNs(buffer: ArrayBufferLike, floats: readonly Floats[]): ArrayBufferLike {
  const withNaNs = floats.filter((view) => Float64Array.prototype.includes.call(view, Number.NaN));
  if (withNaNs.length === 0) return buffer;
  const copy = new DataView(buffer.slice(0));
  for (const view of withNaNs) {
    for (let index = 0; index < view.length; index++) {
      if (!Number.isNaN(view[index])) continue;
      const at = view.byteOffset + index * view.BYTES_PER_ELEMENT;
      if (view instanceof Float32Array) copy.setUint32(at, 0x7fc00000, true);
      else copy.setBigUint64(at, 0x7ff8000000000000n, true);
    }
  }
  return copy.buffer;
}
