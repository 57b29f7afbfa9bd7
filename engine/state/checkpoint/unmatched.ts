// What a checkpoint holds and the present code does not have becomes a plain stand-in, which `migrate` can replace.
import { markCompiled, setTraits } from '../runtime/hidden.js';

/** What a stand-in stands for. Its own fields are those of the old object, or the variables of the function or task. */
export interface Unmatched {
  /** A `value` is something that was made while the modules loaded, such as an entry of a table. */
  readonly kind: 'instance' | 'function' | 'task' | 'value';
  /** The name of the class, function or value in the old source. */
  readonly name: string;
}

const byPrototype = new WeakMap<object, Unmatched>();

/** In `migrate`: tells whether a value stands for something that the game's code no longer has, and for what. */
export function unmatched(value: unknown): Unmatched | undefined {
  return typeof value === 'object' && value ? byPrototype.get(Object.getPrototypeOf(value)) : undefined;
}

const NOUNS = { instance: 'an instance of', function: 'the function', task: 'a task of', value: 'the value' };

/** No snapshot accepts an object of this prototype, which is how one that `migrate` has left is found. */
export function prototypeForUnmatched(kind: Unmatched['kind'], name: string, problem: string = 'is gone'): object {
  const prototype = {};
  byPrototype.set(prototype, Object.freeze({ kind, name }));
  markCompiled(prototype);
  setTraits(prototype, { refusal: `is ${NOUNS[kind]} ${name}, which ${problem}.` });
  return prototype;
}

export function setField(object: object, key: PropertyKey, value: unknown): void {
  Object.defineProperty(object, key, { value, writable: true, enumerable: true, configurable: true });
}
