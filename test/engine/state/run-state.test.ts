import { RAM, render } from 'rcade';
import { describe, expect, test } from 'vitest';
import { Machine } from '../../../engine/core/machine.js';
import { instantiate } from '../../../engine/loader/load.js';
import { machineFor } from '../../../engine/replay/start.js';
import { loadRecipe } from '../../support/recipes.js';
import { cartridge, straightAndRestored } from '../../support/whole-program.js';

const romFrom = async (parts) => (await instantiate((await loadRecipe(cartridge(parts))).bundle)).rom;

// In 30 ticks, up is tapped 10 times.
describe('a restore on every tick, beside another RAM, changes nothing in', () => {
  // biome-ignore format: one case a line
  test.each([
    ['a top-level variable', 10, { top: 'let score = 0;', tick: 'if (a.up) score++; return score;' }],
    ['a counter that a closure reads', 435, { top: 'let id = 0; function match() { let score = 0; return { update() { score += id++; }, score: () => score }; }', startup: 'return { mode: match() };', tick: 'g.mode.update(); return g.mode.score();' }],
    ['the identity of an entry of a table', 10, { top: 'const KINDS = { bat: { hp: 1 } };', startup: 'return [];', tick: 'if (a.up) g.push({ kind: KINDS.bat }); return g.filter((e) => e.kind === KINDS.bat).length;' }],
    ['a module and the RAM that point at each other', [10, true], { top: 'let hero; const all = [];', startup: 'all.push(hero = { x: 0, all }); return { hero };', tick: 'if (a.up) hero.x++; return [g.hero.x, g.hero.all[0] === hero];' }],
    ['a closure that was made at load', 10, { top: 'const counter = (n) => () => ++n; const next = counter(0);', startup: 'return { next };', tick: 'if (a.up) g.n = g.next(); return g.n;' }],
    ['static fields', [10, 10, 10], { top: 'class A { static n = 0; static #m = 0; static up() { A.n++; this.#m++; f.n = (f.n ?? 0) + 1; } static m() { return A.#m; } } function f() {}', tick: 'if (a.up) A.up(); return [A.n, A.m(), f.n];' }],
    ['a prototype of a class', [10, 10], { top: 'class A { m() { return 0; } } const x = new A();', tick: 'if (a.up) { const n = x.m() + 1; A.prototype.m = () => n; A.prototype.k = n; } return [x.m(), x.k];' }],
    ['an object that is only a prototype', 11, { startup: 'return { e: Object.create({ speed: 1 }) };', tick: 'if (a.up) Object.getPrototypeOf(g.e).speed++; return g.e.speed;' }],
    ['the keys of a table, and their order', 'b,a', { top: 'const t = { a: 1, b: 2 };', tick: 'if (a.up || a.down) { const [k] = Object.keys(t); delete t[k]; t[k] = 1; } return Object.keys(t).join();' }],
    ['collections of a module', [10, 10, 10, 10], { top: 'const m = new Map(), s = new Set(), small = new Uint8Array(3), large = new Float64Array(5000);', tick: 'if (a.up) { m.set(m.size, {}); s.add({}); small[2]++; large[4000]++; } return [m.size, s.size, small[2], large[4000]];' }],
    ['an array with holes', 10, { top: 'const sparse = [];', tick: 'if (a.up) sparse[sparse.length + 1] = 1; return Object.keys(sparse).length;' }],
    ['the variables of a wrapped library', 10, { top: 'const lib = ((factory) => factory())(function () { let n = 0; function bump() { return ++n; } return class { up() { return bump(); } }; });', tick: 'if (a.up) g.n = new lib().up(); return g.n;' }],
    ['a generator that was made at load', 10, { top: 'function* count() { for (let n = 1; ; n++) yield n; } const ids = count();', tick: 'if (a.up) g.n = ids.next().value; return g.n;' }],
    ["a loop over a module's Map", 29, { top: 'const m = new Map([[0, 0]]); function* run() { for (const [k] of m) { m.set(k + 1, 0); yield k; } }', startup: 'return { it: run() };', tick: 'return g.it.next().value;' }],
    ['the RAM in a variable', 29, { top: 'let game;', startup: 'game = ram; return { ram, rng: ram.rng };', tick: 'g.rng.next(); return game === g.ram && game.ticks;' }],
    ['a stored player and its buttons', [10, 10], { startup: 'return { player: ram.players[0], held: ram.held, x: 0, y: 0 };', tick: 'if (g.player.held.up) g.x++; if (g.held.up) g.y++; return [g.x, g.y];' }],
    ['the input of the last tick', 10, { startup: 'return { last: {}, n: 0 };', tick: 'if (g.last.up && !ram.held.up) g.n++; g.last = ram.held; g.rest = [a, ram.any, ram.sticks]; return g.n;' }],
    ['a WeakMap and a WeakSet', [10, true, 10], { top: 'const first = {}, hp = new WeakMap([[first, 0]]);', startup: 'const e = {}; hp.set(e, { n: 0 }); return { e, seen: new WeakSet([e]) };', tick: 'hp.set({}, 1); if (a.up) { hp.get(g.e).n++; hp.set(first, hp.get(first) + 1); } return [hp.get(g.e).n, g.seen.has(g.e), hp.get(first)];' }],
    ['a Proxy', [20, 10], { top: 'const atLoad = new Proxy({ n: 0 }, {});', startup: 'return { p: new Proxy({ n: 0 }, { get: (t, k) => (k === "twice" ? 2 * t.n : t[k]) }) };', tick: 'if (a.up) { g.p.n++; atLoad.n++; } return [g.p.twice, atLoad.n];' }],
    ['a Date and a RegExp', [10, 10, 10], { top: 'const atLoad = /a/g;', startup: 'return { d: new Date(0), r: /a/y };', tick: 'if (a.up) { g.d.setTime(+g.d + 1); for (const r of [g.r, atLoad]) r.test("a".repeat(999)); } return [+g.d, g.r.lastIndex, atLoad.lastIndex];' }],
    ['getters and setters of an object', [20, 'a,x,b,y'], { startup: 'let n = 0; const o = { a: 1, get x() { return n; }, b: 2, set x(v) { n = v; } }; return { o: Object.defineProperty(o, "y", { get: () => 2 * n, enumerable: true }) };', tick: 'if (a.up) g.o.x++; return [g.o.y, Object.keys(g.o).join()];' }],
    ['a field that is redefined in a large world', 10, { startup: 'return Array.from({ length: 400 }, () => ({ x: 0 }));', tick: 'if (a.up) { const x = g[300].x + 1; Object.defineProperty(g[300], "x", { get: () => x }); } return g[300].x;' }],
    ['a getter that is defined in the old way', 10, { startup: 'return Array.from({ length: 400 }, () => ({ x: 0 }));', tick: 'if (a.up) { const x = g[300].x + 1; g[300].__defineGetter__("x", () => x); } return g[300].x;' }],
    ['a decorated member', 30, { top: 'const logged = (f, _) => f; class Gun { #shots = 0; @logged fire() { return ++this.#shots; } }', startup: 'return { gun: new Gun() };', tick: 'return g.gun.fire();' }],
    ['named fields of a long typed array', [128, 10], { startup: 'const grid = new Uint8Array(128 * 128); grid.width = 128; return { grid };', tick: 'if (a.up) g.grid.hits = (g.grid.hits ?? 0) + 1; return [g.grid.width, g.grid.hits];' }],
    ['a sealed array with no elements', 30, { startup: 'return { list: Object.seal([]) };', tick: 'return ++g.list.length;' }],
    ['objects of the host that a module holds', [true, 'a'], { top: 'const memory = new WebAssembly.Memory({ initial: 1 }), bytes = new Uint8Array(memory.buffer); let late;', tick: 'late ??= { clock: performance, url: new URL("a:b"), format: new Intl.Collator("en") }; return [bytes.buffer === memory.buffer, late.url.protocol[0]];' }],
    ['timers', [8, 48], { top: 'let [late, beats] = [0, 0];', startup: 'setInterval(() => beats++, 10); clearTimeout(setTimeout(() => late = 99, 5));', tick: 'if (a.up) setTimeout((by) => late += by, 100, 1); return [late, beats];' }],
    ['random values and clocks', [483, 36, true], { top: 'const atLoad = [Math.random(), Date.now(), crypto.randomUUID()];', tick: 'g.x = [atLoad, Math.random(), crypto.getRandomValues(new Uint8Array(2))]; return [Date.now(), crypto.randomUUID().length, atLoad[1] === 0];' }],
  ])('%s', async (_, last, parts) => {
    const { straight, restored, echoes } = await straightAndRestored(cartridge(parts));
    expect(restored).toEqual(straight);
    expect(echoes.at(-1)).toEqual(last);
  });
});

