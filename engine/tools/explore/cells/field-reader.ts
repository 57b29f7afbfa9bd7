import { isContainer, isTypedArray, labelOf, pathsIn, stepsFrom } from '../../../state/inspect/index.js';
import { mix, mixNumber, mixText } from './keys.js';

/** A deeper value shares its parent's field, so that a linked list does not make a new field for every link. */
const MAX_DEPTH = 8;
/** An object with more keys than this is a dictionary, and is read as a list. */
const MAX_KEYS = 48;
/** Only the start of a longer list counts towards its digest. */
const MAX_DIGESTED = 4096;
/** Past this many fields the tree is rebuilt. Ids depend only on paths, so that changes no result. */
const MAX_FIELDS = 20_000;

/** How many values are read for the cells: of `ram.objects`, and of each module variable. */
const MAX_VALUES = 600;
/** A module variable that starts with more values than this is a table. Most tables never change. */
const TABLE_SIZE = 48;

/** What a game keeps its state in. `modules` has its variables, by file. */
export interface GameState {
  readonly objects: unknown;
  readonly modules: object;
}

/** A path in the RAM with its indexes left out, such as `objects.enemies[].x`. */
export class Field {
  readonly id: number;
  readonly path: string;
  readonly key: string;
  readonly depth: number;
  /** Whether many values can share this field at once. */
  readonly inList: boolean;
  readonly children = new Map<string, Field>();

  constructor(key: string, parent?: Field) {
    this.key = key;
    this.path = parent ? parent.path + (key === '[]' ? key : labelOf(key)) : key;
    this.id = mixText(0, this.path);
    this.depth = parent ? parent.depth + 1 : 0;
    this.inList = key === '[]' || this.depth >= MAX_DEPTH || parent?.inList === true;
  }
}

/** A module variable that holds an object. */
type Variable = readonly [field: Field, value: object];

/** One value that was read. */
export interface Reading {
  field: Field;
  /** A number, or else a hash of the value. */
  value: number;
  /** Whether `value` is a real number, for which near values mean similar states. */
  isAmount: boolean;
  holder: object;
}

/** Flattens the RAM into a list of numbers, nearest first. The values of one object stay together. */
export class FieldReader {
  /** Only the first `count` are from the last read. The objects are reused, because reading is the search's hot path. */
  readonly readings: Reading[] = [];
  count = 0;
  /** The fields in which the last read saw NaN. */
  nans: Field[] = [];
  #root = new Field('objects');
  #modules = new Field('modules');
  #fields = 0;
  /** The ROM's objects never change, so all that matters about one is which one it is. */
  readonly #constants = new Map<unknown, number>();
  /** Every object that this read has met, and those of them that it has yet to open. */
  readonly #met = new Set<object>();
  readonly #queue = new Map<object, Field>();
  /** What each module variable's object held at the start, by field. */
  readonly #atStart = new Map<number, { readonly digest: number; readonly isTable: boolean }>();
  /** The tables that the last read left for `addTables`. */
  #tables: Variable[] = [];

