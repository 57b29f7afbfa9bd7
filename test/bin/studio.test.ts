import { createHash, randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { get } from 'node:http';
import { SourceMap } from 'node:module';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { WebSocket } from 'ws';
import { Folder, ROOT, sleep, until } from '../support/folder.js';
import { HEADER, walkerSource } from '../support/games.js';
import { openStudio, openTab, serveStudio } from '../support/studio.js';
import { cartridge } from '../support/whole-program.js';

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
  await page.shows(/^h/, '#hash');
  const [expected] = /(?<=^1020,,hash,).*/m.exec(planted);
  expect(await page.textContent('#hash-rows')).toContain(
    `The file has ${expected}, and the run gives ${await page.textContent('#hash')}.`,
  );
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
  expect(folder.read('run.csv')).toMatch(/^0,,origin,file-/m);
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
  await page.locator('[data-pin="objects.dot.x"]').getByLabel('Previous change').click();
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

test("saving over another tab's save keeps a copy of it", async (context) => {
  const folder = walking();
  const first = await openStudio(context, folder, 'run.csv --game game.ts');
  const second = await openTab(context, first.server);
  second.on('dialog', (dialog) => dialog.accept());
  for (const [page, action] of [
    [first, 'up'],
    [first, 'down'],
    [second, 'left'],
  ]) {
    await page.addRow('tap', action);
    await page.saves();
  }
  const taps = (file) => folder.read(file).match(/(?<=tap,).*/g);
  expect(taps('run.csv')).toEqual(['left']);
  // The first tab's second save replaced only its own, so that made no copy.
  expect(folder.list('data/replays').map(taps)).toHaveLength(2);
  expect(folder.list('data/replays').map(taps)).toContainEqual(['up', 'down']);
});

test('edits outlive an endless loop and a restart, and are offered until saved or discarded', async (context) => {
  const folder = new Folder({ 'game.ts': walkerSource({ extra: 'while (ram.actions.down);' }) });
  const frozen = await openStudio(context, folder, 'game.ts --seed first');
  await frozen.addRow('tap', 'up');
  await frozen.getByLabel('Value').fill('down');
  frozen.keyboard.press('Enter').catch(() => {});
  await until(() => folder.list('data/drafts').some((file) => folder.read(file).includes('tap,down')));
  frozen.server.child.kill('SIGKILL');
  await frozen.close();

  folder.write('game.ts', walkerSource());
  const page = await openStudio(context, folder, 'game.ts --seed second');
  await page.getByText('Restore').click();
  await page.waitForSelector('.unsaved');
  await page.saves();
  const [saved] = folder.list('data/replays');
  expect(folder.read(saved)).toMatch(/seed,first\n0,1,tap,up\n0,1,tap,down\n/);
  await until(() => folder.list('data/drafts').length === 0);

  await page.addRow('tap', 'left');
  await until(() => folder.list('data/drafts').length === 1);
  page.on('dialog', (dialog) => dialog.accept());
  await page.reload();
  await page.getByText('Discard').click();
  await until(() => folder.list('data/drafts').length === 0);
  await page.frames();
  expect([await page.locator('.draft, .unsaved').count(), page.problems]).toEqual([0, []]);
});

const draftsIn = (folder) =>
  folder.list('data/drafts').flatMap((file) => folder.read(file).match(/(?<=tap,).*/g) ?? []);
const tapsIn = (folder, file) => folder.read(file).match(/(?<=tap,).*/g);

async function stop({ child, done }) {
  child.kill('SIGINT');
  await done;
}

/** Reloads a page that has unsaved edits. */
function reload(page) {
  page.once('dialog', (dialog) => dialog.accept());
  return page.reload();
}

test("a tab's draft is offered to another tab only once the first has closed", async (context) => {
  const folder = walking();
  const first = await openStudio(context, folder, 'run.csv --game game.ts');
  await first.addRow('tap', 'up');
  await until(() => draftsIn(folder).length === 1);
  const second = await openTab(context, first.server);
  await second.addRow('tap', 'down');
  expect(await second.locator('.draft').count()).toBe(0);
  await first.close();

  // The tab's own edits take the restored draft's place on offer, and no undo reaches back past either.
  await second.getByText('Restore').click();
  await second.shows(/^tap up/, '.tick-rows li');
  await second.keyboard.press('Control+z');
  await second.saves();
  await until(() => draftsIn(folder).join() === 'down');
  expect(tapsIn(folder, 'run.csv')).toEqual(['up']);
  await second.getByText('Restore').click();
  await second.shows(/^tap down/, '.tick-rows li');
  expect(second.problems).toEqual([]);
});

test('a draft outlives being discarded through a second server', async (context) => {
  const folder = walking();
  const first = await openStudio(context, folder, 'run.csv --game game.ts');
  await first.addRow('tap', 'up');
  await until(() => draftsIn(folder).length === 1);
  const second = await openStudio(context, folder, 'run.csv --game game.ts');
  await second.getByText('Discard').click();
  await until(() => folder.list('data/drafts').length === 0);
  await reload(first);
  await first.getByText('Restore').click();
  expect(await first.shows(/^tap up/, '.tick-rows li')).toBeTruthy();
});

test('edits made while the server is stopped outlive a reload', async (context) => {
  const folder = walking();
  const page = await openStudio(context, folder, 'run.csv --game game.ts');
  await page.addRow('tap', 'up');
  await stop(page.server);
  await page.shows(/has stopped/, 'footer');
  await page.addRow('tap', 'down');
  await reload(page).catch(() => {});
  await page.goto((await serveStudio(folder, 'run.csv --game game.ts')).url);
  await until(() => draftsIn(folder).join() === 'up,down');
  await page.getByText('Restore').click();
  await page.waitForSelector('.unsaved');
  await page.saves();
  expect(tapsIn(folder, 'run.csv')).toEqual(['up', 'down']);
  await until(async () => draftsIn(folder).length + (await page.evaluate('localStorage.length')) === 0);
});

test('saving a restored draft asks before it replaces a newer change of the file', async (context) => {
  const folder = walking();
  const page = await openStudio(context, folder, 'run.csv --game game.ts');
  await page.addRow('tap', 'up');
  folder.append('run.csv', '20,1,tap,left\n');
  await reload(page);
  await page.getByText('Restore').click();
  await page.waitForSelector('.unsaved');
  await page.keyboard.press('Control+s');
  await page.shows(/^(Not saved|Saved)/, 'footer');
  expect([tapsIn(folder, 'run.csv'), draftsIn(folder)]).toEqual([['left'], ['up']]);
});

test('the page of a new run goes on through restarts of its command', async (context) => {
  const folder = new Folder({ 'game.ts': walkerSource() });
  const page = await openStudio(context, folder, 'game.ts --seed mine');
  let { server } = page;
  for (const action of ['up', 'down']) {
    await page.addRow('tap', action);
    await stop(server);
    await page.shows(/has stopped/, 'footer');
    // A new run's file is named after the second in which it began.
    await sleep(1000);
    server = await serveStudio(folder, 'game.ts');
    await page.shows(/^Reconnected/, 'footer');
    await page.saves();
  }
  expect(folder.read(`data/replays/${await page.textContent('.file')}`)).toMatch(/mine\n0,1,tap,up\n0,1,tap,down/);
});

test("explore's command opens a finding on its tick, with its message", async (context) => {
  const top = 'export const explore = { always: { near: ({ objects }) => objects.dot.x < 9 } };';
  const folder = new Folder({ 'game.ts': walkerSource({ top }) });
  const { stdout } = await folder.rcade('explore game.ts --budget 3000 --jobs 1 --out found');
  const [, message, tick, args] = /^broken +(.* tick (\d+).*)\n.*\n +open: +rcade studio (.*)/.exec(stdout) ?? [];
  const page = await openStudio(context, folder, args);
  await page.isOn(tick);
  expect(await page.textContent('.note')).toContain(message);
});

test('the arrow keys stay with the Player list until Escape', async (context) => {
  const page = await openStudio(context, walking(walkerSource({ fields: 'players: 3,' })), 'run.csv --game game.ts');
  await page.getByLabel('Player').focus();
  for (const key of ['ArrowDown', 'ArrowDown', 'Escape', 'ArrowDown']) await page.keyboard.press(key);
  await page.frames();
  expect([await page.getByLabel('Player').inputValue(), await page.inputValue('#tick')]).toEqual(['3', '1']);
});

test('a comparison says which run is the longer', async (context) => {
  const folder = walking();
  folder.write('short.csv', WALK.replace('300', '100'));
  const page = await openStudio(context, folder, 'run.csv short.csv --game game.ts');
  await page.shows(/plays the same/, '#verdict');
  expect(await page.textContent('#verdict')).toContain('It ends there, and this run goes on to tick 300.');
});

test('a long save row is shown in brief, and is edited as JSON', async (context) => {
  const folder = walking(walkerSource({ fields: "players: 2, saveData: { best: 0, map: '' }," }));
  const map = 'x'.repeat(63_000);
  folder.append('run.csv', `5,2,save,"{""map"":""${map}"",""best"":1}"\n`);
  const page = await openStudio(context, folder, 'run.csv --game game.ts');
  await page.goTo(5);
  expect((await page.textContent('.inputs')).length).toBeLessThan(1000);
  await page.locator('.tick-rows').getByText('2 save').click();
  const text = await page.getByLabel('Value').inputValue();
  // This fits by itself, but not with the default that it lacks.
  await page.getByLabel('Value').fill(JSON.stringify({ map: 'x'.repeat(63_988) }));
  await page.getByText('Change row').click();
  await page.shows(/^saveData is longer/, 'footer');
  await page.getByLabel('Value').fill(text.replace('"best": 1', '"best": 7'));
  await page.getByText('Change row').click();
  await page.waitForSelector('.unsaved');
  await page.saves();
  expect(keyLines(folder)[0].replace(map, 'MAP')).toBe('5,2,save,"esc:{""map"":""MAP"",""best"":7}"');
  expect([keyLines(folder).length, page.problems]).toEqual([3, []]);
});

test('a draft that an earlier release left is offered, and saving it asks first', async (context) => {
  const folder = walking();
  const subject = createHash('sha256').update(folder.path('run.csv')).digest('hex').slice(0, 16);
  folder.write(`data/drafts/${subject}-${randomUUID()}.csv`, `${HEADER}0,,format,2\n0,1,tap,up\n`);
  const page = await openStudio(context, folder, 'run.csv --game game.ts');
  await page.getByText('Restore').click();
  await page.shows(/^tap up/, '.tick-rows li');
  await page.keyboard.press('Control+s');
  await page.shows(/^Not saved/, 'footer');
  expect(folder.read('run.csv')).toBe(WALK);
});

test('a page reload keeps the tick, the pins and a compile error, and a restarted server is found', async (context) => {
  const folder = walking();
  const page = await openStudio(context, folder, 'run.csv --game game.ts');
  await page.goTo(40);
  await page.getByLabel('Pin objects.dot', { exact: true }).click();
  await page.fill('.pin input', '4');
  folder.write('game.ts', walkerSource({ extra: '(' }));
  await page.shows(/game\.ts:\d+: /, 'footer');
  await page.reload();
  await page.shows(/7, 2/, '[data-pin="objects.dot"] .bar');
  expect([await page.inputValue('#tick'), await page.inputValue('.pin input')]).toEqual(['40', '4']);
  await page.shows(/^[1-9]\d\n.*\n40\n/s, '.body .ticks');
  await page.addRow('tap', 'up');
  expect(await page.textContent('footer')).toMatch(/^game\.ts:\d+: /);

  page.server.child.kill('SIGINT');
  await page.shows(/has stopped/, 'footer');
  await page.save('Save', folder.path('download.csv'));
  expect(folder.read('download.csv')).toContain('40,1,tap,up');
  folder.write('game.ts', walkerSource({ extra: 'ram.objects.dot.y = 5;' }));
  const other = await serveStudio(folder, `download.csv --game game.ts --port ${new URL(page.server.url).port}`);
  await page.shows(/now serves download\.csv/, 'footer');
  other.child.kill('SIGINT');
  await other.done;
  expect((await serveStudio(folder, 'run.csv --game game.ts')).url).toBe(page.server.url);
  await page.shows(/^Reconnected\.$/, 'footer');
  await page.shows(/7, 5/, '[data-pin="objects.dot"] .bar');
  await page.saves();
  expect(folder.read('run.csv')).toContain('40,1,tap,up');
});

test('a save that waits for a long run survives a search, in half a laptop screen', async (context) => {
  const folder = walking();
  const page = await openStudio(context, folder, 'run.csv --game game.ts --ticks 20000');
  await page.setViewportSize({ width: 640, height: 650 });
  await page.getByLabel('Pin objects.dot', { exact: true }).click();
  await page.dragRoll(lane('1 up'), 2, 3);
  // The keys come within one frame, so the edit cannot have been played through between them.
  await page.evaluate(() => {
    for (const keys of [{ key: '1' }, { key: 's', ctrlKey: true }, { key: 'n' }]) {
      document.body.dispatchEvent(new KeyboardEvent('keydown', { ...keys, bubbles: true }));
    }
  });
  await page.shows(/^Saved run\.csv/, 'footer');
  await page.isOn(11);
  expect(keyLines(folder)).toContain('2,1,press,up');
  const cutOff = await page.$$eval('section, button, input, select', (all) =>
    all.filter((it) => it.getBoundingClientRect().right > innerWidth).map((it) => it.outerHTML),
  );
  expect(cutOff).toEqual([]);
});

test("a crash in draw is marked and linked, and the debugger stops on the author's line", async (context) => {
  const fields = 'draw(_, ram) { if (ram.ticks === 150) ram.objects.no.x++; },';
  const folder = walking(walkerSource({ extra: 'if (ram.actions.up) debugger;', fields }));
  const page = await openStudio(context, folder, 'run.csv --game game.ts');
  await page.locator('#crashes').getByText('tick 150').click();
  await page.shows(/^game\.ts:13: walker failed in draw on tick 150/, '.crash');
  expect(await page.textContent('header')).toContain('throws on tick 150');
  const middle = await page.$eval('#scrubber canvas', (canvas) => [
    ...canvas.getContext('2d').getImageData(Math.round(canvas.width / 2), 2, 1, 1).data,
  ]);
  expect(middle).toEqual([0xef, 0x5a, 0x63, 0xff]);

  const devtools = await page.context().newCDPSession(page);
  const maps = new Map();
  devtools.on('Debugger.scriptParsed', ({ scriptId, sourceMapURL }) => maps.set(scriptId, sourceMapURL));
  await devtools.send('Debugger.enable');
  const paused = new Promise((resolve) => devtools.once('Debugger.paused', resolve));
  const added = page.addRow('tap', 'up');
  const { scriptId, lineNumber, columnNumber } = (await paused).callFrames[0].location;
  await devtools.detach();
  await added;
  const map = JSON.parse(Buffer.from(maps.get(scriptId).split(',')[1], 'base64'));
  const { originalSource, originalLine } = new SourceMap(map).findEntry(lineNumber, columnNumber);
  expect([originalSource, originalLine + 1]).toEqual([pathToFileURL(folder.path('game.ts')).href, 9]);
  expect(map.sourcesContent[map.sources.indexOf(originalSource)]).toBe(folder.read('game.ts'));

  folder.write('game.ts', walkerSource().replace('ram.rng.int(0, 99)', 'ram.no.x'));
  await page.shows(/^game\.ts:7: walker failed in startup/, 'footer');
});

test('editing works after a reload removes the chosen seat, and a success clears the last error', async (context) => {
  const folder = walking(walkerSource({ fields: 'players: 2,' }));
  folder.write('other.csv', `${HEADER}0,,game,hopper\n1,1,tap,jump\n`);
  const page = await openStudio(context, folder, 'run.csv --game game.ts');
  await page.getByLabel('Player').selectOption('2');
  folder.write('game.ts', walkerSource());
  await page.shows(/Reloaded/, 'footer');
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), page.getByText('Compare…').click()]);
  await chooser.setFiles(folder.path('other.csv'));
  await page.shows(/^other\.csv:2: it is a replay of hopper, not of walker/, 'footer');
  await page.addRow('stick', 'left 99 0');
  expect(await page.textContent('footer')).toMatch(/^a stick is/);
  await page.addRow('stick', 'right 16 -32');
  expect(await page.locator('footer .problem').count()).toBe(0);
  expect(await page.textContent('.body .others')).toMatch(/^stick right 16 -32\n/);
  await page.keyboard.press('1');
  await page.saves();
  expect(keyLines(folder).slice(0, 2)).toEqual(['0,1,stick,right 16 -32', expect.stringMatching(/^0,1,press/)]);
  expect(page.problems).toEqual([]);
});

