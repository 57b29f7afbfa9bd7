import { RAM, render } from 'rcade';
import { expect, test } from 'vitest';
import { Copier } from '../../../engine/snapshot/snapshot.js';
import { ramHolding, romOf } from '../../support/games.js';

const roundTrip = (value) => new Copier().restore(new Copier().save(value));

test('every primitive comes back as it was', () => {
  const values = [0, -0, 1.5, 2 ** 40, Number.NaN, Infinity, '', 'é', true, null, undefined, 10n, Symbol.iterator];
  expect(roundTrip(values)).toStrictEqual(values);
});

test('classes, shared references, cycles and key order survive', () => {
  class Base {
    get double() {
      return 2 * this.z;
    }
  }
  class Ship extends Base {
    z = 4;
    a = this;
  }
  const ship = new Ship();
  const copy = roundTrip({ ship, byShip: new Map([[ship, ship]]), set: new Set([2, ship, 1]) });
  expect(copy.ship).not.toBe(ship);
  expect([copy.ship instanceof Ship, copy.ship.double, Object.keys(copy.ship)]).toEqual([true, 8, ['z', 'a']]);
  for (const alias of [copy.ship.a, copy.byShip.get(copy.ship), [...copy.set][1]]) expect(alias).toBe(copy.ship);
});

test('views of one buffer stay views of one buffer', () => {
  const buffer = new ArrayBuffer(8);
  const copy = roundTrip({
    bytes: new Uint8Array(buffer),
    words: new Uint16Array(buffer, 2, 2),
    view: new DataView(buffer, 2),
    buffer,
  });
  copy.words[0] = 0x0101;
  expect([copy.bytes[2], copy.view.getUint8(0), copy.words.length, new Uint8Array(buffer)[2]]).toEqual([1, 1, 2, 0]);
  expect(copy.bytes.buffer).toBe(copy.buffer);
});

test('odd but ordinary objects survive', () => {
  class Path extends Array {
    closed = true;
  }
  class Tally extends Map {
    set(key, count) {
      return super.set(key, count + 1);
    }
  }
  const originals = {
    holes: new Array(3).fill(7, 1, 2),
    labelled: Object.assign([1], { label: 'x' }),
    bare: Object.assign(Object.create(null), { a: 1 }),
    proto: JSON.parse('{"__proto__": {"a": 1}}'),
    path: Path.of(1, 2),
    tally: new Tally().set('a', 1),
    frozen: Object.freeze({ inner: [] }),
    sealed: Object.seal({ a: 1 }),
  };
  const copy = roundTrip(originals);
  expect(copy).toStrictEqual(originals);
  expect([0 in copy.holes, copy.labelled.label, copy.path.closed, copy.proto.a]).toEqual([false, 'x', true, undefined]);
  expect([Object.isFrozen(copy.frozen), Object.isSealed(copy.sealed), Object.isFrozen(copy.sealed)]).toEqual([
    true,
    true,
    false,
  ]);
  expect(copy.frozen.inner).not.toBe(originals.frozen.inner);
});

test('a snapshot can be restored twice, and what was added since is gone', () => {
  const make = () => ({ list: [{ x: 1 }], bytes: Uint8Array.of(1), map: new Map([[1, {}]]) });
  const state = make();
  const copier = new Copier();
  const snapshot = copier.save(state);
  for (const graph of [state, copier.restore(snapshot)]) {
    Object.assign(graph.list[0], { x: 2, added: true });
    graph.list.push({});
    graph.bytes[0] = 9;
    graph.map.get(1).added = true;
  }
  expect(copier.restore(snapshot)).toStrictEqual(make());
});

test("the ROM's constants and deep-frozen values are shared, but a frozen Map or Set is not", () => {
  const data = { bat: { fly() {} }, table: new Map(), level: new Uint8Array(4) };
  const frozen = Object.freeze({ list: Object.freeze([1]) });
  const mutable = { map: Object.freeze(new Map()), wrapped: Object.freeze({ set: Object.freeze(new Set()) }) };
  const ram = ramHolding(() => ({ ...data, frozen, ...mutable, part: data.level.subarray(1) }), { data });
  ram.rollback(0);
  for (const [name, constant] of Object.entries({ ...data, frozen })) expect(ram.objects[name]).toBe(constant);
  for (const [name, value] of Object.entries(mutable)) expect(ram.objects[name]).not.toBe(value);
  expect(ram.objects.part.buffer).toBe(data.level.buffer);
});

test.each([(link) => link, Object.freeze])('a list of 100,000 links is saved, restored and hashed: %#', (finish) => {
  const ram = ramHolding(() => {
    let list = { end: true };
    for (let index = 0; index < 100_000; index++) list = finish({ next: list });
    return list;
  });
  const hash = ram.hash();
  ram.rollback(0);
  expect(ram.hash()).toBe(hash);
});

class Secretive {
  #health = 3;
  hurt() {
    return this.#health--;
  }
}

test.each([
  [() => ({ enemies: [0, 0, 0, { onHit() {} }] }), /objects.enemies\[3\].onHit is a function.*loadCartridge/],
  [() => ({ map: new Map([['a b', Promise.resolve()]]) }), /objects.map.get\("a b"\) is a Promise.*Count ticks/],
  [() => ({ 'a b': new WeakMap() }), /objects\["a b"\] is a WeakMap.*Use a Map/],
  [() => ({ set: new Set([new Date(0)]) }), /objects.set.values\(\)\[0\] is a Date.*ram.ticks/],
  [() => ({ script: (function* () {})() }), /objects.script is a Generator/],
  [
    () => ({ boss: new (class extends Secretive {})() }),
    /objects.boss has the private member #health.*loadCartridge.*"private health"/,
  ],
  [
    () => ({
      ship: {
        get speed() {
          return 1;
        },
      },
    }),
    /objects.ship has its own getter or setter "speed"/,
  ],
  [(ram) => ({ ship: { ram } }), /objects.ship.ram is the RAM itself/],
  [(ram) => ({ rng: ram.rng }), /objects.rng is ram.rng/],
])('what cannot be restored is refused with its path, by a snapshot and by the hash: %#', (startup, message) => {
  expect(() => RAM.init(romOf({ startup }))).toThrow(message);
  expect(() => RAM.init(romOf({ startup }), { history: false }).hash()).toThrow(message);
});

test('a # in a string, a pattern or a static member is not taken for a private field', () => {
  class Painter {
    static #made = 0;
    color = '#ff0000';
    art = render.makeSprite(`\n#a#`);
    matches(text) {
      return /#id/.test(text) && Painter.#made++;
    }
  }
  expect(roundTrip(new Painter()).color).toBe('#ff0000');
});