  constructor(rom: { readonly data: unknown; readonly sprites: unknown }, start: GameState) {
    for (const { value } of pathsIn([rom.data, rom.sprites], '')) {
      if (isContainer(value) && !this.#constants.has(value)) this.#constants.set(value, this.#constants.size);
    }
    for (const variable of this.#begin(start, MAX_VALUES)) {
      const from = this.#readVariable(variable, MAX_VALUES);
      this.#atStart.set(variable[0].id, { digest: this.#digestFrom(from), isTable: this.count - from > TABLE_SIZE });
    }
  }

  /** Reads what makes the cells, apart from the tables. */
  read(state: GameState): void {
    this.#tables = [];
    for (const variable of this.#begin(state, MAX_VALUES)) {
      if (this.#atStart.get(variable[0].id)?.isTable) this.#tables.push(variable);
      else this.#addIfChanged(variable);
    }
  }

  addTables(): void {
    for (const table of this.#tables) this.#addIfChanged(table);
  }

  readAll(state: GameState): void {
    for (const variable of this.#begin(state, Infinity)) this.#readVariable(variable, Infinity);
  }

  /** Reads `objects` and the module variables that hold plain values. It returns the other variables. */
  #begin({ objects, modules }: GameState, limit: number): Variable[] {
    if (this.#fields > MAX_FIELDS) {
      [this.#root, this.#modules, this.#fields] = [new Field('objects'), new Field('modules'), 0];
    }
    this.count = 0;
    if (this.nans.length > 0) this.nans = [];
    this.#met.clear();
    this.#meet(objects, this.#root, this);
    this.#open(limit);
    const others: Variable[] = [];
    for (const [file, variables] of Object.entries(modules)) {
      for (const [name, value] of Object.entries(variables)) {
        const field = this.#child(this.#child(this.#modules, file), name);
        if (this.#isOpened(value)) others.push([field, value]);
        else this.#meet(value, field, variables);
      }
    }
    return others;
  }

  /** Returns the index of its first reading. */
  #readVariable([field, value]: Variable, limit: number): number {
    const from = this.count;
    this.#meet(value, field, this);
    this.#open(from + limit);
    return from;
  }

  #addIfChanged(variable: Variable): void {
    const from = this.#readVariable(variable, MAX_VALUES);
    if (this.#digestFrom(from) === this.#atStart.get(variable[0].id)?.digest) this.count = from;
  }

  #digestFrom(index: number): number {
    return this.readings.slice(index, this.count).reduce((digest, { value }) => mixNumber(digest, value), 0);
  }

  /** Opens the objects in the queue, and those that they lead to. It stops soon after `count` reaches the limit. */
  #open(limit: number): void {
    for (const [object, field] of this.#queue) {
      if (this.count >= limit) break;
      if (Array.isArray(object) || isTypedArray(object)) this.#readList(object, field, limit);
      else if (object instanceof Map) this.#readList([...object.keys(), ...object.values()], field, limit);
      else if (object instanceof Set) this.#readList([...object], field, limit);
      else this.#readObject(object, field, limit);
    }
    this.#queue.clear();
  }

  #readObject(object: object, field: Field, limit: number): void {
    if (Object.getPrototypeOf(object) !== Object.prototype) {
      // This also sees private members, and the variables of closures and generators.
      for (const [step, value] of stepsFrom(object)) {
        this.#meet(value, this.#child(field, typeof step === 'string' ? step : labelOf(step)), object);
      }
      return;
    }
    const keys = Object.keys(object);
    const isDictionary = field !== this.#root && (keys.length > MAX_KEYS || /^-?\d/.test(keys[0] ?? ''));
    if (isDictionary) this.#readList([...keys, ...Object.values(object)], field, limit);
    else for (const key of keys) this.#meet((object as Record<string, unknown>)[key], this.#child(field, key), object);
  }

  /** A list gives its length, and one digest of the items that are not objects. Its objects are read later. */
  #readList(items: ArrayLike<unknown>, field: Field, limit: number): void {
    const itemField = this.#child(field, '[]');
    const count = Math.min(items.length, Math.max(MAX_DIGESTED, limit));
    let digest = 0;
    if (isTypedArray(items) && !(items instanceof Float32Array || items instanceof Float64Array)) {
      const end = Math.min(count, MAX_DIGESTED);
      for (let index = 0; index < end; index++) digest = (Math.imul(digest, 31) + Number(items[index])) | 0;
    } else {
      for (let index = 0; index < count; index++) {
        const item = items[index];
        if (typeof item === 'number') digest = mixNumber(digest, item);
        else if (this.#isOpened(item)) this.#meet(item, itemField, items);
        else digest = mix(digest, this.#hashOf(item));
        if (Number.isNaN(item) && this.nans.at(-1) !== itemField) this.nans.push(itemField);
      }
    }
    this.#add(this.#child(field, 'length'), items.length, true, items);
    if (digest !== 0) this.#add(field, digest, false, items);
  }

  #meet(value: unknown, field: Field, holder: object): void {
    if (typeof value === 'number') {
      if (Number.isNaN(value)) this.nans.push(field);
      const isAmount = Number.isFinite(value);
      this.#add(field, isAmount ? value : mixText(0, String(value)), isAmount, holder);
    } else if (!this.#isOpened(value)) {
      this.#add(field, this.#hashOf(value), false, holder);
    } else if (!this.#met.has(value)) {
      this.#met.add(value);
      this.#queue.set(value, field);
    }
  }

  #isOpened(value: unknown): value is object {
    return isContainer(value) && !this.#constants.has(value);
  }

  #hashOf(value: unknown): number {
    if (typeof value === 'boolean') return value ? 1 : 2;
    if (typeof value === 'string') return mixText(0, value.length > 64 ? value.slice(-64) : value);
    const constant = this.#constants.get(value);
    return constant === undefined ? mixText(1, String(value)) : mix(2, constant);
  }

  #child(parent: Field, key: string): Field {
    if (parent.depth >= MAX_DEPTH) return parent;
    let child = parent.children.get(key);
    if (!child) {
      child = new Field(key, parent);
      parent.children.set(key, child);
      this.#fields++;
    }
    return child;
  }

  #add(field: Field, value: number, isAmount: boolean, holder: object): void {
    const reading = this.readings[this.count++];
    if (!reading) {
      this.readings.push({ field, value, isAmount, holder });
      return;
    }
    reading.field = field;
    reading.value = value;
    reading.isAmount = isAmount;
    reading.holder = holder;
  }
}
