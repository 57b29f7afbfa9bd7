// `Object.keys` does not show all that an object has. This file finds the rest: symbol keys, non-enumerable and
// read-only fields, getters, and whether the object is frozen.

import { LOAD_WITH_RCADE } from '../runtime/functions.js';
import { wasRedefined } from '../runtime/redefined.js';
import { seen } from '../runtime/running.js';
import { ownerOf } from './classes.js';
import { CONFIGURABLE, ENUMERABLE, type Fields, GETTER, ORDINARY, SETTER, WRITABLE } from './codec.js';
import { isFrozen } from './constants.js';
import { lengthOfView } from './items.js';
import { FROZEN, hasKeysOf, internShape, isSameList, NOT_EXTENSIBLE, OPEN, SEALED, Shape } from './shape.js';

/** JS can list the properties of an array only together with every index, which takes too long past these lengths. */
const [MAX_LISTED_ARRAY, MAX_LISTED_VIEW] = [256, 4096];
/** The same for a test that every scan makes. */
const MAX_COUNTED_VIEW = 32;

/** By lock: how to apply it, and the attributes that it leaves an ordinary field with. */
export const LOCKS = [undefined, Object.preventExtensions, Object.seal, Object.freeze];
const USUAL_ATTRIBUTES = [ORDINARY, ORDINARY, WRITABLE | ENUMERABLE, ENUMERABLE];

export const FUNCTION_KEYS = ['length', 'name', 'prototype', 'arguments', 'caller'];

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
  if (visible.kind === 'proxy') return visible;
  return visible.refusal ?? refusalOf(object, visible) ?? fullShapeOf(object, visible);
}

/** The same for an object that is restored in place, and so need not be one that could be made anew. */
export function fullShapeOf(object: object, visible: Shape): Shape {
  const lock = lockOf(object);
  const symbols = Object.getOwnPropertySymbols(object);
  // The built-in symbols are on prototypes, where they do not come and go.
  seen.symbols ||= symbols.length > 0 && !ownerOf(object) && typeof object !== 'function';
  const [keys, attributes]: [PropertyKey[], number[]] = [[], []];
  for (const key of [...namesOf(object, visible), ...symbols]) {
    const field = Object.getOwnPropertyDescriptor(object, key)!;
    // Some JS engines make an error's stack a getter. It is restored as a plain field.
    const isStack = field.get && key === 'stack' && visible.kind === 'error';
    const halves = 'value' in field ? [0] : isStack ? [WRITABLE] : [GETTER, SETTER];
    for (const half of halves) {
      keys.push(key);
      attributes.push(attributesOf(field) | half);
    }
  }
  const isUsual = keys.length === visible.keys.length && attributes.every((bits) => bits === USUAL_ATTRIBUTES[lock]);
  // `Object.create(Class.prototype)` gives an object that lacks the private members of its class.
  const lacksHidden = visible.hidden !== undefined && !visible.hidden.read(object);
  if (isUsual && lock === OPEN && !lacksHidden) return visible;
  return internShape(visible, [lock, lacksHidden, ...keys, ...attributes], () => {
    const info = lacksHidden ? { ...visible, hidden: undefined } : visible;
    return new Shape(info, keys, isUsual ? undefined : attributes, lock);
  });
}

/**
 * A quick test that an object still has the exact shape that it had. It may say no to one that has. It relies on compiled
 * code to report the objects that it redefines, and whether it uses symbols.
 */
export function stillHas(object: object, shape: Shape): boolean {
  if (shape.lock === FROZEN || shape.kind === 'proxy') return true;
  if (shape.attributes || shape.lock === NOT_EXTENSIBLE) return false;
  if (shape.lock === SEALED) return !isFrozen(object) && isWritable(object, shape);
  if (!Object.isExtensible(object) || (seen.symbols && Object.getOwnPropertySymbols(object).length > 0)) return false;
  if (shape.kind === 'view' && namesOnView(object as Uint8Array, shape.keys).length !== shape.keys.length) return false;
  if (shape.kind !== 'object') return hasKeysOf(object, shape);
  const { prototype, keys } = shape;
  if (Object.getPrototypeOf(object) !== prototype || !isSameList(Object.getOwnPropertyNames(object), keys))
    return false;
  return isWritable(object, shape);
}

/** Assigning a field its own value fails if the field has become read-only. */
function isWritable(object: object, { keys }: Shape): boolean {
  try {
    // `Reflect.set` takes several times as long.
    for (const key of keys) (object as Fields)[key] = (object as Fields)[key];
    return true;
  } catch {
    return false;
  }
}

function lockOf(object: object): number {
  if (Object.isExtensible(object)) return OPEN;
  return isFrozen(object) ? FROZEN : Object.isSealed(object) ? SEALED : NOT_EXTENSIBLE;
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
  if (length > (kind === 'array' ? MAX_LISTED_ARRAY : MAX_LISTED_VIEW) && !wasRedefined(object)) {
    return kind === 'array' ? keys : namesOnView(object as Uint8Array, keys);
  }
  // The elements come first, and in an array `length` comes right after them.
  const names = Object.getOwnPropertyNames(object);
  if (kind === 'array') return names.slice(names.lastIndexOf('length') + 1);
  return object instanceof DataView ? names : names.slice(length);
}

/** A quick list of a typed array's named fields. For a long one, it asks for the `known` names and those in the source. */
export function namesOnView(view: Uint8Array, known: readonly PropertyKey[]): readonly PropertyKey[] {
  if (!(view.length > MAX_COUNTED_VIEW)) return Object.keys(view).slice(view.length);
  return [...new Set([...known, ...seen.fields])].filter((key) => Object.hasOwn(view, key));
}

function refusalOf(object: object, { kind }: Shape): string | undefined {
  if (isProxy?.(object)) return `is a Proxy from code that rcade did not compile. ${LOAD_WITH_RCADE}.`;
  if (ownerOf(object)?.prototype === object)
    return "is a class's prototype, which the RAM cannot hold. Store the class.";
  if (Array.isArray(object) !== (kind === 'array')) {
    return 'is only half an array, which cannot be restored. Use a class that extends Array.';
  }
  const key = Array.isArray(object) && findRedefinedElement(object, lockOf(object));
  return key ? `has a read-only, hidden or computed "${key}", which an array in the RAM cannot have.` : undefined;
}

function findRedefinedElement(array: readonly unknown[], lock: number): string | undefined {
  if (lock !== FROZEN && !Object.getOwnPropertyDescriptor(array, 'length')!.writable) return 'length';
  if (array.length > MAX_LISTED_ARRAY && !wasRedefined(array)) return undefined;
  for (let index = 0; index < array.length; index++) {
    const field = Object.getOwnPropertyDescriptor(array, index);
    if (field && (!('value' in field) || attributesOf(field) !== USUAL_ATTRIBUTES[lock])) return String(index);
  }
  return undefined;
}
