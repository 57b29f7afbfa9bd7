import { expect, test } from 'vitest';
import { bundledGames } from '../../engine/loader/find.js';
import { Folder } from '../support/folder.js';
import { HEADER, walkerSource } from '../support/games.js';

const CHECK = 'check game.ts --json --ticks 120 --runs 1';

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
  const { status, stderr, json } = await new Folder({ 'game.ts': walkerSource(source) }).rcade(CHECK);
  expect([status, json.ok, stderr]).toEqual([1, false, expect.stringMatching(message)]);
});

test('a crash is saved as a short replay that reproduces it', async () => {
  const folder = new Folder({
    'game.ts': walkerSource({
      extra: "if (ram.held.up && ram.actions.left && ram.ticks > 200) throw new Error('boom');",
    }),
  });
  const [{ replay, tick, place }] = (await folder.rcade('check game.ts --json')).json.findings;
  expect([place, folder.read(replay).match(/^\d+,1,/gm).length]).toEqual(['game.ts:9', 2]);
  expect(await folder.rcade(['verify', replay])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining(`tick ${tick}: boom`),
  });
});

test('given replays are played in place of random inputs', async () => {
  const source = { top: 'let count = 0;', extra: "if (ram.typed === 'xyzzy') ram.objects.count = ++count;" };
  const folder = new Folder({ 'game.ts': walkerSource(source), 'r.csv': `${HEADER}5,1,text,xyzzy\n` });
  expect((await folder.rcade(CHECK)).status).toBe(0);
  expect((await folder.rcade('check game.ts r.csv --json')).json.findings).toMatchObject([
    { tick: 6, path: 'objects.count', first: '1', second: '2' },
  ]);
});

test('a finding that --allow names does not fail the check', async () => {
  const folder = new Folder({ 'game.ts': walkerSource({ top: 'setInterval(() => {}, 1000);' }) });
  expect(await folder.rcade(`${CHECK} --budget 0 --allow setInterval --allow Date`)).toMatchObject({
    status: 0,
    stderr: '--allow "Date" matches no finding that can be allowed.\n',
    json: { findings: [], allowed: [{ name: 'setInterval', place: 'game.ts:1' }] },
  });
});

test('what is harmless raises no alarm', async () => {
  const source = {
    top: 'const BAT = Object.freeze({ size: 2 ** 8 }); const cache = new Map(); // Math.random()',
    extra: "ram.objects.kind = BAT; cache.set(1, 'Date.now()'); ram.objects.root = Math.sqrt(Math.abs(ram.ticks));",
    fields: 'draw(scene, ram) { scene.rect(Math.sin(ram.ticks) ** 2, 0, 1, 1); },',
  };
  expect(await new Folder({ 'game.ts': walkerSource(source) }).rcade(CHECK)).toMatchObject({ status: 0, stderr: '' });
});

test.each([...bundledGames().keys()])('it raises no alarm on %s', async (game) => {
  expect(await new Folder().rcade(`check ${game} --json --runs 2 --ticks 600 --budget 2000`)).toMatchObject({
    status: 0,
    json: { findings: [] },
  });
});
