import { renameSync } from 'node:fs';
import { expect, test } from 'vitest';
import { Folder, outsideNpm, ROOT } from '../support/folder.js';

test('a new project plays and has its types at once, and wherever it is moved, it installs and passes its test', async () => {
  const folder = new Folder();
  const inside = (project, program, ...args) =>
    folder.spawn(program, args, { cwd: folder.path(project), env: outsideNpm(folder.env) }).done;
  expect((await folder.rcade('new My-Game')).stdout).toContain('rcade run My-Game');
  expect((await folder.rcade('run My-Game --display none --ticks 5 --json')).json).toMatchObject({
    game: 'My-Game',
    ok: true,
  });
  folder.write(
    'My-Game/wrong.ts',
    "import rom from './index';\nimport art from './art.png';\nrom.screen.widht + art.width;",
  );
  expect((await inside('My-Game', process.execPath, `${ROOT}/node_modules/typescript/bin/tsc`)).stdout).toMatch(
    /^wrong.ts\(3,12\).*widht.*\n$/,
  );
  folder.write('My-Game/wrong.ts', '');
  renameSync(folder.path('My-Game'), folder.path('moved'));
  for (const args of ['install --prefer-offline', 'test', 'run typecheck', 'run build']) {
    const { status, stdout, stderr } = await inside('moved', 'npm', ...args.split(' '));
    expect(status, stdout + stderr).toBe(0);
  }
  folder.write('moved/index.ts', folder.read('moved/index.ts').replace('score += 1', 'score += 2'));
  expect(await inside('moved', 'npm', 'test')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('hash mismatch'),
  });
});

test.each([
  ['snake', /the name of a bundled game/],
  ["it's", /letters, digits/],
  ['taken', /already has files in it/],
])('the name %s is refused', async (name, message) => {
  const folder = new Folder({ 'taken/index.ts': 'mine' });
  expect(await folder.rcade(['new', name])).toMatchObject({ status: 2, stderr: expect.stringMatching(message) });
  expect([folder.list('.'), folder.read('taken/index.ts')]).toEqual([['taken'], 'mine']);
});
