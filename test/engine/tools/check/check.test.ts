import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { bundledGames } from '../../../../engine/loader/find.js';
import { load } from '../../../../engine/loader/load.js';
import { check } from '../../../../engine/tools/check/check.js';
import { randomReplay } from '../../../../engine/tools/check/random-replay.js';
import { Folder, ROOT } from '../../../support/folder.js';
import { walkerSource } from '../../../support/games.js';

/** Checks a cartridge in this process, with its folder as the working one. */
async function checked(source, { files, ticks = 20, ...options } = {}) {
  const folder = new Folder({ 'game.ts': walkerSource(source), ...files });
  if (!folder.has('node_modules')) symlinkSync(join(ROOT, 'node_modules'), folder.path('node_modules'), 'junction');
  const before = process.cwd();
  process.chdir(folder.root);
  vi.stubEnv('RCADE_DATA', folder.env.RCADE_DATA);
  onTestFinished(() => vi.unstubAllEnvs());
  try {
    const cartridge = await load(folder.path('game.ts'));
    const result = await check(cartridge, [randomReplay(cartridge.rom, '0', ticks)], options);
    return { ...result, text: result.findings.map(({ message }) => message).join('\n') };
  } finally {
    process.chdir(before);
  }
}

const library = (code) => ({ 'node_modules/lib/index.js': code });

test.each([
  [
    'Math.random',
    { extra: 'ram.objects.trail += Math.random();' },
    /^game.ts:9: Math.random .*ram.rng[\s\S]*tick 1: objects.trail is [\d.]+ in the straight run, but [\d.]+ in a fresh process/,
  ],
  ['Date.now', { extra: 'ram.objects.at = Date.now();' }, /^game.ts:9: Date.now reads the wall clock.*ram.ticks/],
  ['new Date', { extra: 'ram.objects.year = new Date().getFullYear();' }, /^game.ts:9: Date reads/],
  ['performance.now', { extra: 'if (performance.now() < 0) ram.end();' }, /^game.ts:9: performance.now reads/],
  [
    'Math.sin in a branch never taken',
    { extra: 'if (ram.ticks < 0) ram.objects.trail = Math.sin(1);' },
    /^game.ts:9: Math.sin .*Use math.sin/,
  ],
  [
    'Math.atan behind an alias',
    { top: 'const M = Math;', extra: 'ram.objects.a = M.atan(ram.ticks);' },
    /^game.ts:9: Math.atan .*math.atan2\(x, 1\)/,
  ],
  ['**', { extra: 'ram.objects.a = ram.ticks ** 1.5;' }, /^game.ts:9: \*\* .*math.pow/],
  [
    'a module variable',
    { top: 'let count = 0;', extra: 'ram.objects.count = ++count;' },
    /^tick 1: objects.count is 1 in the straight run, but 2 after a rollback/,
  ],
  [
    'a closure',
    { top: 'const next = ((n) => () => n++)(0);', extra: 'if (ram.ticks === 50) ram.objects.dot.id = next();' },
    /^tick 51: objects.dot.id is 0 .* but 1 after a rollback/,
  ],
  [
    'a static field',
    {
      top: 'class Bat { static made = 0; id = Bat.made++; }',
      extra: 'if (ram.ticks === 9) ram.objects.bats = [new Bat()];',
    },
    /^tick 10: objects.bats\[0\].id is 0/,
  ],
  [
    'a reference kept outside',
    { top: 'let dot;', extra: 'if (ram.ticks === 0) dot = ram.objects.dot; dot.y++;' },
    /objects.dot.y is 4 in the straight run, but 3 after a rollback/,
  ],
  [
    'an unfrozen module-level object',
    { top: 'const BAT = { speed: 1 };', extra: 'ram.objects.kind = BAT;' },
    /^tick 1: objects.kind is a module-level object.*ROM's data/,
  ],
  [
    'a write to a frozen constant',
    { top: 'const D = { n: 0 };', extra: 'D.n++;', fields: 'data: D,' },
    /^game.ts:9: .*read only[\s\S]*constants are frozen/,
  ],
  [
    'a write to a constant typed array',
    { top: 'const D = { map: new Uint8Array(4) };', extra: 'if (ram.ticks === 7) D.map[2] = 5;', fields: 'data: D,' },
    /^tick 8: rom.data.map\[2\] was 0 and is now 5/,
  ],
  [
    'a draw that changes the RAM',
    { fields: 'draw(scene, ram) { if (ram.ticks === 4) ram.objects.dot.y = 0; },' },
    /^tick 4: objects.dot.y is 2 in the straight run, but 0 when frames are drawn/,
  ],
  [
    'a value that cannot be restored',
    { extra: 'ram.objects.dot.onHit = ram.ticks === 33 ? new WeakMap() : null;' },
    /tick 34: objects.dot.onHit is a WeakMap/,
  ],
  ['the process', { extra: 'ram.objects.pid = process.pid;' }, /^tick 1: objects.pid is \d+ .* in a fresh process/],
])('it finds %s', async (_, source, message) => {
  expect((await checked(source, { ticks: 60 })).text).toMatch(message);
});

