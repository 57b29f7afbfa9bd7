import { expect, test } from 'vitest';
import { Folder } from '../../../support/folder.js';
import { walkerSource } from '../../../support/games.js';

const GAME = walkerSource({ fields: 'players: 2,' });

test("a second build keeps the author's configuration, and no build replaces another project's files", async () => {
  const folder = new Folder({ 'game.ts': GAME, 'other/wrangler.jsonc': '{}' });
  const build = (out) => folder.rcade(`build game.ts --cloudflare --out ${out}`);
  expect((await build('site')).stdout).toContain('npx wrangler deploy');
  expect(JSON.parse(folder.read('site/wrangler.jsonc'))).toMatchObject({ name: 'walker', main: 'worker.js' });
  folder.append('site/wrangler.jsonc', '// edited');
  expect([(await build('site')).status, folder.read('site/wrangler.jsonc').endsWith('edited')]).toEqual([0, true]);
  expect([(await build('other')).stderr, folder.list('other')]).toEqual([
    expect.stringContaining('wrangler.jsonc already exists'),
    ['other/wrangler.jsonc'],
  ]);
});

test.each([
  ['--cloudflare --out game.html', /writes a folder/],
  ['--url https://example.com/ --out game.html', /needs --relay or --cloudflare/],
  ['--cloudflare --url example.com --out site', /--url: "example.com" is not an address/],
])('%s is refused', async (flags, message) => {
  expect((await new Folder({ 'game.ts': GAME }).rcade(`build game.ts ${flags}`)).stderr).toMatch(message);
});
