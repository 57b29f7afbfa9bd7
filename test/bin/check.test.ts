import { expect, test } from 'vitest';
import { Folder } from '../support/folder.js';
import { HEADER, walkerSource } from '../support/games.js';

const CHECK = 'check game.ts --json --ticks 120 --runs 1 --budget 1000';

test('a finding fails the check, and is described on standard error', async () => {
  const folder = new Folder({ 'game.ts': walkerSource({ extra: 'ram.objects.trail += process.uptime();' }) });
  const { status, stderr, json } = await folder.rcade(CHECK);
  expect([status, json.ok, stderr]).toEqual([
    1,
    false,
    expect.stringMatching(/^game.ts:9: process.uptime .*\ntick 1: /),
  ]);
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
  const source = {
    top: 'globalThis.count = 0;',
    extra: "if (ram.typed === 'xyzzy') ram.objects.count = ++globalThis.count;",
  };
  const folder = new Folder({ 'game.ts': walkerSource(source), 'r.csv': `${HEADER}5,1,text,xyzzy\n` });
  expect((await folder.rcade(CHECK)).status).toBe(0);
  const { json, stderr } = await folder.rcade('check game.ts r.csv --json --runs 3');
  expect(json.findings).toMatchObject([{ tick: 6, path: 'objects.count', first: '1', second: '2' }]);
  expect(stderr.match(/.*not applied.*/g)).toEqual(['--runs is for random runs, and is not applied to replays.']);
});

test('a finding that --allow names does not fail the check', async () => {
  const folder = new Folder({ 'game.ts': walkerSource({ top: 'setInterval(() => {}, 1000);' }) });
  expect(await folder.rcade(`${CHECK} --allow setInterval --allow Date`)).toMatchObject({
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
