// Format 1 has its own test in test/frozen, which is frozen with it. Later formats are added here.
import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { bundledGames } from '../engine/loader/find.js';
import { Folder, ROOT } from './support/folder.js';

const FORMAT_2 = join(ROOT, 'test/frozen/format-2');

test.each([
  ['duel.csv', 'duel', 'hd6e6762aae961541'],
  ['embers.csv', 'embers', 'hfad11bd763a5c207'],
  ['every-row.csv', join(FORMAT_2, 'every-row.ts'), 'hd65b104012088f9c'],
])('%s still plays to the hash that it was frozen with', async (file, game, hash) => {
  const { json, stderr } = await new Folder().rcade(['verify', join(FORMAT_2, file), '--game', game, '--json']);
  expect([json.ok, json.hash, stderr]).toEqual([true, hash, '']);
});

test('every bundled game has a frozen replay, and no file of format 2 has been touched', () => {
  const frozen = ['format-1', 'format-2'].flatMap((format) => readdirSync(join(ROOT, 'test/frozen', format)));
  expect([...bundledGames().keys()].filter((game) => !frozen.includes(`${game}.csv`))).toEqual([]);
  const names = readdirSync(FORMAT_2).filter((name) => name !== 'README.md');
  const digest = names
    .sort()
    .reduce((sha, name) => sha.update(readFileSync(join(FORMAT_2, name))), createHash('sha256'));
  expect(digest.digest('hex')).toBe('117c16da7c6a675db14c2b456105bef9027b68706876a1b711f01de70440b8f6');
});
