import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { encode } from 'uqr';
import { expect, onTestFinished, test } from 'vitest';
import { WebSocket } from 'ws';
import { startRelay } from '../../../../engine/hosts/node/online/server.js';
import { gameIn, openPage } from '../../../support/browser.js';
import { Folder, until } from '../../../support/folder.js';
import { walkerSource } from '../../../support/games.js';
import { hasProgram, need } from '../../../support/needs.js';
import { proxyFor } from '../../../support/proxy.js';

const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };
/** The page names its relay, so the tests share one build by using the same port in turn. */
const built = { port: 0, page: '' };

/** A relay that serves a page. Its sockets pass through a proxy, which can be taken down while the page still loads. */
async function site() {
  const folder = new Folder({ 'game.ts': walkerSource({ fields: 'players: 3,' }), 'site/index.html': '' });
  const pages = folder.path('site');
  const data = folder.path('rooms');
  let server = await startRelay({ pages, data });
  onTestFinished(() => server.close('the test is over.'));
  const proxy = await proxyFor(server.url, 0, built.port);
  built.port = Number(new URL(proxy.link).port);
  built.page ||= await folder
    .rcade(`build game.ts --out page.html --relay ${proxy.link}`)
    .then(() => folder.read('page.html'));
  folder.write('site/index.html', built.page);
  return {
    folder,
    proxy,
    url: server.url,
    relay: () => server.relay,
    async restart(rooms = data) {
      proxy.setDown(true);
      server.close();
      server = await startRelay({ pages, data: rooms, port: Number(new URL(server.url).port) });
      proxy.setDown(false);
    },
  };
}

async function giveName(page, name) {
  await page.getByLabel('Your name').fill(name);
  await page.getByLabel('Your name').press('Enter');
}

const linkOn = (page) => page.getByLabel('Link to this room').inputValue();
const card = (page, pattern) => page.shows(pattern, '.online');

/** Another tab of the same browser, as when a link is opened from a chat. */
async function anotherTab(page, address) {
  const tab = await page.context().newPage();
  await tab.goto(address);
  return Object.assign(tab, gameIn(tab, tab));
}

test('on a phone: a name, a lobby that fits, and a room that outlasts a relay that is down and a reload', async (context) => {
  const [page, { url, proxy, relay }] = await Promise.all([openPage(context, PHONE), site()]);
  const shared = [];
  await page.exposeFunction('noteShare', (data) => shared.push(data.url));
  await page.addInitScript(() => Object.assign(navigator, { share: (data) => window.noteShare(data) }));
  proxy.setDown(true);
  await page.goto(url);
  await page.choose('play online');
  await card(page, /No connection.*cannot be reached.*try again.*new room.*play alone/);
  proxy.setDown(false);
  await page.reload();
  await giveName(page, '<b>Ada</b>');
  await card(page, /1<b>Ada<\/b>you.*2open seat.*Nobody else can open this link/);
  const link = await linkOn(page);
  await page.choose('share');
  await page.choose('copy link');
  await card(page, /copied/);
  expect([shared, relay().rooms]).toEqual([[link], 1]);
  for (const viewport of [PHONE.viewport, { width: 844, height: 390 }]) {
    await page.setViewportSize(viewport);
    const fits = (it) => it.scrollHeight <= it.clientHeight && it.scrollWidth <= it.clientWidth;
    const heights = await page.locator('.online button:visible').evaluateAll((all) => all.map((it) => it.offsetHeight));
    expect([await page.locator('.online').evaluate(fits), Math.min(...heights)]).toEqual([true, 44]);
  }
  proxy.setDown(true);
  await card(page, /connection to the relay is lost/);
  expect(await page.textContent('.status')).not.toContain('ping');
  proxy.setDown(false);
  await giveName(page, 'Ada');
  await card(page, /1Adayou/);
  await page.choose('leave');
  await until(() => relay().rooms === 0);
  await page.runs(5);
});

