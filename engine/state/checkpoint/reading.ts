import { MAX_OBJECTS, MAX_VALUES } from '../inspect/refusal.js';
import { partsOfProxy } from '../runtime/proxies.js';
import { MAX_BYTES, tooLarge } from './container.js';
import { demand, isCount } from './damage.js';
import type { Vocabulary } from './vocabulary.js';

/** What all the graphs of one checkpoint share. */
export class Reading {
  readonly vocabulary: Vocabulary;
  readonly bytes: Uint8Array;
  /** How many stand-ins have been made for what the code no longer has. */
  standIns = 0;
  readonly #left = { objects: MAX_OBJECTS, values: 2 * MAX_VALUES, bytes: MAX_BYTES };

  constructor(vocabulary: Vocabulary, bytes: Uint8Array) {
    this.vocabulary = vocabulary;
    this.bytes = bytes;
  }

  /** Call this before the memory is allocated. */
  spend(what: 'objects' | 'values' | 'bytes', count: unknown): void {
    demand(isCount(count), `number of ${what}`);
    this.#left[what] -= count;
    if (this.#left[what] < 0) throw tooLarge();
  }

  /** Checks a list before it is gone through. Many places may refer to one list, so each pays for it. */
  list<T>(list: readonly T[]): readonly T[] {
    demand(Array.isArray(list) && !partsOfProxy(list) && Object.getPrototypeOf(list) === Array.prototype, 'lists');
    this.spend('values', list.length);
    return list;
  }

  standIn(prototype: object): object {
    this.standIns++;
    return Object.create(prototype);
  }
}
