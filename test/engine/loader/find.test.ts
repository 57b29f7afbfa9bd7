import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { CLI, Folder, ROOT } from '../../support/folder.js';
import { walkerSource } from '../../support/games.js';

test("a bundled name means the running copy's game, whatever other copies have been run", async () => {
  const folder = new Folder();
  for (const part of ['package.json', 'dist/bin', 'dist/games', 'games/snake'])
    cpSync(join(ROOT, part), folder.path(`other/${part}`), { recursive: true });
  const args = 'other/dist/bin/rcade.cjs run snake --display none --ticks 2 --record run.csv';
  expect((await folder.spawn(process.execPath, args.split(' ')).done).status).toBe(0);
  expect((await folder.rcade('verify run.csv')).status).toBe(0);
});

test('of two cartridges with one name, for a replay with no origin, the one whose folder holds it wins, and then the working folder', async () => {
  const folder = new Folder({
    'a/index.ts': walkerSource(),
    'b/index.ts': walkerSource({ extra: 'ram.objects.trail++;' }),
  });
  await Promise.all(
    ['a', 'b'].map((game) => folder.rcade(`run ${game} --display none --ticks 2 --record ${game}/runs/1.csv`)),
  );
  for (const file of ['a/runs/1.csv', 'b/runs/1.csv'])
    folder.write(file, folder.read(file).replace(/^0,,origin,.*\n/m, ''));
  folder.write('loose.csv', folder.read('b/runs/1.csv'));
  const verifyIn = async (cwd, ...files) =>
    (await folder.spawn(process.execPath, [CLI, 'verify', ...files], { cwd: folder.path(cwd) }).done).status;
  expect(await Promise.all([verifyIn('b', '../a/runs/1.csv', '../loose.csv'), verifyIn('.', 'loose.csv')])).toEqual([
    0, 2,
  ]);
});
