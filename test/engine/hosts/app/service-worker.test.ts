import { spawnSync } from 'node:child_process';
import { createServer } from 'node:http';
import { decode } from 'fast-png';
import { chromium } from 'playwright-core';
import serveStatic from 'serve-static';
import { expect, onTestFinished, test } from 'vitest';
import { listen } from '../../../../common/node/serve.js';
import { gameIn } from '../../../support/browser.js';
import { Folder, until } from '../../../support/folder.js';
import { hasProgram, need } from '../../../support/needs.js';

const gameSource = (name, release) => `import { ROM } from 'rcade';
export default ROM.init({
  name: '${name}',
  title: 'The <${name}>',
  id: '${name}',
  screen: { width: 16, height: 8 },
  keybinds: { space: 'hop' },
  saveData: { hops: 0 },
  custom(ram) {
    if (ram.actions.hop) ram.saveData.hops++;
    ram.echo = '${name} ${release}, hops ' + ram.saveData.hops;
  },
  draw: (scene) => scene.rect(0, 0, 16, 8, { color: 3 }),
});`;

/** A site whose `mode` can be changed, and the whole of Chromium with a profile, since the shell cannot install apps. */
async function openSite(context) {
  need(context, { chromium: hasProgram('chromium') });
  const folder = new Folder();
  const site = { mode: 'up', folder };
  const serve = serveStatic(folder.path('site'), { maxAge: '1h' });
  const server = createServer((request, response) => {
    if (site.mode === 'down') request.socket.destroy();
    else if (site.mode === 'stalling')
      response.writeHead(200, { 'content-type': 'text/html' }).write('<!doctype html>');
    else if (site.mode === 'failing') response.writeHead(503).end();
    else serve(request, response, () => response.writeHead(404).end());
  });
  const url = `http://127.0.0.1:${await listen(server)}/`;
  const executablePath = String(spawnSync('which', ['chromium']).stdout).trim();
  const browser = await chromium.launchPersistentContext(folder.path('profile'), { executablePath });
  onTestFinished(async () => {
    await browser.close();
    server.close().closeAllConnections();
  });
  await browser.addInitScript(() => {
    if (navigator.storage) navigator.storage.persist = async () => Object.assign(window, { askedToPersist: true });
  });
  return Object.assign(site, {
    async release(name, release, out, flags = '') {
      folder.write('game.ts', gameSource(name, release));
      const built = await folder.rcade(`build game.ts --app --out site/${out} ${flags}`.trim());
      expect(built).toMatchObject({ status: 0, stderr: '' });
    },
    async open(path) {
      const page = await browser.newPage();
      await page.goto(url + path);
      return Object.assign(page, gameIn(page, page));
    },
  });
}

/** Waits for the page's own worker. An app in a folder above it may have one too. */
const isReady = (page) =>
  until(() =>
    page.evaluate(async () => {
      const registration = await navigator.serviceWorker.getRegistration();
      return registration?.scope === location.href && registration.active?.state === 'activated';
    }),
  );

async function installabilityErrors(page) {
  const devtools = await page.context().newCDPSession(page);
  return (await devtools.send('Page.getInstallabilityErrors')).installabilityErrors;
}

test('an app installs, starts on a bad network or none, and takes a new release at its next start', async (context) => {
  const site = await openSite(context);
  await site.release('frog', 'one', 'games/frog');
  const playing = await site.open('games/frog/');
  await isReady(playing);
  expect([
    await installabilityErrors(playing),
    await playing.evaluate('askedToPersist'),
    await playing.title(),
  ]).toEqual([[], true, 'The <frog>']);
  await playing.runs(1);
  await playing.keyboard.press('Space');
  await playing.shows(/frog one, hops 1/, '.echo');
  await until(() => playing.evaluate(() => Object.values(localStorage).includes('{"hops":1}')));

  for (site.mode of ['down', 'failing', 'stalling'])
    await (await site.open('games/frog/index.html?seed=a')).shows(/frog one, hops 1/, '.echo');

  site.mode = 'up';
  await site.release('frog', 'two', 'games/frog');
  await (await site.open('games/frog/')).shows(/frog two, hops 1/, '.echo');
  expect(await playing.textContent('.echo')).toBe('frog one, hops 1');
  site.mode = 'down';
  await (await site.open('games/frog/')).shows(/frog two, hops 1/, '.echo');

  const { width, data } = decode(site.folder.bytes('site/games/frog/icon-192.png'));
  const pixelAt = (x, y) => [...data.subarray(4 * (y * width + x)).subarray(0, 4)];
  expect([width, pixelAt(96, 96), pixelAt(96, 0)]).toEqual([192, [0xe0, 0x43, 0x4c, 255], [0, 0, 0, 0]]);
});

test("an app leaves the other pages and games of its site alone, and keeps its template's files", async (context) => {
  const site = await openSite(context);
  const template =
    '<!DOCTYPE html>\n<!-- mine -->\n<html><head><link rel="stylesheet" href="look.css"></head><div>{{game}}</div>';
  site.folder.write('template.html', template);
  site.folder.write('site/toad/look.css', 'div { width: 123px }');
  site.folder.write('site/about.html', 'about');
  await site.release('frog', 'one', '.');
  await site.release('toad', 'one', 'toad', '--template template.html --controls none');
  await isReady(await site.open(''));
  expect(await (await site.open('about.html')).textContent('body')).toBe('about');
  const toad = await site.open('toad/');
  await isReady(toad);
  expect(await installabilityErrors(toad)).toEqual([]);
  await until(() =>
    toad.evaluate(async () => Boolean(await caches.match('look.css', { cacheName: `rcade ${location}` }))),
  );

  site.mode = 'down';
  await (await site.open('')).shows(/frog one/, '.echo');
  const offline = await site.open('toad/');
  await offline.shows(/toad one/, '.echo');
  expect((await offline.locator('.rcade').boundingBox()).width).toBe(123);
});

test('the build replaces no file that is not from an earlier one', async () => {
  const folder = new Folder({ 'site/index.html': 'mine' });
  const { status, stderr } = await folder.rcade('build snake --app --out site');
  expect([status, stderr, folder.list('site')]).toEqual([
    2,
    expect.stringMatching(/already exists/),
    ['site/index.html'],
  ]);
  expect((await folder.rcade('build snake --app --out game.html')).stderr).toMatch(/--app writes a folder/);
});
