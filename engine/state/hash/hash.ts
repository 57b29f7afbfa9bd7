import type { Steps } from '../../../common/steps.js';
import { MAX_OBJECTS, MAX_VALUES, type NamedRoot, refusalError, tooLong, tooManyObjects } from '../inspect/refusal.js';
import { examineFunction } from '../runtime/functions.js';
import { isKept } from '../runtime/hidden.js';
import { partsOfProxy } from '../runtime/proxies.js';
import { wasRedefined } from '../runtime/redefined.js';
import type { Fields } from '../values/codec.js';
import { ConstantFinder } from '../values/constants.js';
import { exactShapeOf } from '../values/exact-shape.js';
import { HOLE, itemsOf, lengthOfView } from '../values/items.js';
import { type Serializer, serializerOf } from '../values/serializers.js';
import { type Shape, shapeOf } from '../values/shape.js';
import { isPooled } from '../values/views.js';
import { Hasher, TAG } from './hasher.js';
import { Numbering } from './numbering.js';
import { compileRecordHasher, type RecordHasher } from './record-hasher.js';

type Floats = Float32Array | Float64Array;

const NO_KEYS = new Hasher();
const OBJECTS_PER_STEP = 1000;

/** What is worked out once for each shape. */
interface Plan {
  readonly keys: Hasher;
  addRecord?: RecordHasher;
}

const plans = new WeakMap<Shape, Plan>();

interface HashOptions {
  readonly serializers?: readonly Serializer[];
  /** Hashing a world again is quicker with the numbering that it had before. */
  readonly numbering?: Numbering;
}

/** Adds a graph of objects to a hasher. Like a snapshot, it refuses what it meets that could not be restored. */
export function hashGraph(root: unknown, hasher: Hasher, options: HashOptions = {}): Steps<void> {
  return new GraphHasher(root, hasher, options).run();
}

/** Walks a graph breadth first, and numbers its objects as it first meets them. */
export class GraphHasher {
  /** The number of the object that is being added. */
  next = 0;
  protected readonly hasher: Hasher;
  protected readonly numbering: Numbering;
  /** Each buffer, with the float arrays that look into it. */
  readonly #buffers = new Map<ArrayBufferLike, Floats[]>();
  readonly #source: NamedRoot;
  readonly #serializers: readonly Serializer[];
  readonly #constants = new ConstantFinder();
  readonly #examined = new Set<Shape>();
  #values = 0;
  /** The number of the first object that is left for the next step. */
  #stepEnd = 0;
  #shape: Shape | undefined;
  #plan: Plan = { keys: NO_KEYS };

  constructor(root: unknown, hasher: Hasher, { serializers = [], numbering = new Numbering() }: HashOptions) {
    this.#source = { root, name: 'objects' };
    this.hasher = hasher;
    this.numbering = numbering;
    this.#serializers = serializers;
  }

  *run(): Steps<void> {
    this.numbering.restart();
    this.addValue(this.#source.root);
    while (!this.#step()) yield;
    for (const [buffer, floats] of this.#buffers)
      this.hasher.bytes(withPlainNaNs(buffer, this.foldsNaNs(buffer) ? floats : []));
  }

  /** Returns whether all of the objects have been added. */
  #step(): boolean {
    const { numbering } = this;
    this.#stepEnd = this.next + OBJECTS_PER_STEP;
    for (; this.next < numbering.count || this.addMore(); this.next++) {
      if (this.next === this.#stepEnd) return false;
      const object = numbering.objects[this.next]!;
      const serializer = this.serializerOf(object);
      if (serializer) this.#addOpaque([serializer.save(object)]);
      else this.addObject(object, this.#shapeOf(object));
    }
    return true;
  }

  /** The object after the one that is being added, unless there may be more to it than its shape says. */
  following(): object | undefined {
    const { objects, count } = this.numbering;
    const object = this.next + 1 < Math.min(count, this.#stepEnd) ? objects[this.next + 1] : undefined;
    return object !== undefined && this.isOrdinary(object) ? object : undefined;
  }

  protected isOrdinary(object: object): boolean {
    return !partsOfProxy(object) && !wasRedefined(object) && !this.serializerOf(object);
  }

  /** Called when every object has been added. Returns whether it has met new ones. */
  protected addMore(): boolean {
    return false;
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
    const plan = this.#plan;
    const skipsGetters = wasRedefined(object) && this.avoidsGetters(object);
    if (!extra && !skipsGetters && shape.use().fits) {
      plan.addRecord ??= compileRecordHasher(shape, plan.keys);
      plan.addRecord(object as Fields, hasher, this);
      return;
    }
    this.#addHeader(TAG[kind], plan.keys);
    for (const key of keys) this.addValue(skipsGetters ? withoutGetter(object, key) : (object as Fields)[key]);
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

  addValue(value: unknown): void {
    const { hasher } = this;
    if (typeof value === 'number') {
      hasher.word(TAG.number);
      hasher.float(value);
    } else if (typeof value === 'object' && value !== null) {
      this.addReference(value);
    } else if (typeof value === 'function') {
      this.addFunction(value);
    } else if (typeof value === 'string') {
      hasher.word(TAG.string);
      hasher.text(value);
    } else if (typeof value === 'bigint' || typeof value === 'symbol') {
      hasher.word(typeof value === 'bigint' ? TAG.bigint : TAG.symbol);
      hasher.text(String(value));
    } else {
      hasher.word(value === undefined ? TAG.undefined : value === null ? TAG.null : value ? TAG.true : TAG.false);
    }
  }

  protected addReference(object: object): void {
    const number = this.numbering.numberOf(object);
    if (number === MAX_OBJECTS) throw tooManyObjects();
    this.hasher.word(TAG.reference);
    this.hasher.word(number);
  }

  protected addFunction(value: object): void {
    const info = examineFunction(value as () => void);
    const holder = this.next < this.numbering.count ? this.numbering.objects[this.next] : undefined;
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
      if (!plans.has(shape)) plans.set(shape, { keys: digestOfKeys(shape.keys) });
      this.#plan = plans.get(shape)!;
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

  #addAll(items: readonly unknown[]): void {
    for (let at = 0; at < items.length; at++) {
      const item = items[at];
      if (typeof item === 'object' && item !== null) this.addReference(item);
      else if (item !== HOLE) this.addValue(item);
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

function withoutGetter(object: object, key: PropertyKey): unknown {
  const { value, get, set } = Object.getOwnPropertyDescriptor(object, key)!;
  return get ?? set ?? value;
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
