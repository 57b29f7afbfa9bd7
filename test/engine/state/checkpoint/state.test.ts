import { expect, test } from 'vitest';
import { straightAndMoved } from '../../../support/moved.js';
import { cartridge } from '../../../support/whole-program.js';

const CASES = {
  'every kind of primitive': {
    startup: `return { list: [-0, NaN, 1 / 0, -1 / 0, 0.1, 2n ** 70n, -5n, '\\ud800 é', undefined, null, , , true], n: 0 };`,
    tick: 'g.n++; return [g.list.map(String), Object.is(g.list[0], -0), 10 in g.list];',
  },
  'collections, dates, patterns and errors': {
    top: 'class Bag extends Map { size2 = 1; } class Row extends Array {}',
    startup: `const key = {}; return { key, bag: new Bag([[key, new Set([1, key])]]), row: Row.of(1), at: new Date(5), re: /a/g, error: Object.assign(new RangeError('x'), { stack: '' }), bare: Object.create(null) };`,
    tick: `g.bag.get(g.key).add(ram.ticks); g.row.push(g.re.test('aaaa')); g.bare['k' + ram.ticks] = +g.at; return [g.row, g.bag instanceof Bag, g.error.message];`,
  },
  'views that share a buffer': {
    top: 'const grid = new Float32Array(9);',
    startup:
      'const buffer = new ArrayBuffer(16); return { a: new Uint8Array(buffer), b: new DataView(buffer, 4), grid };',
    tick: 'g.a[4 + (ram.ticks % 4)]++; g.grid[ram.ticks % 5] += 0.1; return [g.b.getInt32(0), [...grid]];',
  },
  'closures that share a variable': {
    top: 'function counter(step) { let n = 0; function add() { return (n += step); } return [add, () => n, add.bind(null)]; } const early = counter(3);',
    startup: 'return { late: counter(2) };',
    tick: 'g.late[0](); g.late[2](); early[0](); return [g.late[1](), early[1]()];',
  },
  'a library that is one large function': {
    top: 'const lib = (function wrap(f) { return f(); })(function () { let ids = 0; const max = Math.max; return { make: () => { const own = ids++; return () => max(own, ids++); } }; });',
    startup: 'return { all: [] };',
    tick: 'g.all.push(lib.make()); return g.all.map((f) => f());',
  },
  'private members, accessors and frozen objects': {
    top: 'class A { #n = 1; static #made = 0; hit = () => this.#n++ + A.#made++; } class B extends A { #n = []; note() { return this.#n.push(this.hit()); } }',
    startup:
      'let x = 0; return { b: new B(), o: { get x() { return x; }, set x(v) { x = v; } }, f: Object.freeze({ a: Object.seal([1]) }) };',
    tick: 'g.o.x += g.b.note(); return [g.o.x, Object.isFrozen(g.f), Object.isSealed(g.f.a)];',
  },
  'a private method as a value': {
    top: 'class A { n = 0; hit = this.#hit.bind(this); #hit() { return ++this.n; } static #twice(x) { return 2 * x; } static get twice() { return A.#twice; } }',
    startup: 'return { a: new A(), twice: A.twice };',
    tick: 'return g.twice(g.a.hit());',
  },
  'tasks, waits and timers': {
    top: `import { ease, Tasks, tween, until, wait } from 'rcade';
      function* scene(g) { for (const [i, s] of new Map([[1, 2], [3, 4]])) { yield* tween(g.at, { x: s }, 3, ease.inQuad); try { yield* wait(i); continue; } finally { g.log.push(i, yield); } } yield* until(() => g.log.length > 9); }`,
    startup: `const g = { tasks: new Tasks(), at: { x: 0 }, log: [] }; g.tasks.start(scene(g)); g.tasks.every(4, () => g.log.push('t')); setInterval(() => g.at.y = Math.random(), 40); return g;`,
    tick: 'g.tasks.step(); return [g.at, g.log];',
  },
  'module variables, tables and generators': {
    top: `const KINDS = { bat: { hp: 2 }, rat: { hp: 1 } }, seen = new Map([['a', 1], ['b', 2]]), list = [KINDS.bat]; let kind = KINDS.bat, score = 0;
      const ids = (function* () { for (let i = 0; ; i++) for (const key of seen.keys()) yield key + i; })();`,
    tick: `if (a.up) { kind = KINDS.rat; list.unshift(kind); seen.set('a', score++); KINDS.bat.hp++; } if (a.down) { const { bat } = KINDS; delete KINDS.bat; KINDS.bat = bat; } return [KINDS, list, kind === KINDS.rat, [...seen], ids.next().value];`,
  },
  'symbols, weak maps, proxies and data as a prototype': {
    top: `const KEY = Symbol('key'), extra = new WeakMap([[Object.freeze({}), 1]]);`,
    startup: `const base = { hp: 1 }, own = Symbol('own'); return { base, own, o: { [KEY]: 1, [own]: 2, [Symbol.for('x')]: 3, __proto__: base }, p: new Proxy(base, { get: (t, k) => t[k] * 2 }) };`,
    tick: `g.base.hp++; extra.set(g.o, (extra.get(g.o) ?? 0) + 1); return [g.o[KEY]++, g.o[g.own]++, g.o[Symbol.for('x')], g.o.hp, g.p.hp, extra.get(g.o)];`,
  },
  "the engine's objects and the built-in functions": {
    top: `import { box, math, render } from 'rcade';`,
    fields: 'data: { levels: [{ n: 1 }, { n: 2 }] }, settings: { speed: 1 }, saveData: { best: 0 },',
    startup:
      'return { ram, rng: ram.rng, held: ram.held, save: ram.saveData, kept: [], fns: [Math.sin, Math.abs, math.cos, Number], level: ram.rom.data.levels[1], box };',
    tick: 'g.save.best++; g.kept.push(ram.settings, ram.pointer, ram.sticks.left, ram.volume, render.fonts.tiny); return [g.ram.ticks, g.rng.next(), g.held.up, ram.saveData, g.fns.map((f) => f(2)), g.level === ram.rom.data.levels[1]];',
  },
};

test.each(Object.keys(CASES))('%s: a run that moves to new modules matches its straight run', async (name) => {
  const { straight, moved } = await straightAndMoved(cartridge(CASES[name]));
  expect(moved).toEqual(straight);
});
