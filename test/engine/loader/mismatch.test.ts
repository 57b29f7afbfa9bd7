import { expect, test } from 'vitest';
import { Folder } from '../../support/folder.js';
import { walkerSource } from '../../support/games.js';

test('a mismatch names a tsconfig.json in a parent folder that changes how the cartridge compiles', async () => {
  const game = walkerSource({ top: 'class Bat { wings?: number }', extra: 'ram.objects.bat = new Bat();' });
  const folder = new Folder({ 'game/index.ts': game });
  await folder.rcade('run game --display none --ticks 2 --record run.csv');
  folder.write('tsconfig.json', '{ "compilerOptions": { "target": "es2020" } }');
  const { status, stderr } = await folder.rcade('verify run.csv');
  expect([status, stderr]).toEqual([1, expect.stringContaining('tsconfig.json changes how game/index.ts is compiled')]);
});
