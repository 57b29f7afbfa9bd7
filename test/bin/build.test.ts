import { pathToFileURL } from 'node:url';
import { unzipSync, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { openPage } from '../support/browser.js';
import { Folder } from '../support/folder.js';
import { walkerSource } from '../support/games.js';

test('Snake is at most 118 kB gzipped with no controls, and a zip holds just that page', async () => {
  const folder = new Folder();
  const { json } = await folder.rcade('build snake --controls none --out game.zip --json');
  const files = unzipSync(folder.bytes('game.zip'));
  expect([json.gzipped <= 118_000, Object.keys(files)], `${json.gzipped}`).toEqual([true, ['index.html']]);
  expect(Buffer.from(files['index.html']).toString()).not.toMatch(/rewind while|CSV_|save a state/);
  expect((await folder.rcade('build snake --out game.zip --json')).json.gzipped).toBeLessThan(156_000);
});

test('it replaces an earlier build, but no other file', async () => {
  const folder = new Folder({ 'mine.html': 'precious', 'mine.zip': zipSync({ 'notes.txt': new Uint8Array(1) }) });
  const statuses = [];
  for (const out of ['a.html', 'a.html', 'mine.html', 'mine.zip'])
    statuses.push((await folder.rcade(`build snake --controls none --out ${out}`)).status);
  expect([statuses, folder.read('mine.html')]).toEqual([[0, 0, 2, 2], 'precious']);
});

test.each([
  ['--controls pause,rewnd', '--controls: there is no control "rewnd". Did you mean "rewind"?'],
  ['--template none.html', 'none.html has no {{game}}.'],
  ['--template two.html', 'two.html:2: this is a second {{game}}'],
])('%s is refused', async (flags, message) => {
  const folder = new Folder({ 'none.html': '<!-- {{game}} -->', 'two.html': '{{game}}\n{{ game }}' });
  const { status, stderr } = await folder.rcade(`build snake --out game.html ${flags}`);
  expect([status, stderr, folder.has('game.html')]).toEqual([2, expect.stringContaining(message), false]);
});

test('a template holds the game with only the listed controls, and the source map has its code', async (context) => {
  const source = walkerSource({
    fields: "draw(scene) { scene.text('é$&', 0, 0, { font: render.fonts.plain, angle: 1 }); },",
  });
  const folder = new Folder({
    'game.ts': source.replace("'walker'", () => `'<b>"$&"'`),
    'site.html': '<!doctype html><meta charset="utf-8"><h1>{{title}}</h1><div style="width: 320px">{{game}}</div>',
  });
  const flags = '--template site.html --controls pause,speed --sourcemap';
  const [page] = await Promise.all([openPage(context), folder.rcade(`build game.ts --out game.html ${flags}`)]);
  await page.goto(pathToFileURL(folder.path('game.html')).href);
  await page.runs(5);
  await page.keyboard.press('r');
  await page.keyboard.press('p');
  await page.shows(/^tick \d+ {2}1x {2}paused/);
  await page.keyboard.press('Escape');
  await page.shows(/resume/, '.menu');
  expect([
    await page.textContent('h1'),
    await page.locator('.items button').allTextContents(),
    await page.locator('div > .rcade').boundingBox(),
    page.problems,
  ]).toMatchObject(['<b>"$&"', ['help', 'pause', 'slow motion', 'turbo', 'new game'], { width: 320, height: 120 }, []]);
  const [, encoded] = /sourceMappingURL=data:application\/json;base64,(\S+)/.exec(folder.read('game.html'));
  expect(JSON.parse(Buffer.from(encoded, 'base64')).sourcesContent).toContain(folder.read('game.ts'));
});

test('a page measures text as Node does, even if the cartridge computes the names that it uses', async (context) => {
  const top = `const font = render[['fon', 'ts'].join('')].plain;
    const size = JSON.stringify(render.measureText('ab', font));
    console.log(size);`;
  const folder = new Folder({ 'game.ts': walkerSource({ top }) });
  const [page, { stdout }] = await Promise.all([
    openPage(context),
    folder.rcade('build game.ts --controls none --out game.html'),
  ]);
  const [logged] = await Promise.all([
    page.waitForEvent('console'),
    page.goto(pathToFileURL(folder.path('game.html')).href),
  ]);
  expect([logged.text(), stdout.split('\n')[0]]).toEqual(Array(2).fill('{"width":12,"height":9}'));
});