test('the source is read for every way in, even in a branch that is never taken', async () => {
  const uses = {
    setTimeout: 'setTimeout(() => {}, 5)',
    requestAnimationFrame: 'globalThis.requestAnimationFrame(() => {})',
    async: '(async () => {})()',
    Promise: 'Promise.resolve().then(() => {})',
    'import()': "import('node:path')",
    localStorage: "(globalThis as any).localStorage?.getItem('best')",
    fetch: "fetch('level.json')",
    'process.env': 'ram.objects.level = process.env.LEVEL',
    navigator: 'ram.objects.language = navigator.language',
    localeCompare: "ram.objects.order = 'a'.localeCompare('B')",
    WeakRef: 'new WeakRef(ram.objects).deref()',
    'node:os': "ram.objects.host = require('os').hostname()",
  };
  const { findings, text } = await checked({ extra: `if (ram.ticks < 0) { ${Object.values(uses).join('; ')}; }` });
  expect(findings.map(({ name, place }) => `${place} ${name}`).sort()).toEqual(
    Object.keys(uses)
      .map((name) => `game.ts:9 ${name}`)
      .sort(),
  );
  expect(text).toMatch(/setTimeout runs code later.* Tasks/);
  expect(text).toMatch(/an async function continues outside any tick.* Write a generator/);
  expect(text).toMatch(/localStorage reads stored data.* saveData/);
});

test.each([
  [
    'a file that is read at load',
    {
      top: "import fs from 'node:fs'; const best = fs.existsSync('best.txt') ? +fs.readFileSync('best.txt', 'utf8') : 0;",
      extra: 'ram.objects.best = best;',
    },
    { 'best.txt': '7' },
    /^game.ts:1: node:fs reads stored data.*saveData.*\ntick 1: objects.best is 7 in the straight run, but 0 in a fresh/,
  ],
  [
    'Math.sin behind an alias in a package',
    { top: "import { wave } from 'lib';", extra: 'ram.objects.y = wave(ram.ticks);' },
    library('var sin = Math.sin;\nexport const wave = (t) => sin(t) +\n sin(2 * t);'),
    /^node_modules.lib.index.js:2: Math.sin gives other bits .* Set deterministicGlobals: true in the ROM.$/,
  ],
  [
    'promises, timers and storage in a package',
    { top: "import { start } from 'lib';", extra: 'start();' },
    library(
      'export function start() {\n(async () => {})();\nsetTimeout(() => {});\nreturn globalThis.localStorage?.best; }',
    ),
    /^.*index.js:2: Promise continues .*\n.*index.js:3: setTimeout .*\n.*index.js:4: localStorage .*$/,
  ],
  [
    'the time zone',
    { extra: 'ram.objects.hour = new Date(0).getHours();' },
    {},
    /^game.ts:9: Date.prototype.getHours depends on the machine's time zone.*\n.*objects.hour .* in a fresh process/,
  ],
  [
    'what deterministicGlobals does not cover, which is a call at load',
    {
      top: 'const T = [Math.sin(1), 2 ** Math.PI];',
      extra: 'ram.objects.t = T[0];',
      fields: 'deterministicGlobals: true,',
    },
    {},
    /^game.ts:1: \*\* gives .*imported from rcade.\ngame.ts:1: Math.sin gives .*imported from rcade.$/,
  ],
  [
    'a restore that changes only the bytes of a buffer',
    {
      top: 'let count = 0; const buffer = () => new ArrayBuffer(4);',
      extra:
        'const ints = new Int32Array(buffer()); ints[0] = -++count; ram.objects.views = [new Float32Array(ints.buffer), ints];',
    },
    {},
    /^tick 1: objects.views\[1\]\[0\] is -1 in the straight run, but -2 after a rollback/,
  ],
  [
    'a restore that changes only what a closure holds',
    { top: 'let count = 0;', extra: 'const id = ++count; ram.objects.getId = () => id;' },
    {},
    /^tick 1: objects.getId.<id> is 1 in the straight run, but 2 after a rollback/,
  ],
  [
    'a restore that changes only what a task holds',
    {
      top: "import { Tasks } from 'rcade'; let count = 0; function* idle() { for (let id; ; ) { id = ++count; yield; void id; } }",
      extra: 'if (ram.ticks === 0) (ram.objects.tasks = new Tasks()).start(idle()); ram.objects.tasks.step();',
    },
    {},
    /^tick 1: objects.tasks.*<id> is 1 in the straight run, but 2 after a rollback/,
  ],
  [
    'a restore that changes only the save data',
    { top: 'let count = 0;', extra: 'ram.saveData.best = ++count;', fields: 'saveData: { best: 0 },' },
    {},
    /^tick 1: saveData.best is 1 in the straight run, but 2 after a rollback/,
  ],
  [
    'a write to a constant Map',
    { top: 'const D = new Map();', extra: 'if (ram.ticks === 3) D.set(1, 2);', fields: 'data: { D },' },
    {},
    /^tick 4: rom.data.D was a Map of 0 and is now a Map of 1/,
  ],
])('it finds %s', async (_, source, files, message) => {
  expect((await checked(source, { files })).text).toMatch(message);
});

