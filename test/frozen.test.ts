import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { RAM } from '../engine/index.js';
import { bundledGames } from '../engine/loader/find.js';
import { load } from '../engine/loader/load.js';
import { Folder, ROOT } from './support/folder.js';

const FROZEN = join(ROOT, 'test/frozen');

/** Each replay, its game, and its hash at the end. A game that is not bundled is a file beside the replay. */
const REPLAYS = [
  ['format-1/diggers.csv', 'diggers', 'h787b96cfd116487b'],
  ['format-1/duel.csv', 'duel', 'h80034cd69ebc2c6e'],
  ['format-1/every-row.csv', 'every-row.ts', 'h5fd47ff76f82d266'],
  ['format-1/hopper.csv', 'hopper', 'h7bba5ec3f496cc96'],
  ['format-1/plot.csv', 'plot', 'h2bdd9869383c00ec'],
  ['format-1/savestate.csv', 'snake', 'h84b2c7de2b8235d1'],
  ['format-1/snake.csv', 'snake', 'ha1ef7bbdb78188b5'],
  ['format-1/timestamps.csv', 'every-row.ts', 'h6e6770fad6e26010'],
  ['format-1/unfinished.csv', 'hopper', 'he942bff8f6578a6b'],
  ['format-2/duel.csv', 'duel', 'hd6e6762aae961541'],
  ['format-2/embers.csv', 'embers', 'hfad11bd763a5c207'],
  ['format-2/every-row.csv', 'every-row.ts', 'hd65b104012088f9c'],
  ['format-3/duel.csv', 'duel', 'h4dc6ad4800b8e731'],
  ['format-3/embers.csv', 'embers', 'hfad11bd763a5c207'],
  ['format-3/every-row.csv', 'every-row.ts', 'h941d35b902881847'],
  ['format-3/exported-progress.json', 'every-row.ts', 'h9d8523ec2db6cb10'],
  ['format-3/from-checkpoint.csv', 'every-row.ts', 'h7b8998489e28306f'],
  ['format-3/saved-game.csv', 'every-row.ts', 'h9d8523ec2db6cb10'],
  ['format-3/savestate.csv', 'every-row.ts', 'hed4289cfb7384c4f'],
];

test.each(REPLAYS)('%s still plays to the hash that it was frozen with', async (file, game, hash) => {
  const cartridge = game.endsWith('.ts') ? join(FROZEN, dirname(file), game) : game;
  const { json, stderr } = await new Folder().rcade(['verify', join(FROZEN, file), '--game', cartridge, '--json']);
  expect([json.ok, json.hash, stderr]).toEqual([true, hash, '']);
});

test('an old replay gets the pixels, glyphs and lines of its day', async () => {
  const [replay, game] = ['art.csv', 'art.ts'].map((name) => join(FROZEN, 'format-2-art', name));
  const { json } = await new Folder().rcade(['verify', replay, '--game', game, '--json']);
  expect([json.ok, json.hash]).toEqual([true, 'h699a26c7997ff4ec']);
});

test('a frozen checkpoint opens, and goes on as the run that wrote it did', async () => {
  const { rom } = await load(join(FROZEN, 'checkpoint-1/every-kind.ts'));
  const ram = RAM.init(rom, { checkpoint: readFileSync(join(FROZEN, 'checkpoint-1/every-kind.checkpoint')) });
  expect([ram.ticks, ram.hash()]).toEqual([11, 'h0c32ded16b7bf57f']);
  ram.seek(60);
  expect(ram.hash()).toBe('h1066899154a733e0');
});

test('a frozen savestate loads from its slot', async () => {
  const folder = new Folder({
    'data/savestates/snake-1.csv': readFileSync(join(FROZEN, 'format-1/savestate.csv')),
    'inputs.csv': 'timestamp,text\n0,/pause\n0,/load 1\n0,/quit\n',
  });
  const { json } = await folder.rcade('run snake --display none --json');
  expect(json.hash).toBe('h84b2c7de2b8235d1');
});

test('every bundled game has a frozen replay', () => {
  const frozen = REPLAYS.map(([, game]) => game).filter((game) => !game.endsWith('.ts'));
  expect(new Set(bundledGames().keys())).toEqual(new Set(frozen));
});

test.each([
  ['format-1', '0eb10f26cb2f3c24509b147eea52236b23214cec4add5af699c35cbf7dfb12bd'],
  ['format-2', '117c16da7c6a675db14c2b456105bef9027b68706876a1b711f01de70440b8f6'],
  ['format-3', '0fe14900fb8e7536dbe85dd10b704d9f9d5628f9e8b1398032fec69248198305'],
])('no file of %s has been touched', (folder, digest) => {
  const names = readdirSync(join(FROZEN, folder)).filter((name) => name !== 'README.md');
  const bytes = Buffer.concat(names.sort().map((name) => readFileSync(join(FROZEN, folder, name))));
  expect(createHash('sha256').update(bytes).digest('hex')).toBe(digest);
});