test('the inspector shows, marks and plots what a closure and a task hold', async (context) => {
  const folder = walking(`import { ROM, Tasks, wait } from 'rcade';
function* climb() {
  for (let height = 0; ; height += 2) yield;
}
function* nap() {
  yield* wait(250);
}
export default ROM.init({
  name: 'walker',
  screen: { width: 16, height: 6 },
  startup() {
    let count = 0;
    const tasks = new Tasks();
    return { bump: () => count++, task: tasks.start(climb()), nap: tasks.start(nap()), tasks };
  },
  custom({ objects }) {
    objects.bump();
    objects.tasks.step();
  },
});`);
  const page = await openStudio(context, folder, 'run.csv --game game.ts');
  await page.goTo(100);
  for (const path of ['bump', 'task', 'task.<routine>']) await page.click(`[data-path="objects.${path}"] .key`);
  await page.shows(/^100$/, '[data-path="objects.bump.<count>"].changed .value');
  await page.shows(/^198$/, '[data-path="objects.task.<routine>.<height>"].changed .value');
  await page.click('[data-path="objects.nap"] .key');
  await page.click('[data-path="objects.nap.<routine>"] .key');
  const textAt = (path) => page.textContent(`[data-path="objects.${path}"] .value`);
  expect(await Promise.all(['tasks', 'nap', 'nap.<routine>.<yield*>'].map(textAt))).toEqual([
    'Tasks { running }',
    'RunningTask { done, routine }',
    'Countdown { ticksLeft }',
  ]);
  await page.getByLabel('Pin objects.bump.<count>').click();
  await page.shows(/ends as 300/, '.pin');
  expect(page.problems).toEqual([]);
});

