// Each tool, on a saved game and on a replay that starts from one.
import { statSync } from 'node:fs';
import { expect, test } from 'vitest';
import { RAM } from '../../engine/index.js';
import { load } from '../../engine/loader/load.js';
import { HashedRun } from '../../engine/replay/hashed-run.js';
import { replayOfCheckpoint } from '../../engine/replay/saved-game.js';
import { savestateOf } from '../../engine/replay/savestate.js';
import { machineFor } from '../../engine/replay/start.js';
import { formatReplay } from '../../inputs/csv/writer.js';
import { openPage } from '../support/browser.js';
import { Folder, until } from '../support/folder.js';
import { walkerSource } from '../support/games.js';
import { openStudio } from '../support/studio.js';

const SAVED_ON = 6000;
const GAME = {
  top: 'let ups = 0; const counter = () => { let downs = 0; return (by) => (downs += by); };',
  extra: 'ups += Number(ram.actions.up); (ram.objects.count ??= counter())(Number(ram.actions.down));',
};
const row = (tick, event, value) => ({ tick, player: 1, event, value });

/** In `save.csv`, right has been held for five ticks, so x is 8. `run.csv` goes on from there, and lets go when x is 18. */
async function project(parts = GAME) {
  const folder = new Folder({ 'game.ts': walkerSource(parts) });
  const { rom } = await load(folder.path('game.ts'));
  const saved = (rows, tick = SAVED_ON) => {
    const ram = RAM.init(rom, { history: false });
    ram.inputs.insert([...rows, row(SAVED_ON - 5, 'press', 'right')]);
    ram.seek(tick);
    return replayOfCheckpoint(ram.checkpoint());
  };
  const run = { ...saved([]), rows: [row(SAVED_ON + 10, 'release', 'right')], ticks: SAVED_ON + 60 };
  folder.write('save.csv', formatReplay(saved([])));
  folder.write('run.csv', formatReplay(run));
  return { folder, rom, saved, run };
}

test('render begins on the first tick, and refuses an earlier one', async () => {
  const { folder } = await project();
  const render = (args) => folder.rcade(`render --game game.ts ${args}`);
  const done = await Promise.all(['save.csv --out a.png', 'save.csv --out a.gif', 'run.csv --out a.wav'].map(render));
  expect(done.map(({ status }) => status)).toEqual([0, 0, 0]);
  // One second of 16-bit stereo, and a header.
  expect(statSync(folder.path('a.wav')).size).toBeLessThan(200_000);
  for (const flag of ['--to 10', '--from 10', '--ticks 10', '--seed other']) {
    const stderr = expect.stringContaining('starts from a checkpoint');
    expect(await render(`run.csv --out b.txt ${flag}`)).toMatchObject({ status: 2, stderr });
  }
});

test('a saved game of an older version is migrated for a tool', async () => {
  const { folder } = await project();
  const fields = 'version: 2, migrate(ram) { ram.objects.dot.y = 5; },';
  folder.write('game.ts', walkerSource({ ...GAME, fields }));
  const { json } = await folder.rcade('render save.csv --game game.ts --out a.png --json --state');
  expect(json).toMatchObject({ ok: true, ticks: SAVED_ON, objects: { dot: { x: 8, y: 5 } } });
});

test('explore searches on from a saved game, and its replays are short and start there', async () => {
  const crash = 'if (ram.ticks > 6000 && ram.objects.dot.x < 0) throw new Error("fell off");';
  const { folder } = await project({ extra: crash });
  const { json } = await folder.rcade('explore game.ts --from save.csv --budget 20000 --jobs 2 --out out --json');
  expect(json.findings).toMatchObject([{ kind: 'crash', name: 'game.ts:9' }]);
  const [{ replay, tick }] = json.findings;
  expect(tick - SAVED_ON).toBeLessThan(20);
  expect((await folder.rcade(`verify ${replay}`)).stderr).toContain(`on tick ${tick}: fell off`);
});