test('a seat belongs to its player, and every ending has its true reason and a way on', async (context) => {
  const [host, friend, { folder, url, proxy, restart }] = await Promise.all([
    openPage(context),
    openPage(context),
    site(),
  ]);
  await host.goto(`${url}?host`);
  await giveName(host, 'Ada');
  const link = await linkOn(host);

  await friend.goto(link.slice(0, -20));
  await card(friend, /the part after # is cut short\. Copy the whole link again\./);
  await friend.goto(link.slice(0, -2));
  await card(friend, /the part after # is wrong or cut short/);
  await friend.goto(link);
  await card(host, /1Adayou.*2Player 2.*3open seat/);
  await host.choose('start');
  await friend.shows(/^tick [1-9]\d* {2}seat 2 {2}ping/);

  proxy.setDown(true);
  await friend.reload();
  await card(friend, /Reconnecting to the relay/);
  await host.shows(/reconnecting/, '.trouble');
  proxy.setDown(false);
  await friend.shows(/seat 2 {2}ping/);

  const copy = await anotherTab(friend, link);
  await card(friend, /You are playing elsewhere.*newer tab.*play here/);
  await copy.shows(/seat 2 {2}ping/);
  await copy.goto('about:blank');
  await host.shows(/Player 2 is reconnecting/, '.trouble');
  const newcomer = await openPage(context);
  await newcomer.goto(link);
  await newcomer.shows(/seat 3 {2}ping/);
  await giveName(newcomer, 'Bo');
  const onlooker = await openPage(context, PHONE);
  await onlooker.goto(link.replace('#', '&name=Cy#'));
  await onlooker.shows(/watching.*All seats are taken/);
  expect(await onlooker.locator('.thumb *').count()).toBe(0);
  await host.choose('players');
  await card(host, /2Player 2reconnecting.*3Bo.*Watching: Cy/);
  await host.choose('remove');
  await card(newcomer, /The host has removed you/);
  await onlooker.shows(/seat 3 {2}ping/);
  await onlooker.locator('.thumb *').first().waitFor();
  await Promise.all([onlooker.close(), newcomer.close()]);
  const reopened = await anotherTab(friend, link);
  await reopened.shows(/seat 2 {2}ping/);

  await reopened.choose('play alone');
  await reopened.goto(link);
  await restart();
  await reopened.shows(/seat 2 {2}ping/);
  await restart(folder.path('empty'));
  await card(host, /The relay no longer has this room/);
  await host.reload();
  await card(host, /The room is gone.*Ask the host for a new link/);
  await host.choose('new room');
  await card(host, /1Adayou/);
  expect(await linkOn(host)).not.toBe(link);
  await reopened.choose('play alone');
  await reopened.shows(/^tick \d+ {2}1x/);
});

test('a second tab can be a second player, a rename outlasts the name in the link, and an ended room stays ended', async (context) => {
  const [first, { url, proxy, relay }] = await Promise.all([openPage(context), site()]);
  await first.goto(`${url}?host`);
  const link = await linkOn(first);
  await first.goto(link.replace('#', '&name=Ada#'));
  await card(first, /1Adayou/);
  await giveName(first, 'Bo');
  await first.reload();
  await card(first, /1Boyou/);
  const second = await anotherTab(first, link);
  await first.choose('join as another player');
  await card(second, /1Boyou.*2Player 2/);
  relay().close('the host has left.');
  await card(second, /The host has left/);
  proxy.setDown(true);
  await second.choose('play alone');
  await second.goBack();
  await card(second, /The match is over.*The host has left/);
  expect(first.problems).toEqual([]);
});

test('in a portal, the invitation leads to the store page with a code, and a rebuild is explained to both', async (context) => {
  const [host, friend, { folder, url, proxy }] = await Promise.all([openPage(context), openPage(context), site()]);
  const build = () => folder.rcade(`build game.ts --out site/frame.html --relay ${proxy.link} --url ${url}store?key=1`);
  folder.write('site/store.html', '<iframe src="frame.html" width="700" height="500"></iframe>');
  const visit = async (page, address) => {
    await page.goto(address);
    return Object.assign(page.frames()[1], gameIn(page.frames()[1], page));
  };
  await build();
  const hosting = await visit(host, `${url}store`);
  await hosting.choose('play online');
  const [, link, code] = /^(\S+) .* (\w{5}-\w{5})$/.exec(await linkOn(hosting));
  expect([link.startsWith(`${url}store?`), link.includes('key=1')]).toEqual([true, true]);
  await card(hosting, new RegExp(`code ${code}`));
  folder.append('game.ts', '// edited');
  await build();
  const joining = await visit(friend, link);
  await joining.choose('join with a code');
  for (const [typed, answer] of [
    ['hello', /is not a room's code/],
    ['BBBBB BBBBB', /No open room has this code/],
    [code.toLowerCase(), /This game has been updated\. Ask the host to reload/],
  ]) {
    await joining.getByLabel("The room's code").fill(typed);
    await friend.keyboard.press('Enter');
    await card(joining, answer);
  }
  await hosting.getByText('the game has been updated. Reload the page').waitFor();
  await hosting.goto(hosting.url().replace('?', '?reloaded&'));
  await card(hosting, /1Player 1you/);
  await joining.choose('try again');
  await card(hosting, /1Player 1you.*2Player 2/);
});

test('a link that others could open is shown as a QR code', async (context) => {
  const [page, { url }] = await Promise.all([openPage(context, PHONE), site()]);
  await page.goto(`${url}?host`);
  const link = (await linkOn(page)).replace(url, 'http://games.example/').replace(/&relay=[^#]*/, '');
  // The test stands in for a public site: it answers with the page, and carries the page's messages to the relay.
  const relay = new WebSocket(url);
  await once(relay, 'open');
  await page.route('http://games.example/**', (route) => route.fulfill({ contentType: 'text/html', body: built.page }));
  await page.routeWebSocket(/room=/, (socket) => {
    socket.onMessage((text) => relay.send(text));
    relay.on('message', (data) => socket.send(String(data)));
  });
  await page.goto(link);
  const squares = await page.getByLabel('QR code').evaluate((canvas) => {
    const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
    return [...data].filter((_, at) => at % 4 === 0).map((red) => red === 0);
  });
  expect(squares).toEqual(encode(link, { border: 3 }).data.flat());
});

/** Playwright keeps every page visible and unthrottled, so this drives a Chromium of its own through the bare DevTools protocol. */
async function throttlingChromium(folder) {
  const flags = ['--headless', '--no-sandbox', '--disable-gpu', '--no-first-run', '--disable-background-networking'];
  const throttling = '--enable-features=IntensiveWakeUpThrottling:grace_period_seconds/1';
  const profile = folder.path('profile');
  const args = [...flags, throttling, '--remote-debugging-port=0', `--user-data-dir=${profile}`, 'about:blank'];
  const browser = spawn(process.env.RCADE_CHROMIUM ?? 'chromium', args, { stdio: 'ignore' });
  const portFile = () =>
    folder.has('profile/DevToolsActivePort') && readFileSync(`${profile}/DevToolsActivePort`, 'utf8');
  const [, port, path] = await until(() => /^(\d+)\n(.+)/.exec(portFile() || ''));
  const socket = new WebSocket(`ws://127.0.0.1:${port}${path}`).on('error', () => {});
  await once(socket, 'open');
  const answers = new Map();
  let calls = 0;
  socket.on('message', (data) => answers.get(JSON.parse(data).id)?.(JSON.parse(data).result));
  const call = (method, params, sessionId) =>
    new Promise((resolve) => {
      answers.set(++calls, resolve);
      socket.send(JSON.stringify({ id: calls, method, params, sessionId }));
    });
  onTestFinished(() => Promise.all([once(browser, 'exit'), browser.kill()]));
  return async (url) => {
    const { targetId } = await call('Target.createTarget', { url });
    const { sessionId } = await call('Target.attachToTarget', { targetId, flatten: true });
    return async (expression) => (await call('Runtime.evaluate', { expression }, sessionId))?.result.value;
  };
}

test('a hidden tab keeps its seat while Chromium runs its timers only once a minute', async (context) => {
  need(context, { Chromium: process.env.RCADE_CHROMIUM ?? hasProgram('chromium') });
  const { folder, url, relay } = await site();
  const openTab = await throttlingChromium(folder);
  // Chromium shortens its wait only for a tab that is hidden before it has drawn anything, so the game is put in afterwards.
  folder.write(
    'site/blank.html',
    '<!doctype html><script>requestAnimationFrame(() => (window.wasShown = true))</script>',
  );
  const evaluate = await openTab(`${url}blank.html?host`);
  await until(() => evaluate('window.wasShown'));
  await openTab('about:blank');
  await until(() => evaluate('document.hidden'));
  await evaluate(`document.write(${JSON.stringify(built.page)}), document.close()`);
  const press = (label) =>
    until(() =>
      evaluate(
        `[...document.querySelectorAll('button')].find((it) => it.textContent === '${label}' && !it.hidden).click(), true`,
      ).then((it) => it === true),
    );
  await press('start');
  await evaluate('setInterval(() => (window.timerRanAt = performance.now()), 50)');
  // Without a worker, the relay would drop the tab after 5 s of this.
  const peers = new Set();
  await until(async () => {
    peers.add(relay().population);
    return evaluate('document.hidden && performance.now() - timerRanAt > 7000');
  });
  expect([[...peers], await evaluate("document.querySelector('.status').textContent")]).toEqual([
    [1],
    expect.stringMatching(/^tick \d{3,} {2}seat 1 {2}ping/),
  ]);
});