test('the inspector, the pins and a comparison see module variables', async (context) => {
  const top = 'let steps = 0; const world = { hero: { x: 0 }, door: { x: 9 } };';
  const tick = 'steps++; if (ram.held.right) g.hero.x++;';
  const folder = walking(cartridge({ top, startup: 'return { hero: world.hero };', tick }));
  folder.write('other.csv', WALK.replace('14,1', '12,1'));
  const page = await openStudio(context, folder, 'run.csv other.csv --game game.ts');
  const at = (path) => `[data-path='modules["game.ts"].${path}']`;
  await page.isOn(13);
  await page.shows(/objects\.hero\.x is 3 here, 2 there/, '#differences');
  await page.shows(/first differs on tick 13\.\s*$/, '#verdict');
  for (const line of [at('world'), '[data-path="objects.hero"]']) await page.click(`${line} .key`);
  await page.shows(/^13$/, `${at('steps')}.changed .value`);
  await page.shows(/^3$/, '[data-path="objects.hero.x"].changed[title="was 2"] .value');
  const marks = ['world', 'world.hero', 'world.door'].map((path) => page.locator(`${at(path)}.changed`).count());
  expect(await Promise.all(marks)).toEqual([1, 1, 0]);
  await page.click(`${at('steps')} .pinner button`);
  await page.shows(/ends as 300/, '.pin');
  expect(page.problems).toEqual([]);
});

