import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Copier } from '../../../engine/state/copy/copier.js';
import { hiddenContentsOf } from '../../../engine/state/runtime/contents.js';
import { runAsGame } from '../../../engine/state/runtime/running.js';
import { fuzz } from '../../support/fuzz.js';
import { randomExpressions } from '../../support/random-expression.js';
import { randomProgram } from '../../support/random-program.js';
import { loadCompiled, loadPlain, runRestored, runStraight } from './programs.js';

/** A program whose `body` makes `step`, with `top` at its top level. */
const program = (body, top = '') => `${top}\nfunction start(log) { ${body}\n return (tick) => log.push(step(tick)); }`;
const script = (body, top = '') =>
  program(`const it = (function* () { ${body} })(); const step = (tick) => it.next(tick);`, top);

test('a random program that is restored on random ticks matches its uncompiled straight run', () => {
  const property = fc.property(fc.noShrink(fc.nat()), fc.nat(), (seed, restores) => {
    const source = randomProgram(seed);
    expect(runRestored(source, 24, (tick) => ((restores >> tick) & 1) === 1)).toEqual(runStraight(source, 24));
  });
  fuzz(property, 25);
});

test('a generator that is restored at every yield of a random expression matches its uncompiled straight run', () => {
  const property = fc.property(fc.noShrink(fc.nat()), (seed) => {
    const source = randomExpressions(seed);
    expect(runRestored(source, 24), source).toEqual(runStraight(source, 24));
  });
  fuzz(property, 60);
});

