// Asking an object how its properties are defined is slow, so compiled code reports the objects that may be unusual.
import type { AnyFunction } from './functions.js';

const counts = new WeakMap<object, number>();

/** Goes up with every report. */
export const redefinitions = { count: 0 };

/** Reports an object whose properties were defined in some way other than by assignment. */
export function redefined<T>(object: T): T {
  if (Object(object) === object) counts.set(object as object, ++redefinitions.count);
  return object;
}

/** Whether an object has been reported since `redefinitions.count` had this value. */
export function wasRedefined(object: object, since = 0): boolean {
  return redefinitions.count > since && (counts.get(object) ?? 0) > since;
}

/** Holds the place of a getter or setter in an object literal, since only a value can be made by a factory. */
export class Accessor {
  constructor(
    readonly kind: 'get' | 'set',
    readonly key: string,
    readonly body: AnyFunction,
  ) {}
}

export function withAccessors(literal: object): object {
  for (const [place, { value }] of Object.entries(Object.getOwnPropertyDescriptors(literal))) {
    if (!(value instanceof Accessor)) continue;
    if (place !== value.key) Reflect.deleteProperty(literal, place);
    Object.defineProperty(literal, value.key, { [value.kind]: value.body });
  }
  return redefined(literal);
}
