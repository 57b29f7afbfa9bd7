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

test('every kind of page that has a relay takes --ice', async () => {
  const folder = new Folder({ 'game.ts': GAME, 'own.html': '<div>{{game}}</div>' });
  const kinds = {
    'site/public/index.html': '--cloudflare --out site',
    'app/index.html': '--relay ws://127.0.0.1/ --app --template own.html --out app',
  };
  for (const [page, flags] of Object.entries(kinds)) {
    await folder.rcade(`build game.ts ${flags} --ice stun:127.0.0.1:1 stun:127.0.0.1:2`);
    expect(folder.read(page)).toMatch(/RTCPeerConnection.*stun:127.0.0.1:1.*stun:127.0.0.1:2/s);
  }
});

test.each([
  ['--cloudflare --out game.html', /writes a folder/],
  ['--url https://example.com/ --out game.html', /needs --relay or --cloudflare/],
  ['--cloudflare --url example.com --out site', /--url: "example.com" is not an address/],
  ['--ice stun:127.0.0.1 --out game.html', /--ice is for online play/],
  ['--cloudflare --ice turn:127.0.0.1 --out site', /--ice: a TURN server needs a user/],
  ['--desktop --ice stun:127.0.0.1 --out site', /cannot be used with option '--ice/],
])('%s is refused', async (flags, message) => {
  expect((await new Folder({ 'game.ts': GAME }).rcade(`build game.ts ${flags}`)).stderr).toMatch(message);
});
