// `Object.keys` does not show all that an object has. This file finds the rest: symbol keys, non-enumerable and
// read-only fields, getters, and whether the object is frozen.

import { seen } from '../runtime/running.js';
import { ownerOf } from './classes.js';
import { CONFIGURABLE, ENUMERABLE, type Fields, ORDINARY, WRITABLE } from './codec.js';
import { lengthOfView } from './items.js';
import { FROZEN, hasKeysOf, infoOf, internShape, isSameList, NOT_EXTENSIBLE, OPEN, SEALED, Shape } from './shape.js';

/** JS can list the properties of an array only together with every index, which takes too long past these lengths. */
const [MAX_LISTED_ARRAY, MAX_LISTED_VIEW] = [256, 4096];

/** By lock: how to apply it, and the attributes that it leaves an ordinary field with. */
export const LOCKS = [undefined, Object.preventExtensions, Object.seal, Object.freeze];
const USUAL_ATTRIBUTES = [ORDINARY, ORDINARY, WRITABLE | ENUMERABLE, ENUMERABLE];

const FUNCTION_KEYS = ['length', 'name', 'prototype', 'arguments', 'caller'];

let isProxy: ((object: object) => boolean) | undefined;

/** JS itself cannot tell a Proxy from its target. A host that can, such as Node, hands over its test here. */
export function detectProxiesWith(test: (object: object) => boolean): void {
  isProxy = test;
}

/**
 * Looks at every property of an object whose `shapeOf` is `visible`. Returns the shape that restores it exactly, which
 * nearly always is `visible` itself, or else the reason why it cannot be restored. It takes ten times as long as a copy.
 */
export function exactShapeOf(object: object, visible: Shape): Shape | string {
  const lock = lockOf(object);
  const refusal = visible.refusal ?? refusalOf(object, visible, lock);
  if (refusal) return refusal;
  const symbols = Object.getOwnPropertySymbols(object);
  seen.symbols ||= symbols.length > 0;
  const keys = [...namesOf(object, visible), ...symbols];
  const attributes: number[] = [];
  for (const key of keys) {
    const field = Object.getOwnPropertyDescriptor(object, key)!;
    // Some JS engines make an error's stack a getter. It is restored as a plain field.
    if (field.get && key === 'stack' && visible.kind === 'error') field.writable = true;
    else if (!('value' in field)) {
      return `has its own getter or setter "${String(key)}", which cannot be restored. Move it to a class.`;
    }
    attributes.push(attributesOf(field));
  }
  const isUsual = keys.length === visible.keys.length && attributes.every((bits) => bits === USUAL_ATTRIBUTES[lock]);
  // `Object.create(Class.prototype)` gives an object that lacks the private members of its class.
  const lacksHidden = visible.hidden !== undefined && !visible.hidden.read(object);
  if (isUsual && lock === OPEN && !lacksHidden) return visible;
  const info = infoOf(object);
  return internShape(info, [lock, lacksHidden, ...keys, ...attributes], () => {
    return new Shape(lacksHidden ? { ...info, hidden: undefined } : info, keys, isUsual ? undefined : attributes, lock);
  });
}

/**
 * A quick test that an object still has the exact shape that it had. It may say no to one that has. It overlooks only
 * an existing field that `Object.defineProperty` has changed, and a new symbol key before any code is known to use those.
 */
export function stillHas(object: object, shape: Shape): boolean {
  if (shape.lock === FROZEN) return true;
  if (shape.attributes || shape.lock === NOT_EXTENSIBLE) return false;
  if (shape.lock === SEALED) return !Object.isFrozen(object) && isWritable(object, shape);
  if (!Object.isExtensible(object) || (seen.symbols && Object.getOwnPropertySymbols(object).length > 0)) return false;
  if (shape.kind !== 'object') return hasKeysOf(object, shape);
  const { prototype, keys } = shape;
  if (Object.getPrototypeOf(object) !== prototype || !isSameList(Object.getOwnPropertyNames(object), keys))
    return false;
  return isWritable(object, shape);
}

/** Assigning a field its own value fails if the field has become read-only. */
function isWritable(object: object, { keys }: Shape): boolean {
  return keys.every((key) => Reflect.set(object, key, (object as Fields)[key]));
}

function lockOf(object: object): number {
  if (Object.isExtensible(object)) return OPEN;
  return Object.isFrozen(object) ? FROZEN : Object.isSealed(object) ? SEALED : NOT_EXTENSIBLE;
}

function attributesOf({ writable, enumerable, configurable }: PropertyDescriptor): number {
  return (writable ? WRITABLE : 0) | (enumerable ? ENUMERABLE : 0) | (configurable ? CONFIGURABLE : 0);
}

/** The string keys, without an array's elements and what every function has. */
function namesOf(object: object, { kind, keys }: Shape): readonly PropertyKey[] {
  if (kind === 'closure') {
    return Object.getOwnPropertyNames(object).filter((key) => keys.includes(key) || !FUNCTION_KEYS.includes(key));
  }
  if (kind !== 'array' && kind !== 'view') return Object.getOwnPropertyNames(object);
  const length = kind === 'array' ? (object as unknown[]).length : lengthOfView(object as ArrayBufferView);
  if (length > (kind === 'array' ? MAX_LISTED_ARRAY : MAX_LISTED_VIEW)) return keys;
  // The elements come first, and in an array `length` comes right after them.
  const names = Object.getOwnPropertyNames(object);
  if (kind === 'array') return names.slice(names.lastIndexOf('length') + 1);
  return object instanceof DataView ? names : names.slice(length);
}

function refusalOf(object: object, { kind }: Shape, lock: number): string | undefined {
  if (isProxy?.(object)) return 'is a Proxy, which cannot be restored. Use a class with getters and setters.';
  if (ownerOf(object)?.prototype === object)
    return "is a class's prototype, which the RAM cannot hold. Store the class.";
  if (Array.isArray(object) !== (kind === 'array')) {
    return 'is only half an array, which cannot be restored. Use a class that extends Array.';
  }
  const key = Array.isArray(object) && findRedefinedElement(object, lock);
  return key ? `has a read-only, hidden or computed "${key}", which an array in the RAM cannot have.` : undefined;
}

function findRedefinedElement(array: readonly unknown[], lock: number): string | undefined {
  if (lock !== FROZEN && !Object.getOwnPropertyDescriptor(array, 'length')!.writable) return 'length';
  if (array.length > MAX_LISTED_ARRAY) return undefined;
  for (let index = 0; index < array.length; index++) {
    const field = Object.getOwnPropertyDescriptor(array, index);
    if (field && (!('value' in field) || attributesOf(field) !== USUAL_ATTRIBUTES[lock])) return String(index);
  }
  return undefined;
}
