import { RAM, render } from 'rcade';
import { expect, test } from 'vitest';
import { Copier } from '../../../../engine/state/copy/copier.js';
import { ramHolding, romOf, straight } from '../../../support/games.js';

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
  [() => ({ 'a b': new WeakMap() }), /objects\["a b"\] is a WeakMap.*did not compile/],
  [() => ({ set: new Set([new WeakRef({})]) }), /objects.set.values\(\)\[0\] is a WeakRef.*object itself/],
  [() => ({ script: (function* () {})() }), /objects.script is a Generator/],
  [
    () => ({ boss: new (class extends Secretive {})() }),
    /objects.boss has the private member #health.*loadCartridge.*"private health"/,
  ],
  [() => ({ hero: new Proxy({ x: 1 }, { get: () => 2 }) }), /objects.hero is a Proxy/],
  [() => ({ kind: Secretive.prototype }), /objects.kind is a class's prototype/],
])('what cannot be restored is refused with its path, by a snapshot and by the hash: %#', (startup, message) => {
  expect(() => RAM.init(romOf({ startup }))).toThrow(message);
  expect(() => RAM.init(romOf({ startup }), { history: false }).hash()).toThrow(message);
});

test('a # in a string, a nested template, a pattern or a static member is not taken for a private field', () => {
  class Painter {
    static #made = 0;
    color = '#ff0000';
    art = render.makeSprite(`\n#a#`);
    label() {
      return `P${this.color ? `#${{ a: `}#b` }.a}` : ''}#c`;
    }
    matches(text) {
      return /#id/.test(text) && Painter.#made++;
    }
  }
  expect(roundTrip(new Painter()).color).toBe('#ff0000');
});

test('a private member after a nested template is still found', () => {
  class Hud {
    label = `${`${{}}`}`;
    #lives = 3;
    lose() {
      return this.#lives--;
    }
  }
  expect(() => roundTrip(new Hud())).toThrow('has the private member #lives');
});

test.each([
  [
    'a getter',
    (object) => Object.defineProperty(object, 'x', { get: () => 1 }),
    /is a function that rcade did not compile/,
  ],
  ['a Proxy', (object) => new Proxy(object, {}), /objects\[280\] is a Proxy/],
  [
    'a read-only element',
    () => Object.defineProperty([1], 0, { writable: false }),
    /objects\[280\] has a read-only.*"0"/,
  ],
  ['a read-only length', () => Object.defineProperty([], 'length', { writable: false }), /objects\[280\] .*"length"/],
  ['an array with the wrong prototype', () => Object.setPrototypeOf([], null), /objects\[280\] is only half an array/],
])('%s among many objects that look alike is refused', (_, spoil, message) => {
  const list = Array.from({ length: 300 }, (_, index) => (index === 280 ? spoil({ x: 1 }) : { x: 1 }));
  expect(() => new Copier().save(list)).toThrow(message);
});

/** Plays to tick 100, rewinds to 45, and plays to 100 again. */
function afterRewind(fields) {
  const ram = RAM.init(romOf(fields));
  for (const tick of [100, 45, 100]) ram.seek(tick);
  return ram.objects;
}

test('a frozen class instance keeps its identity, so it can serve as an enum', () => {
  class Kind {
    name = 'bat';
    static BAT = Object.freeze(new Kind());
  }
  const custom = ({ objects }) => objects.kind === Kind.BAT && objects.n++;
  expect(afterRewind({ startup: () => ({ kind: Kind.BAT, n: 0 }), custom }).n).toBe(100);
});

test.each([200, 15])('a prototype that is in the RAM until tick %d is restored with its heirs', (last) => {
  const startup = () => {
    const base = { speed: 1 };
    return { base, unit: Object.create(base), x: 0 };
  };
  const custom = ({ objects, ticks }) => {
    if (ticks === last) objects.base = null;
    Object.getPrototypeOf(objects.unit).speed++;
    objects.x += objects.unit.speed;
  };
  expect(afterRewind({ startup, custom }).x).toBe(5150);
});

test('an Array subclass that replaces its methods is copied as it is', () => {
  class Bag extends Array {
    includes() {
      throw new Error('the copier called this');
    }
  }
  const ram = ramHolding(() => Bag.of(1, undefined, 3));
  const hash = ram.hash();
  ram.rollback(0);
  expect([ram.objects instanceof Bag, [...ram.objects], ram.hash()]).toEqual([true, [1, undefined, 3], hash]);
});

