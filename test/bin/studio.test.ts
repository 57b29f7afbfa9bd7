import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { get } from 'node:http';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { WebSocket } from 'ws';
import { Folder, ROOT, until } from '../support/folder.js';
import { HEADER, walkerSource } from '../support/games.js';
import { openStudio, serveStudio } from '../support/studio.js';

const demo = (game) => readFileSync(join(ROOT, 'games', game, 'demo.csv'), 'utf8');
const lane = (name) => `[data-lane="${name}"]`;
const WALK = `${HEADER}10,1,press,right\n14,1,release,right\n300,,end,\n`;
const walking = (source = walkerSource()) => new Folder({ 'game.ts': source, 'run.csv': WALK });
const keyLines = (folder) => folder.read('run.csv').match(/^\d+,\d,.*$/gm);

test('an input that is painted, undone, redone and saved verifies to the hash that the page shows', async (context) => {
  const folder = new Folder({ 'run.csv': `# my route\n${demo('hopper')}` });
  const page = await openStudio(context, folder, 'run.csv');
  const original = await page.endHash();
  expect(demo('hopper')).toContain(original);
  await page.goTo(200);
  const before = await page.textContent('#hash');
  await page.dragRoll(lane('1 left'), 190, 197);
  const edited = await page.endHash();
  expect([edited, await page.textContent('#hash')]).toEqual([
    expect.not.stringMatching(original),
    expect.not.stringMatching(before),
  ]);
  await page.keyboard.press('Control+z');
  expect([await page.endHash(), await page.textContent('#hash')]).toEqual([original, before]);
  await page.getByText('Redo').click();
  expect(await page.endHash()).toBe(edited);
  await page.saves();
  expect((await folder.rcade('verify run.csv --json')).json).toMatchObject({ ok: true, hash: edited });
  expect(folder.read('run.csv')).toMatch(/^190,1,press,left\n(.*\n)*198,1,release,left$/m);
  expect(folder.read(folder.list('data/replays')[0])).toMatch(/^# my route/);
  expect(page.problems).toEqual([]);
});

test('it finds a planted divergence, as a failing hash row and against the other replay', async (context) => {
  const planted = `${demo('hopper')}1000,1,tap,left\n`;
  const page = await openStudio(context, new Folder({ 'bad.csv': planted }), 'bad.csv');
  await page.locator('#hash-rows').getByText('tick 1020').click();
  await page.isOn(1020);
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), page.getByText('Compare…').click()]);
  await chooser.setFiles(join(ROOT, 'games/hopper/demo.csv'));
  await page.isOn(1001);
  await page.shows(/objects\.stage\.hero\.dx is/, '#differences');
  expect(await page.textContent('#verdict')).toContain('demo.csv first differs on tick 1001');
  expect(page.problems).toEqual([]);
});

test('ticks are inserted, moved and deleted, and a press is slid, by mouse and by keys', async (context) => {
  const folder = walking();
  const page = await openStudio(context, folder, 'run.csv --game game.ts');
  const after = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
    await page.waitForSelector('.unsaved');
    await page.saves();
    return keyLines(folder).map((line) => Number.parseInt(line, 10));
  };
  await page.dragRoll('.body .ticks', 3, 5);
  expect(await after('i')).toEqual([13, 17]);
  expect(await after('Home', 'Shift+ArrowDown', 'Delete')).toEqual([11, 15]);
  await page.dragRoll('.body .ticks', 11, 14);
  await page.dragRoll('.body .ticks', 12, 17);
  expect(await after('Alt+ArrowUp')).toEqual([15, 19]);
  await page.keyboard.down('Shift');
  await page.dragRoll(lane('1 right'), 16, 6);
  await page.keyboard.up('Shift');
  expect(await after()).toEqual([5, 9]);
  expect(await after('Home', '1')).toEqual([0, 1, 5, 9]);
  expect([folder.read('run.csv').endsWith('301,,end,\n'), page.problems]).toEqual([true, []]);
});

test('a new run is recorded from the keyboard, and scrubbing moves the marks of the stores', async (context) => {
  const folder = new Folder({ 'game.ts': walkerSource() });
  const page = await openStudio(context, folder, 'game.ts --record run.csv');
  // The second time changes nothing, and must give the keys back all the same.
  for (const _ of [1, 2]) await page.goTo(50);
  await page.keyboard.press('r');
  await page.keyboard.down('d');
  await until(async () => Number(await page.inputValue('#tick')) > 80);
  await page.keyboard.press('Escape');
  await page.waitForSelector('.unsaved');
  await page.saves();
  expect(folder.keyRows('run.csv')).toEqual(['press right', 'release right']);
  expect((await folder.rcade('verify run.csv --json')).json).toMatchObject({ ok: true, hash: await page.endHash() });
  const { x, y, width } = await page.locator('#scrubber').boundingBox();
  await page.mouse.click(x + (width * 325) / 600, y + 10);
  await page.isOn(325);
  await page.waitForSelector('[data-store="pair 10"][title="320, 310"]');
});