test('a replay of format 2 gets the native Math while its cartridge loads', async (context) => {
  const source = cartridge({ top: 'const drawn = Math.random();', startup: 'return { drawn };', tick: '' });
  const folder = walking(source);
  folder.append('run.csv', '0,,format,2\n');
  const page = await openStudio(context, folder, 'run.csv --game game.ts');
  const first = await page.endHash();
  await page.reload();
  expect(await page.endHash()).not.toBe(first);
});

test("an imported file's warning stays in the footer until the file is fixed", async (context) => {
  const map = (layers) => JSON.stringify({ width: 1, height: 1, tilewidth: 8, tileheight: 8, tilesets: [], layers });
  const folder = walking(walkerSource({ top: "import level from './level.tmj'; export { level };" }));
  folder.write('level.tmj', map([{ name: 'odd', type: 'sketch' }]));
  const page = await openStudio(context, folder, 'run.csv --game game.ts');
  await page.shows(/^warning: .*level\.tmj: .*"sketch" is unknown/, 'footer');
  folder.write('level.tmj', map([]));
  await page.shows(/^Reloaded walker\.$/, 'footer');
  expect(page.problems).toEqual([]);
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
  const { revision } = JSON.parse((await once(tab, 'message'))[0]).file;
  for (const message of ['{', 'null', JSON.stringify({ type: 'save', text: 'no replay', revision })]) tab.send(message);
  expect(JSON.parse((await once(tab, 'message'))[0])).toMatchObject({ type: 'not saved' });
  server.child.kill('SIGINT');
  expect([(await server.done).status, folder.read('run.csv')]).toEqual([0, WALK]);
});

