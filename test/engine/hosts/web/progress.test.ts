import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { startRelay } from '../../../../engine/hosts/node/online/server.js';
import { drop, folderWithPage, gameIn, openBuilt, openPage } from '../../../support/browser.js';
import { Folder, ROOT, until } from '../../../support/folder.js';
import { HEADER, walkerSource } from '../../../support/games.js';
import { proxyFor } from '../../../support/proxy.js';

/** W scores a point. */
const scoring = (id = 'first') =>
  walkerSource({
    fields: `id: '${id}', saveData: { best: 0 },`,
    extra: `const score = (ram.objects.score = (ram.objects.score ?? 0) + Number(ram.actions.up));
      ram.saveData.best = Math.max(ram.saveData.best, score); ram.echo = 'score ' + score + ' best ' + ram.saveData.best;`,
  });

const echoes = (page, text) => page.shows(new RegExp(`${text}$`), '.echo');
const storedIn = (page, id) => page.evaluate((key) => JSON.parse(localStorage[key] ?? '{}'), `rcade:id:${id}:save`);

async function scoreUpTo(page, score) {
  const now = Number((await page.shows(/score (\d+)/, '.echo'))[1]);
  for (let point = now + 1; point <= score; point++) {
    await page.keyboard.press('w');
    await page.shows(new RegExp(`score ${point} `), '.echo');
  }
}

test('a savestate, a restart and a replay take no progress back, and data of the last release is found', async (context) => {
  const before = `localStorage['rcade:save:walker'] ??= '{"best":3}'`;
  const { page, saved } = await openBuilt(context, scoring(), { before });
  await echoes(page, 'best 3');
  await page.keyboard.press('F5');
  await scoreUpTo(page, 4);
  await page.keyboard.press('F9');
  await echoes(page, 'score 0 best 4');
  expect((await saved()).ok).toBe(true);
  await page.reload();
  await scoreUpTo(page, 5);
  await page.keyboard.press('Home');
  await page.choose('new game');
  await echoes(page, 'score 0 best 5');

  const taps = [1, 2, 3, 4, 5, 6].map((tick) => `${10 * tick},1,tap,up\n`).join('');
  await drop(page, 'friend.csv', `${HEADER}${taps}99999,,end,\n`);
  await echoes(page, 'score 6 best 6');
  await page.shows(/not saved/);
  expect(await storedIn(page, 'first')).toEqual({ best: 5 });
  await page.keyboard.press('F9');
  await echoes(page, 'score 0 best 5');
  await scoreUpTo(page, 7);
  await page.reload();
  await echoes(page, 'score 0 best 7');

  await page.goto((await folderWithPage(scoring('second'))).url);
  await echoes(page, 'score 0 best 0');
  expect(page.problems).toEqual([]);
});

test('two tabs both show the better score', async (context) => {
  const { page, folder } = await openBuilt(context, scoring());
  const other = await page.context().newPage();
  Object.assign(other, gameIn(other, other));
  await other.goto(folder.url);
  await echoes(other, 'best 0');
  await page.bringToFront();
  await scoreUpTo(page, 4);
  await until(async () => (await storedIn(other, 'first')).best === 4);
  await other.bringToFront();
  await scoreUpTo(other, 1);
  await echoes(other, 'score 1 best 4');
  await other.close();
  const copies = await page.evaluate("localStorage['rcade:id:first:copies']");
  expect([await storedIn(page, 'first'), copies]).toEqual([{ best: 4 }, undefined]);
});

