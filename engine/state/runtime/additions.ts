// A game may hang a function on a built-in, as in `Array.prototype.pick = …`. No variable leads to it, but ticks can call it.
import { type AnyFunction, isCompiledFunction } from './functions.js';

const CLASSES = { Array, Function, Map, Number, Object, Set, String };

/** The compiled functions that the built-ins hold now, by path. */
export function findAdditions(): Map<string, AnyFunction> {
  const prototypes = Object.entries(CLASSES).map(([name, { prototype }]) => [`${name}.prototype`, prototype] as const);
  const found = new Map<string, AnyFunction>();
  for (const [name, holder] of [...Object.entries({ globalThis, Math, ...CLASSES }), ...prototypes]) {
    // A browser makes each of its many hidden globals only when it is first looked at.
    for (const key of holder === globalThis ? Object.keys(holder) : Object.getOwnPropertyNames(holder)) {
      const { get, value = get } = Object.getOwnPropertyDescriptor(holder, key)!;
      if (typeof value === 'function' && isCompiledFunction(value)) found.set(`${name}.${key}`, value);
    }
  }
  return found;
}
