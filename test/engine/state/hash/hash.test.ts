import { RAM } from 'rcade';
import { expect, test } from 'vitest';
import { ramHolding, romOf, straight } from '../../../support/games.js';

const hashOf = (value) => ramHolding(() => ({ value })).hash();
const shared = {};

test('states that differ in any way have different hashes', () => {
  const buffer = new ArrayBuffer(2);
  // biome-ignore format: near misses stand side by side
  const values = [
    0, -0, 1, '1', 1n, true, false, null, undefined, '', Number.NaN, [], {}, new Map(), new Set(), [undefined], new Array(1),
    { a: 1, b: 2 }, { b: 2, a: 1 }, { ab: 1 }, [shared, shared], [{}, {}], [[1], 2], [1, [2]], ['ab', ''], ['a', 'b'],
    [1, -1], [-1, 1], [1, 1], [-1, -1], new Set([1, 2]), new Set([2, 1]), new Map([[1, 2]]),
    Uint8Array.of(1), Int8Array.of(1), Uint8Array.of(2), Uint8Array.of(1, 0), Float64Array.of(0), Float64Array.of(-0),
    [new Uint8Array(buffer), new Uint8Array(buffer)], [new Uint8Array(2), new Uint8Array(2)],
  ];
  expect(new Set(values.map(hashOf)).size).toBe(values.length);
});

test('every NaN is alike, in a field and in a typed array', () => {
  const [odd, oddSingle] = [
    new Float64Array(BigUint64Array.of(0xfff8000000000123n).buffer),
    new Float32Array(Uint32Array.of(0xffc00123).buffer),
  ];
  expect(hashOf([odd[0], odd, oddSingle])).toBe(
    hashOf([Number.NaN, Float64Array.of(Number.NaN), Float32Array.of(Number.NaN)]),
  );
});

test('class names are left out, and constants count by content', () => {
  class Ship {
    x = 1;
  }
  class M {
    x = 1;
  }
  const withConstant = (data) => ramHolding(() => ({ value: data }), { data }).hash();
  expect(new Set([hashOf(new Ship()), hashOf(new M()), withConstant({ x: 1 })]).size).toBe(1);
  expect(withConstant({ x: 2 })).not.toBe(withConstant({ x: 1 }));
});

test('the hash covers the RNG, the ticks, the end and every seat', () => {
  const rom = romOf({ players: 2 });
  const after = (row) => straight(rom, [{ tick: 0, ...row }], 2).hash();
  const hashes = [
    straight(rom, [], 2).hash(),
    straight(rom, [], 3).hash(),
    straight(rom, [], 2, { seed: 'other' }).hash(),
    straight(romOf({ players: 2, custom: (ram) => ram.ticks === 1 && ram.end() }), [], 2).hash(),
    after({ event: 'press', value: 'up' }),
    after({ event: 'press', value: 'up', player: 2 }),
    after({ event: 'tap', value: 'up' }),
    after({ event: 'join', player: 2 }),
    after({ event: 'point', value: '1 1' }),
  ];
  expect(new Set(hashes).size).toBe(hashes.length);
});

test('rebinding keys, or binding a new action, does not change it', () => {
  const rows = [
    { tick: 0, event: 'press', value: 'up' },
    { tick: 0, event: 'press', value: 'down' },
  ];
  expect(straight(romOf({ keybinds: { x: 'new', k: 'down', i: 'up' } }), rows, 2).hash()).toBe(
    straight(romOf(), rows, 2).hash(),
  );
});

/** The hash as docs/spec/hash.md words it, for numbers, strings, booleans, arrays and plain objects. */
function byTheBook(ram) {
  const digestOf = (words) =>
    words.reduce(
      ([a, b], word) => {
        const x = Math.imul(a ^ word, 0x9e3779b1);
        const y = Math.imul(b + (x ^ (x >>> 15)), 0x85ebca77);
        return [x ^ (x >>> 15), y ^ (y >>> 13)];
      },
      [0x243f6a88, 0x13198a2e],
    );
  const text = (string) => [string.length, ...string.split('').map((unit) => unit.charCodeAt(0))];
  const graph = (root) => {
    const objects = [];
    const value = (it) => {
      if (typeof it === 'number') return [4, ...new Int32Array(Float64Array.of(it).buffer).reverse()];
      if (typeof it !== 'object') return typeof it === 'string' ? [5, ...text(it)] : [it ? 3 : 2];
      return [10, objects.includes(it) ? objects.indexOf(it) : objects.push(it) - 1];
    };
    const words = value(root);
    for (const object of objects) {
      const [keys, items] = Array.isArray(object) ? [[], object] : [Object.keys(object), []];
      words.push(Array.isArray(object) ? 12 : 11, ...digestOf(keys.flatMap(text)));
      words.push(...keys.flatMap((key) => value(object[key])), items.length, ...items.flatMap(value));
    }
    return words;
  };
  const { s0, s1, s2, c } = ram.rng.state;
  const seat = {
    present: true,
    down: [],
    actions: [],
    held: [],
    released: [],
    typed: '',
    pointer: { x: 0, y: 0, inside: false },
  };
  const words = [...graph({ ticks: 0, ended: false, rng: [s0, s1, s2, c], seats: [seat] }), ...graph(ram.objects)];
  for (let round = 0; round < 2; round++) words.push(digestOf(words)[1]);
  return `h${digestOf(words)
    .map((half) => (half >>> 0).toString(16).padStart(8, '0'))
    .join('')}`;
}

test('the hash follows its written definition', () => {
  const ram = RAM.init(romOf({ startup: () => ({ name: 'é', list: [1.5, shared, true, shared] }) }), { seed: 'x' });
  expect(ram.hash()).toBe(byTheBook(ram));
});

test('the values that stored replays depend on are pinned', () => {
  const kinds = [
    new Map([[1n, Symbol('s')]]),
    new Set([null, undefined]),
    new Array(1),
    Float32Array.of(Number.NaN),
    Uint8Array.of(1, 2, 3, 4, 5),
  ];
  expect([ramHolding(() => ({})).hash(), ramHolding(() => ({ x: 1 })).hash(), hashOf(kinds)]).toMatchInlineSnapshot(`
    [
      "h9efed327233019d0",
      "h695f0e6511d8055c",
      "h7c30bf78b3e75683",
    ]
  `);
});
