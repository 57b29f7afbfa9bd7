import { type ClassInfo, classOf } from './classes.js';
import { plainCodec } from './codec.js';
import type { Shape } from './tape.js';

export type { Fields, Shape } from './tape.js';

interface Branch {
  shape?: Shape;
  next?: Map<string, Branch>;
}

/** A game that uses objects as dictionaries makes new shapes without end, so past this many the tree is begun again. */
const MAX_BRANCHES = 50_000;
/** An object with more fields than this is a dictionary, whose shape is not worth keeping. */
const MAX_FIELDS = 100;
const NO_KEYS: readonly string[] = [];

let roots = new WeakMap<ClassInfo, Branch>();
let branches = 0;

export function shapeOf(object: object): Shape {
  if (branches > MAX_BRANCHES) [roots, branches] = [new WeakMap(), 0];
  const info = classOf(Object.getPrototypeOf(object));
  const keys = keysOf(object, info);
  if (keys.length > MAX_FIELDS) return newShape(info, keys);
  let branch = grow(roots, info);
  for (const key of keys) {
    branch.next ??= new Map();
    branch = grow(branch.next, key);
  }
  branch.shape ??= newShape(info, keys);
  return branch.shape;
}

function grow<K>(fork: Pick<Map<K, Branch>, 'get'> & { set(key: K, branch: Branch): void }, key: K): Branch {
  let branch = fork.get(key);
  if (!branch) {
    branch = {};
    branches++;
    fork.set(key, branch);
  }
  return branch;
}

function newShape({ kind, prototype, base, refusal }: ClassInfo, keys: readonly string[]): Shape {
  const assignable = prototype === null || keys.every((key) => !(key in prototype));
  const codec = plainCodec({ kind, prototype, keys, assignable });
  return { kind, prototype, base, refusal, keys, assignable, codec, uses: 0 };
}

/** The named fields. Listing an array's keys spells out every index, so it is done only where it may find some. */
function keysOf(object: object, { kind, prototype, base }: ClassInfo): readonly string[] {
  if (kind === 'array') {
    const items = object as unknown[];
    if (!items.includes(undefined) && Object.values(items).length === items.length) return NO_KEYS;
  } else if (kind === 'view') {
    if ((prototype as { constructor: { name: string } }).constructor.name === base) return NO_KEYS;
  } else {
    return Object.keys(object);
  }
  return Object.keys(object).filter((key) => !/^(0|[1-9]\d*)$/.test(key));
}

/** Why an object cannot be restored, if it cannot. It is slow, so a walk asks only of the first object of each shape. */
export function refusalOf(object: object, { kind, refusal }: Shape): string | undefined {
  if (refusal || kind === 'array' || kind === 'view') return refusal;
  for (const key of Reflect.ownKeys(object)) {
    const field = Object.getOwnPropertyDescriptor(object, key)!;
    if (typeof key === 'symbol') return `has the key ${String(key)}, which cannot be restored. Use a string key.`;
    if (field.get || field.set) {
      return `has its own getter or setter "${key}", which cannot be restored. Move it to a class.`;
    }
    if (!field.enumerable) return `has the hidden field "${key}", which cannot be restored. Make it enumerable.`;
  }
  return undefined;
}

/** Stands for a missing array element, which `in` and `forEach` tell apart from undefined. */
export const HOLE = Symbol('hole');

/** What an object holds beside its named fields, in order. A Map gives key, value, key, value. */
export function itemsOf(object: object, { kind }: Shape): readonly unknown[] {
  switch (kind) {
    case 'array': {
      const items = object as unknown[];
      if (!items.includes(undefined)) return items;
      return Array.from({ length: items.length }, (_, i) => (i in items ? items[i] : HOLE));
    }
    case 'map': {
      const items: unknown[] = [];
      Map.prototype.forEach.call(object, (value, key) => items.push(key, value));
      return items;
    }
    case 'set':
      return [...Set.prototype.values.call(object)];
    case 'view':
      return [(object as ArrayBufferView).buffer];
    default:
      return NO_ITEMS;
  }
}

const NO_ITEMS: readonly unknown[] = [];

/** A typed array's length in elements, or a DataView's in bytes. */
export function lengthOfView(view: ArrayBufferView): number {
  return view instanceof DataView ? view.byteLength : (view as Uint8Array).length;
}