test('a run that starts again gets the modules as loading left them, but ram.restart resets nothing', async () => {
  const rom = await romFrom({ top: 'let starts = 0;', startup: 'starts++;', tick: 'ram.restart(); return 0;' });
  const { ram, world } = Machine.start(rom, { history: false });
  for (const tick of [5, 2]) ram.seek(tick);
  expect([ram.objects, world.inspect().modules]).toEqual([{}, { 'game.ts': { starts: 3 } }]);
});

test('what only draw uses is not rolled back', async () => {
  const fields = 'draw() { globalThis.framesDrawn = ++frames; },';
  const ram = RAM.init(await romFrom({ top: 'let frames = 0;', tick: '', fields }));
  for (const tick of [20, 0, 10]) {
    ram.seek(tick);
    render.ram(ram);
  }
  expect(globalThis.framesDrawn).toBe(3);
});

test("what ticks keep in a module counts towards a snapshot's size", async () => {
  const rom = await romFrom({ top: 'const log = [];', tick: 'for (let n = 0; n < 10_000; n++) log.push(n);' });
  const { ram, world } = Machine.start(rom);
  ram.tick();
  expect(world.save().parts[0].bytes).toBeGreaterThan(80_000);
});

test.each([
  ['(async () => {})();', 'an async function cannot be used in startup or custom.*Use setTimeout'],
  ['Promise.resolve();', 'Promise cannot be used'],
  ['ready.then(() => {});', 'Promise cannot be used'],
  ['fetch("data:,");', 'fetch cannot be used.*Import the data'],
  ['try { globalThis.localStorage.getItem("a"); } catch {}', 'localStorage cannot be used.*Use ram.saveData'],
  ['tick.prototype = {};', 'An assignment to tick.prototype cannot be used'],
  ['Array.prototype.last = 1;', 'A change to Array.prototype cannot be used'],
  ['it = new Set([1]).values();', 'modules\\["game.ts"\\].it is a Set Iterator'],
])('%s fails the tick', async (tick, message) => {
  const { ram, world } = Machine.start(await romFrom({ top: 'const ready = Promise.resolve(); let it;', tick }));
  expect(() => [ram.tick(), world.save()]).toThrow(new RegExp(message));
});

test("freezing a module's object after changing it is refused by its name", async () => {
  const ram = RAM.init(await romFrom({ top: 'const o = { n: 0 };', tick: 'if (!o.n) { o.n++; Object.freeze(o); }' }));
  ram.seek(3);
  expect(() => ram.seek(0)).toThrow('modules["game.ts"].o was made while its module loaded, and was later frozen');
});

test.each(['', 'await 0;'])('a run of format 2 has the clock of the host at load and in ticks: %s', async (wait) => {
  let rom = await romFrom({ top: `${wait} const loadedAt = Date.now();`, tick: 'return [loadedAt, Date.now()];' });
  // Each run starts from the ROM of the last, as when a savestate is loaded during a session.
  for (const format of [3, 2, 3, 2]) {
    const { ram } = machineFor(rom, { format, seed: '0', settings: {}, rows: [] });
    ram.tick();
    expect(JSON.parse(ram.echo).map((time) => time > 1e12)).toEqual([format === 2, format === 2]);
    rom = ram.rom;
  }
});
