// A constant is an object that can never change, so snapshots share it and a restore keeps its identity.

import { isObject } from '../../../common/objects.js';
import { examineFunction } from '../runtime/functions.js';
import { partsOfProxy } from '../runtime/proxies.js';
import { classOf, ownerOf } from './classes.js';

/** What the ROM holds. It lives as long as the game does, so it costs a snapshot nothing. */
const romConstants = new WeakSet<object>();
/** What was found in the RAM to be frozen all the way down. */
const deepFrozen = new WeakSet<object>();

export function isKnownConstant(object: object): boolean {
  return romConstants.has(object) || deepFrozen.has(object);
}

/**
 * A hidden key on the prototypes of imported values, such as a map's objects. They are not frozen, because a copy that
 * inherits from one must stay writable. Snapshots skip them all the same.
 */
export const FIXED = 'rcade.fixed';

export function isFixed(object: object): boolean {
  return Object.hasOwn(object, FIXED);
}

/** Whether a value is a constant that the ROM does not hold, so that a snapshot may be its only owner. */
export function isDeepFrozen(value: unknown): value is object {
  return isObject(value) && deepFrozen.has(value) && !romConstants.has(value);
}

/** Makes a ROM's value, and all that it reaches, a constant. It is frozen where JS allows that. */
export function makeConstant<T>(root: T): T {
  const reached = new Set<object>(isObject(root) ? [root] : []);
  for (const object of reached) {
    // A typed array cannot be frozen, and a frozen RegExp cannot keep its position in a search.
    if (!ArrayBuffer.isView(object) && !(object instanceof RegExp)) Object.freeze(object);
    romConstants.add(object);
    for (const child of contentsOf(object)) if (isObject(child)) reached.add(child);
  }
  return root;
}

function contentsOf(object: object): unknown[] {
  if (ArrayBuffer.isView(object)) return [object.buffer];
  const fields = Object.getOwnPropertyNames(object).map((key) => Object.getOwnPropertyDescriptor(object, key)!.value);
  if (object instanceof Map) return [...fields, ...object.keys(), ...object.values()];
  return object instanceof Set ? [...fields, ...object] : fields;
}

/** Answers "does a restore keep this very value?" during one walk of the RAM, in which nothing new is frozen. */
export class ConstantFinder {
  /** Frozen objects that lead to something mutable. Without this, a long frozen chain would be searched once a link. */
  readonly #shallow = new Set<object>();

  has(object: object): boolean {
    if (partsOfProxy(object)) return romConstants.has(object);
    if (typeof object === 'function') return examineFunction(object).kind === 'shared';
    return isKnownConstant(object) || (!Object.isExtensible(object) && this.#isDeepFrozen(object));
  }

  #isDeepFrozen(root: object): boolean {
    const parents = new Map<object, object | undefined>([[root, undefined]]);
    for (const object of parents.keys()) {
      if (this.#shallow.has(object) || !isImmutable(object)) {
        for (let above = parents.get(object); above; above = parents.get(above)) this.#shallow.add(above);
        return false;
      }
      for (const child of dependenciesOf(object)) {
        const mayChange = isObject(child) ? !isKnownConstant(child) : capturedBy(child) !== undefined;
        if (mayChange && !parents.has(child as object)) parents.set(child as object, object);
      }
    }
    for (const object of parents.keys()) deepFrozen.add(object);
    return true;
  }
}

/** V8 calls a sealed array with no elements frozen, though its length can still change. */
export function isFrozen(object: object): boolean {
  return (
    Object.isFrozen(object) && !(Array.isArray(object) && Object.getOwnPropertyDescriptor(object, 'length')!.writable)
  );
}

/** Freezing does not stop a Map, a private member or a closure's variable from changing. */
function isImmutable(object: object): boolean {
  if (typeof object === 'function' || partsOfProxy(object) || !isFrozen(object)) return false;
  const { kind, hidden } = classOf(Object.getPrototypeOf(object));
  return (kind === 'object' || kind === 'array') && !hidden;
}

/** What a frozen object gives access to: its fields, what its getters captured, and a prototype that is only data. */
export function dependenciesOf(object: object): unknown[] {
  const prototype = Object.getPrototypeOf(object);
  const values: unknown[] = prototype && !ownerOf(prototype) ? [prototype] : [];
  for (const key of Reflect.ownKeys(object)) {
    const { value, get, set } = Object.getOwnPropertyDescriptor(object, key)!;
    if (get || set) values.push(...(capturedBy(get) ?? []), ...(capturedBy(set) ?? []));
    else values.push(value);
  }
  return values;
}

/** Returns undefined for anything but a closure that was made while the game ran. */
export function capturedBy(value: unknown): readonly unknown[] | undefined {
  const info = typeof value === 'function' ? examineFunction(value) : undefined;
  return info?.kind === 'closure' ? info.values : undefined;
}