describe('a restore on every tick changes nothing in', () => {
  test.each(
    Object.entries({
      'closures that share a variable': program(
        'let n = 0; const up = () => n++, read = () => n; const step = () => [up(), read()];',
      ),
      'functions that call each other': program(
        'let n = 0; function even(k) { return k ? odd(k - 1) : n++; } function odd(k) { return even(k); } const step = even;',
      ),
      'a closure for each turn of a loop': program(
        'const all = []; for (let i = 0; i < 3; i++) all.push(() => i += 10, () => i); const step = () => all.map((f) => f());',
      ),
      'a function in the key of a field': program(
        'const step = () => Object.values(new A());',
        'class A { [[() => 1][0]()] = 2; }',
      ),
      'a changed parameter': program('const make = (n, { by }) => () => n += by; const step = make(1, { by: 2 });'),
      'a closure with a property': program('const step = () => step.calls++; step.calls = 0;'),
      'the identity of a closure': program('const f = () => 1, set = new Set([f]); const step = () => set.has(f);'),
      'top-level functions and classes': program(
        'const kinds = [Bat, idle, Math.abs, Bat.prototype.fly]; const step = () => [kinds[0] === Bat, kinds[1] === idle, new kinds[0]().fly()];',
        'class Bat { fly() { return 1; } } function idle() {}',
      ),
      'the names of functions': program(
        'const a = () => {}, key = "k"; let b; b = function () {}; function c() {} const o = { d() {}, [key]: () => {}, *e() {}, f: function g() {} }; const step = () => [a, b, c, ...Object.values(o)].map((f) => f.name);',
      ),
      'arrow fields and bound methods': program(
        'const c = new C(), { up } = c, add = c.add?.bind(c, 5), hit = c.hit(); const step = () => [up(), add(), hit(), c.n];',
        'class C { n = 0; up = () => this.n++; add(k) { return this.n += k; } #hit() { return this.n--; } hit() { return this.#hit.bind(this); } }',
      ),
      'private members of a class and its bases': program(
        'const c = new C({ size: 2 }); const step = () => [c.up(), c.grow(), c.size, Object.keys(c), made];',
        `let made = 0;
      class A extends Map { #n = ++made; seen = 1; up() { this.set(this.#n, 1); return this.#n++; } }
      class B extends A { constructor() { super(); made++; } }
      class C extends B { #n; constructor({ size }, extra = made++) { super(); this.#n = [size]; delete this.seen; } grow() { return this.#n.push(0); } }`,
      ),
      'super in an arrow function and a generator': program(
        'const b = new B(), it = b.run(); const step = () => [b.later(), it.next()];',
        'class A { n = 0; up() { return this.n++; } *run() { yield 1; yield 2; } } class B extends A { later = () => super.up(); *run() { yield* super.run(); yield super.up(yield); } }',
      ),
      "a library's own variables": program(
        'const f = library.make(); const step = () => f();',
        'const library = (function (factory) { return factory(); })(function () { const table = {}; return { table, make() { let n = 0; return () => [n++, table === library.table]; } }; });',
      ),
      'an instance of a local class that captures only constants': program(
        'const by = 2, table = { one: 1 }; class L { #n = 0; up() { return this.#n += by * table.one; } } const l = new L(); const step = () => l.up();',
      ),
      'an error that a generator has caught or is passing on': script(
        'try { try { null.x; } finally { yield 1; } } catch (error) { yield 2; yield error.message; }',
      ),
      'symbol keys': program('const o = { [KEY]: 0 }; const step = () => o[KEY]++;', 'const KEY = Symbol();'),
      'a yield in the middle of an expression': script(
        // biome-ignore lint/suspicious/noTemplateCurlyInString: this is the source of a program
        'let n = 1; n += yield n++; yield [n++, `${n}${yield}`, { n, m: yield }, Math.max(n, yield)];',
      ),
      'a method whose arguments each yield': script(
        'let n = 1; const all = []; all.push(n++ + (yield), yield); yield all;',
      ),
      'a loop over a Map that changes': script(
        'const map = new Map([[1, 1], [2, 2], [3, 3]]); for (const [key] of map) { map.delete(key); yield key; if (key < 4) map.set(key + 2, 0); }',
      ),
      'loops over other things': script(
        'for (const c of "a😀") yield c; for (const k in { p: 1, q: 2 }) yield k; for (const e of [5, 6].entries()) yield e; yield* new Set([7, 8]).values();',
      ),
      'a loop over a class that hands on a built-in iterator': script(
        'for (const x of new Bag()) yield x; yield* new Box();',
        'class Bag { items = new Set([1, 2, 3]); [Symbol.iterator]() { return this.items.values(); } } class Box { items = [4, 5]; [Symbol.iterator]() { return this.items[Symbol.iterator](); } }',
      ),
      'a yield in the test of a loop': script('do yield 1; while ((yield 2) < 5); for (; yield 3; yield 4) yield 5;'),
      'a finally block that yields': script(
        'for (const how of [0, 1, 2, 3]) try { try { if (how === 1) continue; if (how === 2) throw 7; if (how === 3) return 8; } finally { yield how; } yield "on"; } catch (error) { yield error; }',
      ),
      'a loop that closes its generator': script(
        'function* inner() { try { yield 1; yield 2; } finally { log.push("closed"); } } for (const x of inner()) { yield x; break; } yield 3;',
      ),
      'code without semicolons': program('let n\nconst f = () => {}\n[n] = [1]\nconst step = () => [f(), n++]\n'),
    }),
  )('%s', (_, source) => {
    expect(runRestored(source, 12)).toEqual(runStraight(source, 12));
  });
});

describe('the step keeps the meaning of', () => {
  test.each(
    Object.entries({
      'a variable that is used too early':
        'const f = () => x; try { f(); } catch (error) { return [error.name, error.message, [f].length]; } let x;',
      'an assignment to a constant': 'const x = 1; try { [() => x++][0](); } catch (error) { return error.name; }',
      'this in a call of a shared variable': 'let f = function () { return this; }; [() => { f = 0; }]; return f();',
      'a closure among the parameters': 'return ((a, f = () => a) => { a = 2; return f(); })(1);',
      eval: 'let n = 1; const f = [() => eval("n++")][0]; f(); return n;',
      'a class that is made twice':
        'const make = () => new (class { #n = 1; get() { return () => this.#n; } })(); return [make().get()(), make().get()()];',
      'a generator function':
        'const g = [function* g(a, b) {}][0]; return [g.constructor.name, g.length, String(g()), Object.keys(g())];',
      'powers and Math':
        'const o = { n: 2 }, M = Math; o.n **= 3; o["n"] **= 2; return [o.n, 2n ** 3n, "3" ** 2, M.sin === Math.sin, M.sin(1), M.PI, new Date(0) instanceof Date];',
    }),
  )('%s', (_, body) => {
    const source = `function start() { ${body} }`;
    expect(runAsGame(undefined, loadCompiled(source))).toEqual(loadPlain(source)());
  });
});