test('a sound that cannot be decoded is reported until the cartridge is mended', async (context) => {
  const fields = "sounds: { boom: { load: () => Promise.reject(new Error('boom.ogg: it cannot be decoded.')) } },";
  const folder = walking(walkerSource({ fields }));
  const page = await openStudio(context, folder, 'run.csv --game game.ts');
  await page.getByText('boom.ogg: it cannot be decoded.').waitFor();
  folder.write('game.ts', walkerSource());
  await page.getByText('Reloaded walker.').waitFor();
  expect(await page.getByText('boom.ogg').count()).toBe(0);
});

test('a sound that fails only after its cartridge has been replaced is not reported', async (context) => {
  const fields = 'sounds: { boom: { load: () => new Promise((_, reject) => (globalThis.failToDecode = reject)) } },';
  const folder = walking(walkerSource({ fields }));
  const page = await openStudio(context, folder, 'run.csv --game game.ts');
  folder.write('game.ts', walkerSource());
  await page.getByText('Reloaded walker.').waitFor();
  await page.evaluate("failToDecode(new Error('boom.ogg: it cannot be decoded.'))");
  await page.frames();
  expect(await page.textContent('footer')).toBe('Reloaded walker.');
});

test("an endless loop at a cartridge's top level does not hang the server", async () => {
  const folder = walking();
  const server = await serveStudio(folder, 'run.csv --game game.ts');
  const tab = new WebSocket(server.url, { origin: new URL(server.url).origin });
  const next = async () => JSON.parse((await once(tab, 'message'))[0]);
  await next();
  // The loop sleeps, so that the test takes little CPU time.
  const top = 'for (;;) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 5);';
  folder.write('game.ts', walkerSource({ top }));
  expect((await next()).message).toMatch(/^game\.ts:1: .*endless loop/);
  folder.write('game.ts', walkerSource());
  expect((await next()).type).toBe('reload');
});

test.each([
  ['missing.csv', /^missing\.csv: cannot read it/],
  ['snake --record run.csv', /^run\.csv already exists/],
  ['run.csv --game game.ts --ticks 9000000', /^run\.csv: the studio takes runs of up to 5000000 ticks/],
])('rcade studio %s is refused', async (args, message) => {
  expect(await walking().rcade(`studio ${args}`)).toMatchObject({ status: 2, stderr: expect.stringMatching(message) });
});

test('replays of two different games are not compared', async () => {
  const folder = new Folder({ 'a.csv': demo('snake'), 'b.csv': demo('hopper') });
  const stderr = expect.stringMatching(/^b\.csv:\d+: it is a replay of hopper, not of snake\./);
  expect(await folder.rcade('studio a.csv b.csv')).toMatchObject({ status: 2, stderr });
});
