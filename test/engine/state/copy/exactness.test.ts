import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Copier } from '../../../../engine/state/copy/copier.js';
import { closure, Site } from '../../../../engine/state/runtime/functions.js';
import { runAsGame, seen } from '../../../../engine/state/runtime/running.js';
import { fuzz } from '../../../support/fuzz.js';

class Ship {
  x = 0.5;
  next = null;
}
class Fleet extends Array {}

const SYMBOLS = [Symbol('a'), Symbol('a')];
const KEYS = ['x', 'next', 'extra', '__proto__', ...SYMBOLS];
const SITE = new Site((held) => () => held, ['held']);
const closureOver = (value) => runAsGame(undefined, () => closure(SITE, [value]));

/** All that a program could observe of a graph, found without any of the copier's code. */
function observe(root) {
  const numbers = new Map();
  const show = (value) => {
    if (Object(value) !== value)
      return SYMBOLS.includes(value) ? SYMBOLS.indexOf(value) : [typeof value, Object.is(value, -0), String(value)];
    if (!numbers.has(value)) numbers.set(value, numbers.size);
    return `@${numbers.get(value)}`;
  };
  const lines = [show(root)];
  for (const object of numbers.keys()) {
    const prototype = Object.getPrototypeOf(object);
    lines.push(
      Object.isExtensible(object),
      prototype && (Object.hasOwn(prototype, 'constructor') ? prototype.constructor.name : show(prototype)),
    );
    for (const key of Reflect.ownKeys(object)) {
      const { value, writable, enumerable, configurable } = Object.getOwnPropertyDescriptor(object, key);
      lines.push(show(key), show(value), 4 * writable + 2 * enumerable + configurable);
    }
    if (typeof object === 'function') lines.push(show(object()));
    if (object instanceof Map || object instanceof Set) lines.push([...object.entries()].flat().map(show));
    if (object instanceof Uint8Array) lines.push(show(object.buffer), object.byteOffset);
  }
  return lines.join(' ');
}

const MAKERS = [
  (held) => ({ x: 1, next: held }),
  (held) => Object.assign(new Ship(), { next: held }),
  (held) => [held, 0.5],
  (held) => Object.assign(new Fleet(4), { 1: held }),
  (held) => new Map([[held, 1]]),
  (held) => new Set([held]),
  (held) => (held instanceof Uint8Array ? held.subarray(1) : Uint8Array.of(1, 2, 3)),
  (held) => Object.assign(Object.create(null), { held }),
  (held) => new RangeError('far', { cause: held }),
  closureOver,
];

const set = (object, key, value) => key !== '__proto__' && Reflect.set(object, key, value);

/** Each is given one of the objects, another one, and a number. */
const CHANGES = [
  (a, _, n) => set(a, KEYS[n % 6], [n, -0, Number.NaN, `text ${n}`, undefined, 0.5, true][n % 7]),
  (a, b, n) => set(a, KEYS[n % 6], b),
  (a, b, n) => set(a, KEYS[n % 2], MAKERS[n % MAKERS.length](b)),
  (a, _, n) => Reflect.deleteProperty(a, KEYS[n % 6]),
  (a, b, n) => {
    // A large graph overlooks this when it is done to a field that exists, as docs/state.md says.
    const key = KEYS[n % 6];
    const attributes = { value: b, writable: n % 5 > 1, enumerable: n % 7 > 2, configurable: n % 11 > 4 };
    if (
      !Object.hasOwn(a, key) &&
      (attributes.enumerable || typeof key === 'symbol' || a.constructor === Object) &&
      !ArrayBuffer.isView(a)
    )
      Reflect.defineProperty(a, key, attributes);
  },
  (a) => a instanceof Ship && Object.hasOwn(a, 'x') && Reflect.defineProperty(a, 'x', { writable: false }),
  (a, _, n) => ArrayBuffer.isView(a) || [Object.preventExtensions, Object.seal, Object.freeze][n % 3](a),
  (a, b, n) =>
    Array.isArray(a) &&
    [() => set(a, n % 9, b), () => Reflect.deleteProperty(a, n % 3), () => set(a, 'length', n % 5)][n % 3](),
  (a, b, n) => (a instanceof Map ? a.delete(b) || a.set(b, n) : a instanceof Set && (a.delete(b) || a.add(b))),
  (a, _, n) => a instanceof Uint8Array && a.fill(n),
];

test.each([
  ['a small graph', 0, 80],
  ['a large graph, most of which is still', 250, 30],
])('in %s, every kind of object and property is restored exactly', (_, stillObjects, runs) => {
  // A compiled game sets this by calling `Symbol`.
  seen.symbols = true;
  const change = fc.tuple(fc.nat(CHANGES.length + 1), fc.nat(999), fc.nat(999), fc.nat(9999));
  const step = fc.tuple(
    fc.array(change, { maxLength: 6 }),
    fc.constantFrom('save', 'save', 'over', 'over', 'anew', 'twin'),
    fc.nat(99),
  );
  const property = fc.property(fc.array(step, { maxLength: 24, size: 'max' }), (steps) => {
    let copier = new Copier();
    const still = Array.from({ length: stillObjects }, () => new Ship());
    let root = { still, cast: [new Ship(), new Ship()] };
    for (const make of MAKERS) root.cast.push(make(root.cast.at(-1)));
    const saved = [0, 1].map(() => [copier.save(root), observe(root)]);
    for (const [changes, action, back] of steps) {
      for (const [which, i, j, n] of changes) {
        const { cast } = root;
        const [a, b] = [cast[i % cast.length], cast[j % cast.length]];
        if (which < CHANGES.length) {
          // A large graph looks for a typed array's named fields only while it is new.
          if (!ArrayBuffer.isView(a) || which > 3 || stillObjects === 0) CHANGES[which](a, b, n);
        } else if (which === CHANGES.length) cast.splice(j % cast.length, n % 2, MAKERS[i % MAKERS.length](a));
        else if (cast.length > 1) root.cast = cast.filter((object) => object !== a).concat(new Ship());
      }
      if (action === 'save') {
        saved.push([copier.save(root), observe(root)]);
        continue;
      }
      const [snapshot, observed] = saved[Math.max(0, saved.length - 1 - (back % 2 ? 0 : back % saved.length))];
      if (action === 'twin') copier = new Copier();
      root = action === 'over' ? copier.restoreOver(root, snapshot) : copier.restore(snapshot);
      expect(observe(root)).toBe(observed);
    }
    for (const [snapshot, observed] of saved) expect(observe(copier.restore(snapshot))).toBe(observed);
  });
  fuzz(property, runs);
});
