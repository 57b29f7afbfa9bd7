// Ways in which ordinary JavaScript keeps state out of sight.
import fc from 'fast-check';
import { RAM } from 'rcade';
import { expect, onTestFinished, test } from 'vitest';
import { Machine } from '../../../engine/core/machine.js';
import { load } from '../../../engine/loader/load.js';
import { Program } from '../../../engine/state/modules/program.js';
import { pngOf } from '../../support/art.js';
import { Folder } from '../../support/folder.js';
import { fuzz } from '../../support/fuzz.js';
import { freshRom, straightAndMoved } from '../../support/moved.js';
import { randomEdits } from '../../support/random-edits.js';
import { tmx } from '../../support/tiled.js';
import { cartridge, straightAndRestored } from '../../support/whole-program.js';

/** Returns what the straight run shows on its last tick. */
async function expectRestored(source) {
  const { straight, restored, echoes } = await straightAndRestored(source, 6);
  expect(restored).toEqual(straight);
  return echoes.at(-1);
}

async function expectSaved(source) {
  const { straight, moved } = await straightAndMoved(source, 7);
  expect(moved).toEqual(straight);
}

// In 6 ticks, up is tapped on 1 and 4, and down on 2.
// biome-ignore format: one case a line
test.for([
  ['listeners that were added while loading', [12, true], 'let n = 0; const bus = new EventTarget(); bus.addEventListener("x", (e) => e.target.seen = n += e.detail);', 'bus.dispatchEvent(new CustomEvent("x", { detail: 2 })); return [bus.seen, bus instanceof EventTarget];'],
  ['listeners that ticks add to a subclass', 3, 'class Hero extends EventTarget { #hp = 5; hit() { return --this.#hp; } } const hero = new Hero(); let hp;', 'hero.addEventListener("x", (e) => { hp = hero.hit(); e.stopImmediatePropagation(); }, { once: true }); if (a.up) hero.dispatchEvent(new Event("x")); return hp;'],
  ['a getter that redefines itself', 1, 'const o = { get v() { return Object.defineProperty(this, "v", { value: [now], configurable: true }).v; } }; let now;', 'now = ram.ticks; return now ? o.v[0] : 0;'],
  ['a getter that deletes itself', 1, 'const o = { get v() { delete this.v; return this.v = now; } }; let now;', 'now = ram.ticks; return now ? o.v : 0;'],
  ['an error, whose stack differs between hosts', 'no 6', 'const error = Object.assign(new Error("no"), { n: 0 }); error.stack = String(process.hrtime.bigint());', 'error.message = "no " + ++error.n; return error.message;'],
  ['a sealed object', [5, 5], 'const o = Object.seal({ n: 0 }), list = Object.seal([0]);', 'return [o.n++, list[0]++];'],
  ['a prototype with one method', 5, 'let n = 0; function A() {} A.prototype = { up() { return n++; } }; function B() {} B.prototype = Object.create(A.prototype);', 'return (g.b ??= new B()).up();'],
  ['the prototype of a class with no methods', 6, 'class A {}', 'A.prototype.n = (new A().n ?? 0) + 1; return new A().n;'],
  ['an object with a tag of its own', 5, 'class Bag { [Symbol.toStringTag] = "Bag"; n = 0; } const bag = new Bag();', 'return bag.n++;'],
  ['globals behind an optional chain or a string', 83, '', 'g.all = [globalThis?.Math.random(), globalThis["Math"].random(), globalThis?.crypto?.randomUUID()]; return globalThis?.Date.now();'],
])('%s: rolled back and saved', async ([, last, top, tick]) => {
  expect(await expectRestored(cartridge({ top, tick }))).toEqual(last);
  await expectSaved(cartridge({ top, tick }));
});

test.for(['Math', 'Array.prototype', 'globalThis'])('a variable behind a function on %s is rolled back', async (on) => {
  onTestFinished(() => void [Math, Array.prototype, globalThis].map((holder) => delete holder.nextId));
  const top = `let n = 0; Object.defineProperty(${on}, 'nextId', { value: () => n++, configurable: true, enumerable: ${on} === globalThis });`;
  expect(await expectRestored(cartridge({ top, tick: `return ${on}.nextId();` }))).toBe(5);
});

test('Object.assign adds to the real Math', async () => {
  onTestFinished(() => void delete Math.twice);
  const parts = { top: 'Object.assign(Math, { twice: (x) => 2 * x });', tick: 'return Math.twice(ram.ticks);' };
  expect(await expectRestored(cartridge(parts))).toBe(10);
});

