import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from 'esbuild';
import { expect, test } from 'vitest';
import { openPage } from '../../../support/browser.js';
import { Folder, ROOT } from '../../../support/folder.js';

test('a page from a file that uses its storage as it starts finds what it stored, after every reload', async (context) => {
  const contents = `import { withStorage } from './local-storage.ts';
    withStorage((storage) => storage.setItem('visits', Number(storage.getItem('visits')) + 1));`;
  const stdin = { contents, resolveDir: join(ROOT, 'engine/hosts/web') };
  const { outputFiles } = await build({ stdin, bundle: true, minify: true, write: false });
  const folder = new Folder({ 'page.html': `<script>${outputFiles[0].text}</script>` });
  const page = await openPage(context);
  await page.goto(String(pathToFileURL(folder.path('page.html'))));
  for (let visit = 1; visit < 100; visit++) await page.reload();
  expect(await page.evaluate('localStorage.visits')).toBe('100');
});
