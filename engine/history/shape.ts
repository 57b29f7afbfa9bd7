import { type ClassInfo, classOf } from './classes.js';

/** A class and a list of field names. Most of a game's objects share a few, so each is examined once a walk. */
export interface Shape extends ClassInfo {
  readonly keys: readonly string[];
  /** False where assigning a field would hit something on the prototype, such as the `__proto__` setter. */
  readonly assignable: boolean;
}

interface Branch {
  shape?: Shape;
  next?: Map<string, Branch>;
}

const NO_KEYS: readonly string[] = [];

/** Finds the shapes of the objects in one walk. Objects of one shape get the same Shape. */
export class Shapes {
  readonly #byClass = new Map<ClassInfo, Branch>();
  #last: Shape | undefined;

  of(object: object): Shape {
    const prototype = Object.getPrototypeOf(object);
    // Neighbours in an array are nearly always alike.
    const last = this.#last?.prototype === prototype ? this.#last : undefined;
    const info = last ?? classOf(prototype);
    const keys = keysOf(object, info);
    if (last && sameKeys(last.keys, keys)) return last;
    const branch = this.#branch(classOf(prototype), keys);
    branch.shape ??= examine(object, classOf(prototype), keys);
    this.#last = branch.shape;
    return branch.shape;
  }

  #branch(info: ClassInfo, keys: readonly string[]): Branch {
    let branch = grow(this.#byClass, info);
    for (const key of keys) {
      branch.next ??= new Map();
      branch = grow(branch.next, key);
    }
    return branch;
  }
}

function grow<K>(branches: Map<K, Branch>, key: K): Branch {
  let branch = branches.get(key);
  if (!branch) {
    branch = {};
    branches.set(key, branch);
  }
  return branch;
}

function sameKeys(a: readonly string[], b: readonly string[]): boolean {
  if (a.length !== b.length) return false;
  for (let i = 0; i < a.length; i++) if (a[i] !== b[i]) return false;
  return true;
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

function examine(object: object, info: ClassInfo, keys: readonly string[]): Shape {
  const assignable = info.prototype === null || keys.every((key) => !(key in info.prototype!));
  const listable = info.kind !== 'array' && info.kind !== 'view';
  return { ...info, keys, assignable, refusal: info.refusal ?? (listable ? findOddField(object) : undefined) };
}

function findOddField(object: object): string | undefined {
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

export type Fields = Record<string, unknown>;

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