test("an object that inherits from Math gets its own functions, and the host's stay", async () => {
  const { random } = Math;
  const top = 'const own = Object.create(Math); own.random = () => 4;';
  expect([await expectRestored(cartridge({ top, tick: 'return own.random();' })), Math.random]).toEqual([4, random]);
});

test('a module that is first required in a tick is rolled back and saved', async () => {
  const folder = new Folder({
    'lazy.cjs': "exports.make = () => new (require('./thing.cjs'))();",
    'thing.cjs': 'var made = Math.random(); module.exports = function Thing() { this.id = Math.floor(made++); };',
    'game.ts': cartridge({ top: "import { make } from './lazy.cjs';", tick: 'g.last = make();' }),
  });
  const fresh = async (options) => RAM.init((await load(folder.path('game.ts'))).rom, options);
  const ram = await fresh();
  for (const tick of [15, 12, 3]) ram.seek(tick);
  const moved = await fresh({ checkpoint: ram.checkpoint() });
  moved.tick();
  expect([ram.objects.last.id, moved.objects.last.id]).toEqual([2, 3]);
});

test('an object behind a WeakRef is rolled back', async () => {
  const parts = { top: 'export const o = { n: 0 }; const ref = new WeakRef(o);', tick: 'return ref.deref().n++;' };
  expect(await expectRestored(cartridge(parts))).toBe(5);
});

test.for([
  ['const ids = [1, 2].values();', 'ids.next();', 'modules["game.ts"].ids is an Array Iterator'],
  ['', 'Math.seed = 5;', 'A change to Math.seed cannot be used'],
  [
    '',
    'const real = Math.random; try { Math.random = () => 4; } finally { Math.random = real; }',
    'a game cannot replace Math.random',
  ],
  ['', 'Math.seed++;', 'A change to Math.seed cannot be used'],
])('%s %s is refused, except in a replay of format 2', async ([top, tick, message]) => {
  onTestFinished(() => void delete Math.seed);
  const rom = await freshRom(cartridge({ top, tick }));
  expect(() => Machine.start(rom).ram.tick()).toThrow(message);
  expect(() => Machine.start(rom, { format: 2 }).ram.tick()).not.toThrow();
});

test.for([
  ['rom.data.it', 'data: { it: new Map() },', 'ram.rom.data.it.set(1, 2);'],
  ['rom.data.it', 'data: { it: new Uint8Array(300_000), more: new Uint8Array(1) },', 'ram.rom.data.it[299_999] = 1;'],
  ['rom.data.it', 'data: { it: new (class { #n = 0; up() { this.#n++; } })() },', 'ram.rom.data.it.up();'],
  ['.pixels', '', 'ground.pixels[0] = 0;'],
])('a change to the constant %s stops the game: %s', async ([path, fields, change]) => {
  const source = cartridge({ top: "import ground from './ground.png';", fields, tick: `if (a.up) ${change}` });
  const folder = new Folder({ 'game.ts': source, 'ground.png': pngOf(2, 2, () => [255, 0, 0, 255]) });
  const ram = RAM.init((await load(folder.path('game.ts'))).rom);
  ram.input({ tick: 200, event: 'tap', value: 'up' });
  ram.seek(200);
  expect(() => ram.seek(400)).toThrow(`${path} has been changed`);
});

test("snapshots skip what a map's objects inherit, which a copy may override and the game may not change", async () => {
  const tick = `const [first] = ram.rom.data.map.objects, inherited = Object.getPrototypeOf(first);
    g.copy = Object.assign(Object.create(inherited), { rotation: 5 });
    if (a.up) inherited.rotation = 9;`;
  const game = cartridge({ top: "import map from './map.tmx';", fields: 'data: { map },', tick });
  const romWith = async (count) => {
    const objects = Array.from({ length: count }, (_, id) => `<object id="${id + 1}" x="${id}" y="0"/>`);
    const map = tmx(`<objectgroup name="things">${objects.join('')}</objectgroup>`);
    return (await load(new Folder({ 'game.ts': game, 'map.tmx': map }).path('game.ts'))).rom;
  };
  const [small, large] = [await romWith(1), await romWith(20)];
  expect(Program.of(large).residentCount).toBe(Program.of(small).residentCount);
  const ram = RAM.init(large);
  ram.input({ tick: 100, event: 'tap', value: 'up' });
  ram.seek(100);
  expect(ram.objects.copy.rotation).toBe(5);
  expect(() => ram.seek(200)).toThrow('rom.data.map.objects[0].<prototype> has been changed');
});

test('objects of every kind that are edited at random are rolled back and saved', () =>
  fuzz(
    fc.asyncProperty(fc.noShrink(fc.nat()), async (seed) => {
      await expectRestored(randomEdits(seed));
      await expectSaved(randomEdits(seed));
    }),
    12,
  ));
