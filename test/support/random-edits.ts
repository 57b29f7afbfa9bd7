import { cartridge } from './whole-program.js';

const MAKERS = `[
  () => ({ a: 1, b: 2 }), () => Object.seal({ a: 1, b: 2 }), () => Object.preventExtensions({ a: 1, b: 2, c: 3 }),
  () => Object.assign(Object.create(null), { a: 1 }), () => Object.create({ a: 5 }), () => new Thing(),
  () => ({ get a() { return 1; }, set a(value) { this.c = value; }, b: 2 }),
  () => Object.assign(Object.defineProperty({}, 'fixed', { value: 1, writable: true }), { b: 1 }),
  () => [1, 2, 3], () => [1, , 3], () => Object.seal([1, 2, 3]), () => Row.of(1, 2),
  () => new Map([[1, 2], ['a', 3]]), () => new Set([1, 2]), () => new Int8Array(3), () => new Date(0), () => /a/g,
  () => { const made = () => 1; made.a = 1; return made; },
]`;

const EDITS = `[
  (it) => it[key()] = value(), (it) => it[key()] = value(), (it) => it[key()] = value(), (it) => Object.isExtensible(it) && delete it[key()],
  (it) => Object.defineProperty(it, name(), { value: value(), writable: true, enumerable: below(2), configurable: true }),
  (it) => { const kept = value(); Object.defineProperty(it, name(), { get: () => kept, configurable: true }); },
  (it) => it.push(value()), (it) => it.shift(), (it) => it.reverse(), (it) => Array.isArray(it) && (it.length = below(5)),
  (it) => it instanceof Map && it.set(value(), value()), (it) => it.add(value()), (it) => it.delete(below(3)),
  (it) => it.swap(value()), (it) => it.setTime(below(9)), (it) => it.test('aaa'),
  (it) => Object.getPrototypeOf(it) === Object.prototype && Object.setPrototypeOf(it, Other.prototype),
]`;

/** A cartridge that edits objects of many kinds at random, half of them in its module. Each tick shows all that they hold. */
export const randomEdits = (seed) =>
  cartridge({
    top: `class Thing { a = 1; #kept; swap(value) { const old = this.#kept; this.#kept = value; return old; } }
      class Other {} class Row extends Array {}
      const TAG = Symbol('tag');
      let state = ${seed % 2_147_483_646} + 1, all;
      const below = (count) => (state = (state * 48271) % 2147483647) % count, pick = (list) => list[below(list.length)];
      const name = () => pick(['a', 'b', 'c', TAG]), key = () => (below(3) ? name() : below(4));
      const value = () => pick([0, -0, 1, 2, 0.5, 'a', undefined, null, pick(all), pick(all)]);
      const make = () => Array.from({ length: 3 }, () => pick(${MAKERS})());
      const inModule = make();
      const label = (value) => (all.includes(value) ? 'object ' + all.indexOf(value) : typeof value + (Object(value) === value ? '' : Object.is(value, -0) ? '-0' : value));
      const show = (it) => [
        Reflect.ownKeys(it).map((key) => [String(key), Object.entries(Object.getOwnPropertyDescriptor(it, key)).flat().map(label), label(it[key])]),
        it instanceof Map || it instanceof Set ? [...it.entries()].flat().map(label) : it instanceof Date && it.getTime(),
        it instanceof Other, Object.isSealed(it), Object.isExtensible(it),
      ];`,
    // A large state is scanned by quicker code, which must find the same changes.
    startup: `all = [...inModule, ...make()]; return Array.from({ length: ${(seed % 2) * 400} }, () => ({ a: 1, b: 2 }));`,
    tick: `for (let count = a.up ? 9 : 4; count--; ) try { pick(${EDITS})(pick(all)); } catch (error) { if (!(error instanceof TypeError)) throw error; }
      return all.map(show);`,
  });
