import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { bundledGames } from '../../engine/hosts/cartridge/find.js';
import { Folder, ROOT } from '../support/folder.js';

const FORMAT_1 = join(ROOT, 'test/frozen/format-1');

/** The game, and the hash at the end. */
const FILES = {
  'diggers.csv': ['diggers', 'h787b96cfd116487b'],
  'duel.csv': ['duel', 'h80034cd69ebc2c6e'],
  'every-row.csv': ['every-row', 'h5fd47ff76f82d266'],
  'hopper.csv': ['hopper', 'h7bba5ec3f496cc96'],
  'plot.csv': ['plot', 'h2bdd9869383c00ec'],
  'savestate.csv': ['snake', 'h84b2c7de2b8235d1'],
  'snake.csv': ['snake', 'ha1ef7bbdb78188b5'],
  'timestamps.csv': ['every-row', 'h6e6770fad6e26010'],
  'unfinished.csv': ['hopper', 'he942bff8f6578a6b'],
};

test.each(Object.entries(FILES))('%s still plays to the hash that it was frozen with', async (file, [game, hash]) => {
  const cartridge = game === 'every-row' ? join(FORMAT_1, 'every-row.ts') : game;
  const { json, stderr } = await new Folder().rcade(['verify', join(FORMAT_1, file), '--game', cartridge, '--json']);
  expect([json.ok, json.hash, stderr]).toEqual([true, hash, '']);
});

test('a frozen savestate loads from its slot', async () => {
  const slot = readFileSync(join(FORMAT_1, 'savestate.csv'));
  const folder = new Folder({
    'data/savestates/snake-1.csv': slot,
    'inputs.csv': 'timestamp,text\n0,/pause\n0,/load 1\n0,/quit\n',
  });
  const { json } = await folder.rcade('run snake --display none --json');
  expect(json.hash).toBe(FILES['savestate.csv'][1]);
});

test('every bundled game has a frozen replay, and no frozen replay has been touched', () => {
  expect([...bundledGames().keys()].filter((game) => !FILES[`${game}.csv`])).toEqual([]);
  const names = readdirSync(FORMAT_1).filter((name) => name.endsWith('.csv'));
  const digest = names
    .sort()
    .reduce((sha, name) => sha.update(readFileSync(join(FORMAT_1, name))), createHash('sha256'));
  expect([names, digest.digest('hex')]).toEqual([
    Object.keys(FILES).sort(),
    '9d672111de77bb84aae770079fa393f41949f617df65c3e9274cc833475c9aa8',
  ]);
});
