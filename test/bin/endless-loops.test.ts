import { createServer } from 'vite';
import { expect, onTestFinished, test } from 'vitest';
import { openPage } from '../support/browser.js';
import { Folder, until } from '../support/folder.js';
import { walkerSource } from '../support/games.js';
import { openStudio } from '../support/studio.js';
import { linkPackage } from '../support/typecheck.js';

/** It sleeps instead of spinning where it can, which spares the other tests' CPU. */
const ENDLESS = 'for (;;) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 20);';
const stuckOn = (tick, loop) => walkerSource({ extra: `if (ram.ticks === ${tick}) ${loop}` });

test("the studio opens explore's replay of an endless loop, and keeps its pins and tick through the fix", async (context) => {
  const folder = new Folder({ 'game.ts': stuckOn(30, 'for (;;);') });
  const [{ replay }] = (await folder.rcade('explore game.ts --json --jobs 1 --out out')).json.findings;
  const page = await openStudio(context, folder, replay);
  await page.shows(/throws on tick 30/, 'header');
  await page.locator('[data-path="objects.trail"]').getByText('plot').click();
  await page.goTo(31);
  await page.shows(/^game\.ts:9: walker failed in custom on tick 30: .* endless loop/, '.crash');
  await page.getByText('Try again for 20 s').waitFor();

  folder.write('game.ts', walkerSource());
  await page.shows(/ends on tick 31/, 'header');
  await page.isOn(31);
  expect([await page.locator('.plot').count(), await page.locator('.crash').count(), page.problems]).toEqual([
    1,
    0,
    [],
  ]);
});

test.for([
  ['custom', stuckOn(30, ENDLESS), 9],
  ['draw', walkerSource({ fields: `draw(scene, ram) { if (ram.ticks >= 30) ${ENDLESS} },` }), 13],
])(
  'a --watch page shows the line of an endless loop in %s, and plays on after the fix',
  async ([phase, source, line], context) => {
    const folder = new Folder({ 'game.ts': source });
    const game = folder.start('run game.ts --watch --display browser');
    const address = () => /http:\S+/.exec(game.stdout + game.stderr)?.[0];
    await until(address);
    const page = await openPage(context);
    await page.goto(address());
    await page.shows(new RegExp(`game\\.ts:${line}: walker failed in ${phase} .* after 4 s`));
    folder.write('game.ts', walkerSource());
    await page.shows(/Reloaded walker/);
    await page.runs(5);
    expect(page.problems).toEqual([]);
  },
);

test("a page of Vite's development server shows the line of an endless loop", async (context) => {
  const folder = new Folder({
    'vite.config.js': "import rcade from 'rcade/vite'; export default { plugins: [rcade()] };",
    'index.html': '<p id="game"></p><script type="module" src="./main.js"></script>',
    'main.js': "import { mount } from 'rcade/browser'; import rom from './game.ts'; mount(rom, window.game);",
    'game.ts': stuckOn(30, 'for (;;);'),
  });
  linkPackage(folder);
  const server = await createServer({ root: folder.root, logLevel: 'silent', server: { host: '127.0.0.1', port: 0 } });
  onTestFinished(() => server.close());
  const page = await openPage(context);
  await page.goto((await server.listen()).resolvedUrls.local[0]);
  await page.getByText('walker failed').waitFor();
  expect(await page.getByText('walker failed').textContent()).toMatch(/tick 30: .* game\.ts:9 may be an endless loop/);
});
