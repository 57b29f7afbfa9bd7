import { cpSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Folder, ROOT } from '../../support/folder.js';

test('a bundled game runs with no compiler, until its source is edited', async () => {
  const folder = new Folder();
  for (const part of ['package.json', 'dist/bin', 'dist/games', 'games/snake'])
    cpSync(join(ROOT, part), folder.path(part), { recursive: true });
  const verify = () => folder.spawn(process.execPath, ['dist/bin/rcade.cjs', 'verify', 'games']).done;
  expect((await verify()).status).toBe(0);
  symlinkSync(join(ROOT, 'node_modules'), folder.path('node_modules'), 'junction');
  folder.append('games/snake/rules.ts', "throw new Error('edited');\n");
  expect(await verify()).toMatchObject({ status: 1, stderr: expect.stringMatching(/rules\.ts:\d+: .*edited/) });
});