test('damaged data is set aside, and a storage that is full is reported until it has room', async (context) => {
  const { page } = await openBuilt(context, scoring(), { before: `localStorage['rcade:id:first:save'] = '{"best":'` });
  await page.shows(/The saved progress is damaged/);
  expect(JSON.parse(await page.evaluate("localStorage['rcade:id:first:copies']"))[0].text).toBe('{"best":');
  await page.evaluate(() => {
    localStorage['rcade:id:first:save'] = '{}';
    for (let size = 1 << 23; size >= 1; size >>= 1) {
      try {
        localStorage.filler = (localStorage.filler ?? '') + 'x'.repeat(size);
      } catch {}
    }
  });
  await scoreUpTo(page, 1);
  await page.shows(/not saved.*The browser's storage is full/);
  await page.evaluate("localStorage.removeItem('filler')");
  await until(async () => (await storedIn(page, 'first')).best === 1);
});

test("Embers' long night stays unlocked after a jump back into the last fight", async (context) => {
  const demo = readFileSync(join(ROOT, 'games/embers/demo.csv'), 'utf8');
  const end = Number(/(\d+),,end,/.exec(demo)[1]);
  // A savestate plays the demo up to its last dialogue, which real keys could not do on every machine.
  const savestate = demo.replace(/\d+,,end,/, `${end - 400},,end,`);
  const { page } = await openBuilt(context, 'embers', {
    before: `localStorage['rcade embers 1'] = ${JSON.stringify(savestate)}`,
  });
  await page.runs(1);
  await page.keyboard.press('F9');
  await page.shows(/^tick \d{4,} .*play/);
  await until(async () => (await page.keyboard.press('f')) ?? (await storedIn(page, 'rcade-embers')).longNight);
  for (let jump = 0; jump < 6; jump++) await page.keyboard.press('PageUp');
  await page.shows(/replay/);
  await page.keyboard.press('d');
  await page.shows(/1x +play/);
  await page.runs(40);
  await page.reload();
  expect((await storedIn(page, 'rcade-embers')).longNight).toBe(true);
});

test('two pages play Embers through 150 ms of lag, with options and progress of their own', async (context) => {
  const folder = new Folder({ 'site/index.html': '' });
  const server = await startRelay({ pages: folder.path('site') });
  onTestFinished(() => server.close('the test is over.'));
  const { link } = await proxyFor(server.url, 75);
  await folder.rcade(`build embers --out site/index.html --force --relay ${link}`);
  const [host, guest] = await Promise.all([openPage(context), openPage(context)]);
  await host.addInitScript(`localStorage['rcade:save:embers'] = '{"best":1}'`);
  await host.goto(`${server.url}?name=host`);
  await host.choose('play online');
  await guest.goto((await host.getByLabel('Link to this room').inputValue()).replace('?', '?name=guest&'));
  await guest.shows(/tick \d+ +seat 2 +ping/);

  await guest.choose('options');
  await guest.getByRole('slider', { name: 'music' }).fill('2');
  await guest.choose('keys');
  await guest.choose('dash');
  await guest.keyboard.press('k');
  await guest.shows(/dash k/, '.menu');
  await host.runs(30);
  await guest.choose('back');
  await guest.choose('back');
  await guest.choose('resume');

  // The host begins and gets through the dialogue. The guest joins, and both walk into the first fight.
  const bests = () => Promise.all([host, guest].map(async (page) => (await storedIn(page, 'rcade-embers')).best ?? 0));
  for (const page of [host, guest]) await page.keyboard.down('d');
  for (let press = 0; press < 900 && Math.min(...(await bests())) <= 1; press++) {
    for (const page of [host, guest]) await page.keyboard.press('f', { delay: 20 });
    await guest.keyboard.press('k');
    await host.keyboard.press('Space');
  }
  await guest.save('save replay', folder.path('match.csv'));
  const { json } = await folder.rcade('verify match.csv --json');
  expect(json.ok).toBe(true);
  expect(folder.read('match.csv')).toMatch(/0,1,save,"esc:\{""best"":1,.*[\s\S]*,2,press,dash/);
  for (const page of [host, guest]) await page.reload();
  expect(Math.min(...(await bests()))).toBeGreaterThan(1);
  const options = [host, guest].map((page) => page.evaluate("localStorage['rcade:id:rcade-embers:options']"));
  expect(await Promise.all(options)).toEqual([undefined, expect.stringContaining('"music": 2')]);
  expect([...host.problems, ...guest.problems]).toEqual([]);
});
