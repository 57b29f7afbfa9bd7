// The built-in iterators hide their position. A generator that yields inside a loop uses these in their place.
import { nameClasses } from './engine-names.js';
import type { AnyFunction } from './functions.js';
import { isKept, markCompiled, setTraits } from './hidden.js';

type Listing = 'keys' | 'values' | 'entries';
type Collection = Map<unknown, unknown> | Set<unknown>;

const FINISHED: IteratorResult<unknown> = { value: undefined, done: true };

class ListIterator {
  readonly list: ArrayLike<unknown>;
  readonly listing: Listing;
  index = 0;

  constructor(list: ArrayLike<unknown>, listing: Listing) {
    this.list = list;
    this.listing = listing;
  }

  next(): IteratorResult<unknown> {
    // A checkpoint could make the index any key, such as "constructor".
    const [{ list, listing }, index] = [this, +this.index];
    if (!(index < list.length)) return FINISHED;
    this.index++;
    return {
      value: listing === 'keys' ? index : listing === 'values' ? list[index] : [index, list[index]],
      done: false,
    };
  }
}

/** Like `for…in`, it skips a key that is deleted before its turn. */
class KeyIterator {
  readonly object: object;
  /** Those that are still to come, last first. */
  readonly keys: string[] = [];

  constructor(object: object) {
    this.object = object;
    for (const key in object) this.keys.push(key);
    this.keys.reverse();
  }

  next(): IteratorResult<unknown> {
    for (let key = this.keys.pop(); key !== undefined; key = this.keys.pop()) {
      if (key in this.object) return { value: key, done: false };
    }
    return FINISHED;
  }
}

/** The iterators over a Map or a Set that have not finished, each with its position. */
export type OpenIterators = Map<CollectionIterator, number>;

/** Those that are over a collection of a module. Refilling such a collection in place makes them lose their position. */
const open = /* @__PURE__ */ new Set<CollectionIterator>();

/** Call this before another run's state is put into these residents. */
export function parkIterators(residents: ReadonlyMap<object, unknown>): OpenIterators {
  const parked = [...open].filter(({ collection }) => residents.has(collection));
  const positions = new Map(parked.map((iterator) => [iterator, iterator.position]));
  for (const iterator of parked) open.delete(iterator);
  return positions;
}

export function resumeIterators(positions: OpenIterators): void {
  for (const [iterator, position] of positions) iterator.moveTo(position);
}

/** A Map or Set may change during a loop, and only a built-in iterator follows that exactly. So this wraps one. */
class CollectionIterator {
  #collection: Collection;
  #method: AnyFunction;
  #builtIn!: Iterator<unknown>;

  constructor(collection: Collection, method: AnyFunction) {
    this.#collection = collection;
    this.#method = method;
    this.moveTo(0);
  }

  get collection(): Collection {
    return this.#collection;
  }

  /** The only way to learn a built-in iterator's position is to use it up. */
  get position(): number {
    const position = count(this.#method.call(this.#collection)) - count(this.#builtIn);
    this.moveTo(position);
    return position;
  }

  next(): IteratorResult<unknown> {
    const result = this.#builtIn.next();
    if (result.done) open.delete(this);
    return result;
  }

  moveTo(position: number): void {
    if (isKept(this.#collection)) open.add(this);
    this.#builtIn = this.#method.call(this.#collection);
    for (let skipped = 0; skipped < position && !this.#builtIn.next().done; ) skipped++;
  }

  static register(): void {
    markCompiled(CollectionIterator.prototype);
    setTraits(CollectionIterator.prototype, {
      hidden: {
        names: ['collection', 'method', 'position'],
        create: () => new CollectionIterator(new Set(), Set.prototype.values),
        read: (iterator: CollectionIterator) => [iterator.#collection, iterator.#method, iterator.position],
        write(iterator: CollectionIterator, [collection, method, position]) {
          if (!replacements.has(method)) throw new TypeError('This is not a method that makes an iterator');
          iterator.#collection = collection as Collection;
          iterator.#method = method as AnyFunction;
          iterator.moveTo(position as number);
        },
      },
    });
  }
}

function count(iterator: Iterator<unknown>): number {
  let items = 0;
  while (!iterator.next().done) items++;
  return items;
}

/** For each built-in method that makes an iterator, a way to make one that can be restored. */
const replacements: ReadonlyMap<unknown, (source: never) => Iterator<unknown>> = /* @__PURE__ */ (() => {
  CollectionIterator.register();
  nameClasses({ ListIterator, KeyIterator, CollectionIterator });
  const table = new Map<unknown, (source: never) => Iterator<unknown>>();
  for (const listing of ['keys', 'values', 'entries'] as const) {
    for (const { prototype } of [Array, Uint8Array])
      table.set(prototype[listing], (list) => new ListIterator(list, listing));
    for (const method of [Map.prototype[listing], Set.prototype[listing]]) {
      table.set(method, (collection) => new CollectionIterator(collection, method));
    }
  }
  return table.set(String.prototype[Symbol.iterator], (text: string) => new ListIterator([...String(text)], 'values'));
})();

type HandedOn = [builtIn: unknown, replace: () => Iterator<unknown>];
let handedOn: HandedOn | undefined;

/** A method such as `[Symbol.iterator]() { return this.items.values(); }` makes its call through this. */
export function handOn(source: Record<PropertyKey, AnyFunction>, key: PropertyKey): unknown {
  const method = source[key]!;
  const iterator: unknown = Reflect.apply(method, source, []);
  const replacement = replacements.get(method);
  if (replacement) handedOn = [iterator, () => replacement(source as never)];
  return iterator;
}

/** Starts to iterate over `source`, or with a `listing`, over what a call such as `source.entries()` returns. */
export function iterate(source: unknown, listing?: Listing | symbol): Iterator<unknown> {
  const method = (source as Record<PropertyKey, unknown>)[listing ?? Symbol.iterator];
  const replacement = replacements.get(method);
  if (replacement) return replacement(source as never);
  if (typeof method !== 'function') {
    throw new TypeError(
      listing ? `${String(listing)} is not a function` : `a value of type ${typeof source} is not iterable`,
    );
  }
  handedOn = undefined;
  const result: unknown = Reflect.apply(method, source, []);
  const [iterator, replace] = (handedOn ?? []) as Partial<HandedOn>;
  handedOn = undefined;
  if (replace && iterator === result) return replace();
  return listing ? iterate(result) : (checkObject(result) as Iterator<unknown>);
}

export function iterateKeys(source: unknown): Iterator<unknown> {
  return new KeyIterator(Object(source));
}

export function checkObject<T>(result: T): T {
  if (Object(result) !== result) throw new TypeError(`Iterator result ${String(result)} is not an object`);
  return result;
}

/** What a `for…of` runs over. If its generator is on the way back to a `yield`, the first turn takes no item. */
class Loop {
  readonly #iterator: Iterator<unknown>;
  #isResuming: boolean;

  constructor(iterator: Iterator<unknown>, step: number) {
    this.#iterator = iterator;
    this.#isResuming = step > 0;
  }

  next(): IteratorResult<unknown> {
    if (!this.#isResuming) return this.#iterator.next();
    this.#isResuming = false;
    return { value: undefined, done: false };
  }

  return(): unknown {
    const close = this.#iterator.return;
    return close === undefined || close === null ? FINISHED : Reflect.apply(close, this.#iterator, []);
  }

  [Symbol.iterator](): this {
    return this;
  }
}

export function loop(iterator: Iterator<unknown>, step: number): Loop {
  return new Loop(iterator, step);
}