test('a pinned path is redrawn when a constant is saved, and broken code leaves the old running', async (context) => {
  const source = (speed) => walkerSource({ extra: `ram.objects.dot.y += ${speed};` });
  const folder = walking(source(0.01));
  const page = await openStudio(context, folder, 'run.csv --game game.ts');
  await page.goTo(12);
  await page.click('[data-path="objects.dot"] .key');
  await page.waitForSelector('[data-path="objects.dot.x"].changed');
  expect(await page.locator('[data-path="objects.dot.sprite"].changed').count()).toBe(0);
  await page.getByLabel('Pin objects.dot', { exact: true }).click();
  const path = async () => (await page.endHash()) && page.$eval('.paths', (canvas) => canvas.toDataURL());
  const first = await path();
  folder.write('game.ts', source(-0.01));
  await page.shows(/Reloaded walker/, 'footer');
  const second = await path();
  folder.write('game.ts', source('('));
  await page.shows(/game\.ts:9: Unexpected/, 'footer');
  expect([first === second, second === (await path())]).toEqual([false, true]);
  await page.getByLabel('Pin objects.dot.x').click();
  await page.locator('[data-pin="objects.dot.x"]').getByLabel('Last change').click();
  await page.isOn(11);
  folder.write('game.ts', source("ram.ticks === 5 ? ram.objects['<b>'].x : 0"));
  await page.shows(/^game\.ts:9: walker failed in custom on tick 5/, '.crash');
});

test('it asks before edits are lost, by leaving or by saving over a file that has changed', async (context) => {
  const folder = walking();
  const page = await openStudio(context, folder, 'run.csv --game game.ts');
  const asked = [];
  page.on('dialog', (dialog) => (asked.push(dialog.type()) === 3 ? dialog.accept() : dialog.dismiss()));
  await page.dragRoll(lane('1 up'), 2, 3);
  await page.waitForSelector('.unsaved');
  await page.evaluate('setTimeout(() => location.reload())');
  await until(() => asked.length === 1);
  folder.append('run.csv', '20,1,tap,left\n');
  await page.keyboard.press('Control+s');
  await page.shows(/run\.csv has changed/, 'footer');
  expect(folder.read('run.csv')).toContain('tap,left');
  await page.saves();
  expect([asked, folder.keyRows('run.csv')[0]]).toEqual([['beforeunload', 'confirm', 'confirm'], 'press up']);
  expect(folder.read(folder.list('data/replays')[0])).toContain('tap,left');
});

test('the server answers no foreign Host or Origin, and writes nothing but a replay', async () => {
  const folder = walking();
  const server = await serveStudio(folder, 'run.csv --game game.ts');
  const { origin } = new URL(server.url);
  const status = async (headers, path = '') =>
    (await once(get(server.url + path, { headers }), 'response'))[0].resume().statusCode;
  const statuses = [
    status({}),
    status({ host: 'example.com' }),
    status({ origin: 'http://example.com' }),
    status({}, 'run.csv'),
  ];
  expect(await Promise.all(statuses)).toEqual([200, 403, 403, 404]);
  for (const headers of [
    {},
    { origin: 'http://example.com' },
    { origin: 'null' },
    { host: 'example.com', origin: 'http://example.com' },
  ]) {
    expect((await once(new WebSocket(server.url, { headers }), 'error'))[0].message).toContain('403');
  }
  const tab = new WebSocket(server.url, { origin });
  await once(tab, 'message');
  for (const message of ['{', 'null', JSON.stringify({ type: 'save', text: 'no replay' })]) tab.send(message);
  expect(JSON.parse((await once(tab, 'message'))[0])).toMatchObject({ type: 'not saved' });
  server.child.kill('SIGINT');
  expect([(await server.done).status, folder.read('run.csv')]).toEqual([0, WALK]);
});

test.each([
  ['missing.csv', /^missing\.csv: cannot read it/],
  ['snake --record run.csv', /^run\.csv already exists/],
  ['run.csv --game game.ts --ticks 9000000', /^run\.csv: the studio takes runs of up to 5000000 ticks/],
])('rcade studio %s is refused', async (args, message) => {
  expect(await walking().rcade(`studio ${args}`)).toMatchObject({ status: 2, stderr: expect.stringMatching(message) });
});
