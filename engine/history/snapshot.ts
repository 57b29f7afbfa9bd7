import { VIEW_CLASSES } from './classes.js';
import { ConstantFinder, isObject } from './constants.js';
import { type Fields, HOLE, itemsOf, lengthOfView, type Shape } from './shape.js';
import { Walk } from './walk.js';

/** What a cell of the tape holds: a number itself, the number of a copied object, or the index of a shared value. */
const NUMBER = 0;
const OBJECT = 1;
const SHARED = 2;

const LOCKS = [Object.preventExtensions, Object.seal, Object.freeze];

/** Every value in the graph, in the order of the walk, as two flat typed arrays that the garbage collector skips. */
class Tape {
  tags = new Uint8Array(256);
  cells = new Float64Array(256);
  length = 0;

  write(tag: number, cell: number): void {
    if (this.length === this.cells.length) this.resize(2 * this.length);
    this.tags[this.length] = tag;
    this.cells[this.length++] = cell;
  }

  resize(capacity: number): void {
    const { tags, cells, length } = this;
    this.tags = new Uint8Array(capacity);
    this.tags.set(tags.subarray(0, length));
    this.cells = new Float64Array(capacity);
    this.cells.set(cells.subarray(0, length));
  }
}

/**
 * An immutable copy of a graph of objects. Each `restore` builds a new graph that shares nothing
 * mutable with the snapshot, with the first graph or with any other restore.
 */
export class Snapshot {
  /** About how much memory it holds. */
  readonly bytes: number;
  readonly #tape = new Tape();
  /** Strings, constants and whatever else cannot change. */
  readonly #shared: unknown[] = [];
  /** These are indexed by an object's number. */
  readonly #shapes: Shape[] = [];
  readonly #buffers = new Map<number, ArrayBuffer>();
  readonly #views = new Map<number, View>();
  readonly #locks = new Map<number, (object: object) => void>();

  constructor(root: unknown) {
    const walk = new Walk(root);
    const constants = new ConstantFinder();
    const tape = this.#tape;
    const write = (value: unknown): void => {
      if (typeof value === 'number') tape.write(NUMBER, value);
      else if (isObject(value) && !constants.has(value)) tape.write(OBJECT, walk.numberOf(value));
      else if (typeof value === 'function') walk.refuse(value);
      else tape.write(SHARED, this.#shared.push(value) - 1);
    };
    write(root);
    for (const object of walk.objects) {
      const shape = walk.shapeOf(object);
      if (shape.refusal) walk.refuse(object, shape.refusal);
      const number = this.#shapes.push(shape) - 1;
      for (const key of shape.keys) write((object as Fields)[key]);
      if (shape.kind === 'buffer') {
        this.#buffers.set(number, (object as ArrayBuffer).slice(0));
      } else if (shape.kind === 'view') {
        const view = object as ArrayBufferView<ArrayBuffer>;
        if (!(view.buffer instanceof ArrayBuffer)) walk.refuse(view, 'is over shared memory. Use an ArrayBuffer.');
        const buffer = constants.has(view.buffer) ? view.buffer : walk.numberOf(view.buffer);
        this.#views.set(number, { buffer, byteOffset: view.byteOffset, length: lengthOfView(view) });
      } else if (shape.kind !== 'object') {
        const items = itemsOf(object, shape);
        write(items.length);
        for (const item of items) write(item);
      }
      if (!Object.isExtensible(object)) {
        this.#locks.set(number, LOCKS[Number(Object.isSealed(object)) + Number(Object.isFrozen(object))]!);
      }
    }
    tape.resize(tape.length);
    this.bytes = this.#measure();
  }

  restore(): unknown {
    const objects = this.#createObjects();
    const { tags, cells } = this.#tape;
    let position = 0;
    const read = (): unknown => {
      const tag = tags[position];
      const cell = cells[position++]!;
      // A small integer is handed back as one, or the JS engine would switch its field to slower doubles.
      if (tag === NUMBER) return cell !== 0 && (cell | 0) === cell ? cell | 0 : cell;
      return tag === OBJECT ? objects[cell] : this.#shared[cell];
    };
    const root = read();
    this.#shapes.forEach((shape, number) => {
      fill(objects[number]!, shape, read);
    });
    for (const [number, lock] of this.#locks) lock(objects[number]!);
    return root;
  }

  /** All of them exist, empty, before any is filled, so that cycles need no care. */
  #createObjects(): object[] {
    const objects = this.#shapes.map(createEmpty);
    for (const [number, buffer] of this.#buffers) objects[number] = buffer.slice(0);
    for (const [number, { buffer, byteOffset, length }] of this.#views) {
      const { base, prototype } = this.#shapes[number]!;
      const memory = typeof buffer === 'number' ? (objects[buffer] as ArrayBuffer) : buffer;
      objects[number] = Object.setPrototypeOf(new VIEW_CLASSES[base]!(memory, byteOffset, length), prototype);
    }
    return objects;
  }

  /** Strings count in full, since a game that builds new ones leaves the snapshot as their only owner. */
  #measure(): number {
    let bytes = 1500 + 9 * this.#tape.length + 12 * (this.#shapes.length + this.#shared.length);
    bytes += 100 * this.#views.size + 50 * this.#locks.size;
    for (const shape of new Set(this.#shapes)) bytes += 150 + 8 * shape.keys.length;
    for (const buffer of this.#buffers.values()) bytes += 200 + buffer.byteLength;
    for (const text of new Set(this.#shared)) if (typeof text === 'string') bytes += 16 + text.length;
    return bytes;
  }
}

interface View {
  /** The number of a copied buffer, or one of the ROM's. */
  readonly buffer: number | ArrayBuffer;
  readonly byteOffset: number;
  readonly length: number;
}

function createEmpty({ kind, prototype }: Shape): object {
  if (kind === 'array') return Object.setPrototypeOf([], prototype);
  if (kind === 'map') return Object.setPrototypeOf(new Map(), prototype);
  if (kind === 'set') return Object.setPrototypeOf(new Set(), prototype);
  return prototype === Object.prototype ? {} : Object.create(prototype);
}

/** The built-in methods are called directly, because a subclass may have replaced them. */
function fill(object: object, { kind, keys, assignable }: Shape, read: () => unknown): void {
  for (const key of keys) {
    if (assignable) (object as Fields)[key] = read();
    else Object.defineProperty(object, key, { value: read(), writable: true, enumerable: true, configurable: true });
  }
  if (kind === 'array') {
    const items = object as unknown[];
    for (let i = 0, length = read() as number; i < length; i++) {
      const item = read();
      if (item === HOLE) items.length++;
      else items[i] = item;
    }
  } else if (kind === 'map') {
    for (let left = read() as number; left > 0; left -= 2) Map.prototype.set.call(object, read(), read());
  } else if (kind === 'set') {
    for (let left = read() as number; left > 0; left--) Set.prototype.add.call(object, read());
  }
}