test('what the ROM declares, frozen instances, local names and async work at load raise no alarm', async () => {
  const source = {
    top: `import { next, state } from 'lib'; import { join } from 'node:path';
      class Kind { speed = 1 } const BAT = Object.freeze(new Kind()); const ease = (t) => t * t;
      async function prepare() { await Promise.all([1].map(async (n) => n)); } await prepare();`,
    extra: `const window = { location: 1 }; const { location } = window; join('a');
      Object.assign(ram.objects, { kind: BAT, type: Kind, ease, id: next(), location });
      ram.objects.noise = Math.random() + Math.cos(Date.now()) ** 2 + performance.now();`,
    fields: `deterministicGlobals: true,
      moduleState: [{ save: () => state.id, restore: (id) => { state.id = id; } }],`,
  };
  const code =
    'const born = Date.now(), one = Math.cos(0); var sin = Math.sin; export const state = { id: 0 }, next = () => sin(state.id++);';
  expect((await checked(source, { files: library(code) })).text).toBe('');
});

test('an allowed finding is set aside, and hides no other', async () => {
  const source = {
    top: "import { wave } from 'lib'; const BAT = { speed: 1 }, D = new Uint8Array(2); let count = 0;",
    extra: 'ram.objects.kind = BAT; D[0] = 1; if (Date.now() < Math.cos(wave(1))) ram.end(); ram.objects.n = ++count;',
    fields: 'data: { D },',
  };
  const allow = ['lib', 'Date.now', 'game.ts:9', 'objects.kind', 'rom.data', 'objects.n', 'game.ts:99'];
  const result = await checked(source, { allow, files: library('export const wave = (t) => Math.sin(t);') });
  expect(result.allowed.map(({ name, path }) => name ?? path).sort()).toEqual([
    'Date.now',
    'Math.cos',
    'Math.sin',
    'objects.kind',
    'rom.data.D[0]',
  ]);
  expect(result).toMatchObject({ findings: [{ kind: 'restore', path: 'objects.n' }], unusedPatterns: allow.slice(-2) });
});

test('the search takes the check to a late level that random runs do not reach', async () => {
  const source = {
    top: 'let count = 0;',
    extra: `const game = ram.objects, { up, down } = ram.actions; game.level ??= 0;
      if (up || down) game.level = (game.level % 3 ? up : down) ? game.level + 1 : 0;
      if (game.level === 6) game.boss = ++count;`,
  };
  expect((await checked(source)).text).toBe('');
  expect((await checked(source, { search: { budget: 10_000, seconds: Infinity } })).text).toMatch(
    /objects.boss is 1 in the straight run, but 2 after a rollback/,
  );
});

test.each([...bundledGames()])('it raises no alarm on %s', async (_, entry) => {
  const cartridge = await load(entry);
  expect((await check(cartridge, [randomReplay(cartridge.rom, '0', 400)])).findings).toEqual([]);
});