test('a resizable buffer stays resizable, and each view goes on following it or not', () => {
  const buffer = new ArrayBuffer(16, { maxByteLength: 16 });
  const state = {
    buffer,
    all: new Uint8Array(buffer),
    fixed: new Uint16Array(buffer, 2, 7),
    rest: new DataView(buffer, 4),
  };
  state.all.fill(7);
  buffer.resize(8);
  const copy = roundTrip(state);
  expect([[...state.all], [...copy.all], copy.fixed.length]).toEqual([Array(8).fill(7), Array(8).fill(7), 0]);
  copy.buffer.resize(16);
  expect([copy.all.length, copy.fixed.length, copy.rest.byteLength]).toEqual([16, 7, 12]);
  copy.buffer.resize(12);
  expect([copy.all.length, copy.fixed.length, copy.rest.byteLength]).toEqual([12, 0, 8]);
});

test("a Buffer from Node's pool is copied and hashed by its own bytes", () => {
  const [first, second] = [0, 1].map(() => ramHolding(() => ({ text: Buffer.from('abc') })));
  const expected = ramHolding(() => ({ text: Uint8Array.of(97, 98, 99) })).hash();
  second.rollback(0);
  expect([first.hash(), second.hash(), second.objects.text.toString()]).toEqual([expected, expected, 'abc']);
  const text = Buffer.from('abc');
  expect(() => roundTrip({ text, end: text.subarray(1) })).toThrow('objects.end is a Buffer that overlaps');
});

test('a named field on a typed array is kept', () => {
  expect(roundTrip(Object.assign(new Uint8Array(4096), { width: 64 })).width).toBe(64);
});

test('an array with a huge gap costs only what it holds', () => {
  const grid = [];
  grid[19e6] = 1;
  const copier = new Copier();
  const snapshot = copier.save(grid);
  const copy = copier.restore(snapshot);
  expect([copy.length, Object.keys(copy)]).toEqual([19e6 + 1, ['19000000']]);
  expect(snapshot.top.bytes).toBeLessThan(5000);
});

/** A game with 300 still objects, so that it is restored in place. Each call of `custom` adds its hero to `heroes`. */
function stillGame(custom = () => {}) {
  const heroes = new Set();
  const rom = romOf({
    startup: () => ({ hero: { x: 0 }, rocks: Array.from({ length: 300 }, (_, x) => ({ x })) }),
    custom(ram) {
      heroes.add(ram.objects.hero);
      ram.objects.hero.x++;
      custom(ram);
    },
  });
  return { rom, heroes };
}

test('a restore writes into the live objects, unless they have been read from outside the game', () => {
  const { rom, heroes } = stillGame();
  const ram = RAM.init(rom);
  for (const tick of [50, 45, 50, 33, 50, 21, 50]) ram.seek(tick);
  // The first restore replaces the objects that came from startup.
  expect(heroes.size).toBe(2);
  const { hero } = ram.objects;
  ram.seek(35);
  expect([hero.x, ram.objects.hero.x, heroes.size]).toEqual([50, 35, 3]);
});

test("a restore does not take back an object that the game has returned to a module's pool", () => {
  const pool = [];
  const { rom } = stillGame(({ objects, ticks }) => {
    const spare = () => Object.assign(pool.pop() ?? {}, { born: ticks });
    objects.shots ??= [];
    if (ticks % 4 === 0) objects.shots.push(spare(), spare());
    if (ticks % 4 === 2) pool.push(objects.shots.shift());
  });
  const ram = RAM.init(rom);
  for (let tick = 20; tick <= 100; tick += 5) for (const target of [tick - 9, tick]) ram.seek(target);
  expect(ram.hash()).toBe(straight(rom, [], 100).hash());
});

test.each([(object) => object, Object.seal])(
  'in a large graph, a field that becomes read-only stays so: %#',
  (lock) => {
    const [copier, list] = [new Copier(), Array.from({ length: 300 }, () => lock({ x: 1, y: 2 }))];
    copier.save(list);
    Object.defineProperty(list[280], 'x', { writable: false });
    expect(Object.getOwnPropertyDescriptor(copier.restore(copier.save(list))[280], 'x').writable).toBe(false);
  },
);

test('the limit on objects holds when the new ones are reached before the old ones', () => {
  const objects = (count) => Array.from({ length: count }, () => ({}));
  const [copier, root] = [new Copier(), { young: [], old: objects(1_100_000) }];
  copier.save(root);
  root.young = objects(950_000);
  expect(() => copier.save(root)).toThrow('more than 2,000,000 objects');
}, 60_000);
