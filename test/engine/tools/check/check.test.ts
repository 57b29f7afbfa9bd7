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
    'state on the global object',
    { top: 'globalThis.count = 0;', extra: 'ram.objects.count = ++globalThis.count;' },
    /^tick 1: objects.count is 1 in the straight run, but 2 after a rollback/,
  ],
  ['an async function', { extra: '(async () => {})();' }, /^game.ts:9: .*an async function cannot be used/m],
  [
    'a timer that is set at load',
    { top: 'clearTimeout(setTimeout(() => {}, 1));' },
    /^game.ts:1: setTimeout runs code/,
  ],
  [
    'a draw that changes a variable which ticks read',
    { top: 'let speed = 1;', extra: 'ram.objects.dot.y += speed;', fields: 'draw() { speed = 2; },' },
    /^tick 1: objects.dot.y is 3 in the straight run, but 4 when frames are drawn/,
  ],
  [
    'a draw that changes a score which only a module holds',
    { top: 'let score = 0;', extra: 'score += 10;', fields: 'draw() { score++; },' },
    /^tick 1: modules\["game.ts"\].score is 10 in the straight run, but 11 when frames are drawn/,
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
    /^tick 5: objects.dot.y is 2 in the straight run, but 0 when frames are drawn/,
  ],
  [
    'a value that cannot be restored',
    { extra: 'ram.objects.dot.onHit = ram.ticks === 33 ? new Set().values() : null;' },
    /tick 34: objects.dot.onHit is a Set Iterator/,
  ],
  ['the process', { extra: 'ram.objects.pid = process.pid;' }, /^tick 1: objects.pid is \d+ .* in a fresh process/],
])('it finds %s', async (_, source, message) => {
  expect((await checked(source, { ticks: 60 })).text).toMatch(message);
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
    'the language of the machine, in a package',
    { top: "import { order } from 'lib';", extra: 'order();' },
    library('export const order = () =>\n"a".localeCompare("b");'),
    /^node_modules.lib.index.js:2: localeCompare depends on .* Avoid this part of lib.$/,
  ],
  [
    'the time zone',
    { extra: 'ram.objects.hour = new Date(0)["get".concat("Hours")]();' },
    {},
    /^game.ts:9: Date.prototype.getHours depends on the machine's time zone.*\n.*objects.hour .* in a fresh process/,
  ],
  [
    'a restore that changes only the bytes of a buffer',
    {
      top: 'globalThis.count = 0; const buffer = () => new ArrayBuffer(4);',
      extra:
        'const ints = new Int32Array(buffer()); ints[0] = -++globalThis.count; ram.objects.views = [new Float32Array(ints.buffer), ints];',
    },
    {},
    /^tick 1: objects.views\[1\]\[0\] is -1 in the straight run, but -2 after a rollback/,
  ],
  [
    'a restore that changes only what a closure holds',
    { top: 'globalThis.count = 0;', extra: 'const id = ++globalThis.count; ram.objects.getId = () => id;' },
    {},
    /^tick 1: objects.getId.<id> is 1 in the straight run, but 2 after a rollback/,
  ],
  [
    'a restore that changes only what a task holds',
    {
      top: "import { Tasks } from 'rcade'; globalThis.count = 0; function* idle() { for (let id; ; ) { id = ++globalThis.count; yield; void id; } }",
      extra: 'if (ram.ticks === 0) (ram.objects.tasks = new Tasks()).start(idle()); ram.objects.tasks.step();',
    },
    {},
    /^tick 1: objects.tasks.*<id> is 1 in the straight run, but 2 after a rollback/,
  ],
  [
    'a restore that changes only the save data',
    {
      top: 'globalThis.count = 0;',
      extra: 'ram.saveData.best = ++globalThis.count;',
      fields: 'saveData: { best: 0 },',
    },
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

test('module state, the globals, work at load and what draw keeps for itself raise no alarm', async () => {
  const source = {
    top: `import { next } from 'lib'; import { join } from 'node:path';
      const BAT = { speed: 1 }, scratch = { x: 0 }, squares = new Map(), seen = new WeakSet(); let score = 0;
      const square = (n) => squares.get(n) ?? squares.set(n, n * n).get(n);
      async function prepare() { await Promise.all([1].map(async (n) => n)); } await prepare();`,
    extra: `join('a'); seen.add(ram.objects); setTimeout(() => score++, 50);
      if (ram.ticks % 3) score += scratch.x = square(ram.ticks);
      Object.assign(ram.objects, { kind: BAT, id: next(), noise: Math.random() + Math.cos(Date.now()) ** 2 });`,
    fields: 'draw(scene, ram) { scene.text(scratch.x = square(2 * ram.ticks), 0, 0); },',
  };
  const code = 'const born = Date.now(); var sin = Math.sin, id = 0; export const next = () => sin(id++);';
  expect((await checked(source, { files: library(code) })).text).toBe('');
});

test('an allowed finding is set aside, and hides no other', async () => {
  const source = {
    top: "import { order } from 'lib'; const D = new Uint8Array(2); globalThis.count = 0;",
    extra: 'order(); process.uptime(); new WeakRef(D); ram.objects.n = ++globalThis.count;',
    fields: 'data: { D },',
  };
  const allow = ['lib', 'process.uptime', 'game.ts:9', 'objects.n', 'game.ts:99'];
  const result = await checked(source, { allow, files: library('export const order = () => "a".localeCompare("b");') });
  expect(result.allowed.map(({ name, path }) => name ?? path).sort()).toEqual([
    'WeakRef',
    'localeCompare',
    'process.uptime',
  ]);
  expect(result).toMatchObject({ findings: [{ kind: 'restore', path: 'objects.n' }], unusedPatterns: allow.slice(-2) });
});

test('the search takes the check to a late level that random runs do not reach', async () => {
  const source = {
    top: 'globalThis.count = 0;',
    extra: `const game = ram.objects, { up, down } = ram.actions; game.level ??= 0;
      if (up || down) game.level = (game.level % 3 ? up : down) ? game.level + 1 : 0;
      if (game.level === 6) game.boss = ++globalThis.count;`,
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