const made = (source) => runAsGame(undefined, loadCompiled(source));

test.each([
  [
    'function start() {\n return { f: () => arguments }; }',
    /objects\.f is a function .* game\.js:2, and uses the arguments/,
  ],
  ['function start() {\n return { C: class {} }; }', /objects\.C is a class that was made at game\.js:2/],
  [
    'function start() {\n function F() {} new F(); return { F }; }',
    /objects\.F is a class that was made at game\.js:2/,
  ],
  [
    'function start() {\n function F() {} F.prototype.x = 1; return { F }; }',
    /objects\.F is a class that was made at game\.js:2/,
  ],
  [
    'function start() { let n = 0;\n return { c: new (class { up() { n++; } })() }; }',
    /objects\.c is an instance .* game\.js:2 .* variable "n"/,
  ],
  [
    'function* g() { const [a = yield] = []; }\nfunction start() { return { it: g() }; }',
    /objects\.it .* game\.js:1 has a yield in a destructuring pattern/,
  ],
  [
    'const counter = (n) =>\n () => n++; const next = counter(0); function start() { return { next }; }',
    /objects\.next .* game\.js:2 outside the game and its loading.* "n"/,
  ],
  [
    'function start() { const s = { n: 0 };\n class L { up() { s.n++; } } return { s, l: new L() }; }',
    /objects\.l inherits a method .* game\.js:2 .* "s"/,
  ],
  [
    'function start() { return { f: new Function("") }; }',
    /objects\.f is a function that rcade did not compile.*rcade\/vite/,
  ],
])('what cannot be restored is refused by its path: %s', (source, message) => {
  const objects = made(source);
  expect(() => new Copier().save(objects)).toThrow(message);
});

test('a closure, a generator and a private member show what they hold', () => {
  const { f, it, c } = made(`class C { #hp = 3; }
    function start() { let n = 1; const it = (function* (to) { for (const x of [to]) yield n++; })(5); it.next(); return { f: () => n, it, c: new C() }; }`);
  expect([f, it, c].map((holder) => Object.fromEntries(hiddenContentsOf(holder)))).toEqual([
    { n: 2 },
    { to: 5, x: 5, n: 2 },
    { '#hp': 3 },
  ]);
});

test('the stand-ins follow an alias of the global object, and leave other members of the same names alone', () => {
  const start = loadCompiled(`const heap = [globalThis], root = globalThis, none = undefined;
    const report = { Date() { return this.performance; }, performance: 7 };
    function* later() { return (yield).Math.random(); }
    function start() {
      const clock = heap[0].performance, paused = later();
      paused.next();
      const others = [report.Date(), report.Date\`\`, none?.a.performance.now()];
      return [clock.now(), +new root.Date(), root.Math.random(), paused.next(root).value, ...others];
    }`);
  expect(runAsGame({ random: () => 0.25, now: () => 16.5 }, start)).toEqual([16.5, 16, 0.25, 0.25, 7, 7, undefined]);
});

test('aliases of Math, Date and performance that a module takes as it loads follow the game', () => {
  const start =
    loadCompiled(`var random = Math.random, { now } = Date, M = globalThis.Math, clock = performance, pow = Math['pow'];
    function start() { return [random(), M.random(), now(), +new Date(), clock.now(), pow(1.1, 0.3) === 1.1 ** 0.3]; }`);
  expect(runAsGame({ random: () => 0.25, now: () => 16.5 }, start)).toEqual([0.25, 0.25, 16, 16, 16.5, true]);
  const [first, second, time] = runAsGame(undefined, start);
  expect(first).not.toBe(second);
  expect(time).toBeGreaterThan(1e12);
});