test('check plays a replay from its checkpoint, and plays at random from a saved game', async () => {
  const { folder } = await project();
  expect((await folder.rcade('check game.ts run.csv --budget 2000 --json')).json).toMatchObject({ ok: true, runs: 1 });
  const leak = 'ram.objects.trail += globalThis.leak = (globalThis.leak ?? 0) + 1;';
  folder.write('game.ts', walkerSource({ ...GAME, extra: GAME.extra + leak }));
  const { findings } = (await folder.rcade('check game.ts save.csv --ticks 50 --json')).json;
  expect(findings).toContainEqual(expect.objectContaining({ tick: SAVED_ON + 1 }));
});

test("replay plays from the checkpoint, and the page's time bar begins there", async (context) => {
  const { folder } = await project();
  const played = await folder.rcade('replay save.csv --game game.ts --display none --json');
  expect(played.json).toMatchObject({ ok: true, ticks: SAVED_ON });
  const game = folder.start('replay run.csv --game game.ts --display browser');
  const page = await openPage(context);
  await page.goto(await until(() => /http:\S+/.exec(game.stdout + game.stderr)?.[0]));
  await page.shows(/tick 6060/);
  await page.getByLabel('pause or play').click();
  await page.shows(/paused/);
  await page.getByLabel('tick').fill('6000');
  await page.shows(/tick 6000/);
  expect(await page.getByLabel('tick').getAttribute('min')).toBe('6000');
});

test('the studio edits on from a saved game, with the key that it holds', async (context) => {
  const { folder } = await project();
  const page = await openStudio(context, folder, 'save.csv --game game.ts');
  await page.isOn(SAVED_ON);
  await page.locator('[data-path="objects.trail"]').getByText('plot').click();
  await page.dragRoll('[data-lane="1 up"]', SAVED_ON + 8, SAVED_ON + 9);
  await page.dragRoll('[data-lane="1 right"]', SAVED_ON, SAVED_ON + 3);
  await page.goTo(0);
  await page.isOn(SAVED_ON);
  const hash = await page.endHash();
  await page.saves();
  expect(folder.read('save.csv').match(/^\d+,1,.*$/gm)).toEqual([
    '6000,1,release,right',
    '6004,1,press,right',
    '6008,1,press,up',
    '6010,1,release,up',
  ]);
  const { json } = await folder.rcade('verify save.csv --json --state');
  expect(json).toMatchObject({ ok: true, hash, objects: { dot: { x: 14 } } });
  await page.shows(new RegExp(`ends as ${json.objects.trail}`), '.pin');
  expect(page.problems).toEqual([]);
});

test('a savestate that is edited in the studio gets the checkpoint of its new end', async (context) => {
  const { folder, rom, run: replay } = await project();
  const run = new HashedRun(machineFor(rom, replay));
  run.ram.seek(replay.ticks);
  folder.write('state.csv', formatReplay(savestateOf(run)));
  const page = await openStudio(context, folder, 'state.csv --game game.ts');
  await page.dragRoll('[data-lane="1 left"]', SAVED_ON + 12, SAVED_ON + 13);
  await page.saves();
  expect(folder.read('state.csv')).toMatch(/^6060,,checkpoint,/m);
  expect((await folder.rcade('verify state.csv --json')).json.ok).toBe(true);
  const resumed = await folder.rcade('run game.ts --from state.csv --display none --ticks 6060 --json --state');
  expect(resumed.json.objects.dot.x).toBe(16);
});

test('the studio lists where two saved games differ, in closures and module variables too', async (context) => {
  const { folder, saved } = await project();
  folder.write('other.csv', formatReplay(saved([row(9, 'tap', 'up'), row(9, 'tap', 'down')])));
  folder.write('later.csv', formatReplay(saved([], SAVED_ON + 5)));
  const page = await openStudio(context, folder, 'save.csv other.csv --game game.ts');
  await page.shows(/other\.csv first differs on tick 6000/, '#verdict');
  expect(await page.locator('#differences li').allTextContents()).toEqual([
    'objects.count.<downs> is 0 here, 1 there',
    'modules["game.ts"].ups is 0 here, 1 there',
  ]);
  await page.getByText('Stop comparing').click();
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), page.getByText('Compare…').click()]);
  await chooser.setFiles(folder.path('later.csv'));
  await page.shows(/no tick in common .* tick 6005/, '#verdict');
  await page.shows(/objects\.dot\.x is 8 here, 13 there/, '#differences');
  expect(page.problems).toEqual([]);
});
