import { cpSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { openPage } from '../support/browser.js';
import { Folder, ROOT } from '../support/folder.js';
import { HEADER, walkerSource } from '../support/games.js';
import { Terminal } from '../support/terminal.js';

/** A folder with a cartridge that has been run, and a replay of it with a hash every second. */
async function withReplay() {
  const folder = new Folder({
    'game.ts': walkerSource(),
    'r.csv': `${HEADER}0,,game,walker\n130,1,tap,left\n250,,end,\n`,
  });
  await folder.rcade('run game.ts --display none --ticks 0');
  await folder.rcade('verify r.csv --update');
  return folder;
}

test('a mismatch names the last good and the first bad tick, and every file of a folder gets its line', async () => {
  const folder = await withReplay();
  const good = folder.read('r.csv');
  for (const [name, text] of Object.entries({ a: good.replace('tap,left', 'tap,right'), b: good, 'c/d': good }))
    folder.write(`all/${name}.csv`, text);
  const { status, stderr, lines } = await folder.rcade('verify all --json');
  expect([status, stderr]).toEqual([
    1,
    expect.stringMatching(/^all\/a.csv: hash mismatch.*Last good tick: 120. First bad tick: 180.\n$/),
  ]);
  expect(lines).toMatchObject([
    { ok: false, lastGood: 120, firstBad: 180 },
    { ok: true, game: 'walker', seed: '0', ticks: 250, ended: false, matched: 5 },
    { ok: true },
  ]);
  expect((await folder.rcade('replay all/b.csv --display none --ticks 61 --seed other')).status).toBe(1);
});

test('an unreadable file gives status 2, and the other files are still checked', async () => {
  const folder = await withReplay();
  folder.write('bad.csv', `${HEADER}0,,game,walker\n1,1,tap,lefft\n`);
  const { status, stderr, stdout } = await folder.rcade('verify bad.csv r.csv');
  expect([status, stderr, stdout]).toEqual([
    2,
    'bad.csv:3: walker has no action "lefft". Did you mean "left"?\n',
    expect.stringMatching(/^ok {2}r.csv/),
  ]);
});

test('a change of version is named, and --update makes the replay good again with its inputs kept', async () => {
  const folder = await withReplay();
  folder.write('game.ts', walkerSource({ fields: 'version: 2,', extra: 'ram.objects.trail++;' }));
  expect(await folder.rcade('verify r.csv')).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/version mismatch: .* version 1 of walker.* version 2/),
  });
  await folder.rcade('verify r.csv --update');
  expect((await folder.rcade('verify r.csv --json')).json).toMatchObject({ ok: true, matched: 5 });
  expect(folder.read('r.csv')).toMatch(/0,,version,2\n[\s\S]*130,1,tap,left\n/);
});

test('a game that ends before the hashes do is a mismatch', async () => {
  const folder = await withReplay();
  folder.write('game.ts', walkerSource({ extra: 'if (ram.ticks === 70) ram.end();' }));
  expect((await folder.rcade('verify r.csv --json')).json).toMatchObject({
    ok: false,
    ended: true,
    lastGood: 60,
    firstBad: 120,
  });
});

test('a file never names code to load, and a name that two cartridges share needs --game', async () => {
  const folder = await withReplay();
  folder.write('evil.ts', "console.log('ran');");
  folder.write('path.csv', `${HEADER}0,,game,./evil.ts\n`);
  expect(await folder.rcade('verify path.csv')).toMatchObject({
    status: 2,
    stdout: '',
    stderr: expect.stringMatching(/^path.csv:2: no bundled game.*--game/),
  });
  folder.write('twin.ts', walkerSource());
  await folder.rcade('run twin.ts --display none --ticks 0');
  folder.write('r.csv', `${HEADER}0,,game,walker\n`);
  expect(await folder.rcade('verify r.csv')).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/more than one cartridge.*--game/),
  });
  expect((await folder.rcade('verify r.csv --game twin.ts')).status).toBe(0);
});

/** A copy of Snake with the same name and id, which throws on tick 5. */
function withCopyOfSnake(name = 'mysnake') {
  const folder = new Folder();
  cpSync(join(ROOT, 'games/snake'), folder.path(name), { recursive: true });
  renameSync(folder.path(`${name}/index.ts`), folder.path(`${name}/original.ts`));
  folder.write(
    `${name}/index.ts`,
    `import { ROM } from 'rcade';
import snake from './original.js';
export default ROM.init({ ...snake, custom(ram) { if (ram.ticks === 5) throw new Error('planted'); snake.custom(ram); } });`,
  );
  return folder;
}

test('a replay plays on the copy of a game that recorded it, even after an edit, and says which that is', async () => {
  const folder = withCopyOfSnake();
  const [{ replay }] = (await folder.rcade('explore mysnake --budget 200 --jobs 1 --out found --json')).json.findings;
  await folder.rcade('run snake --display none --ticks 9 --record bundled.csv');
  folder.append('mysnake/index.ts', '// edited');
  expect(await folder.rcade(`verify ${replay}`)).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/Loaded mysnake\/index\.ts.*planted/s),
  });
  expect(await folder.rcade('verify bundled.csv')).toMatchObject({
    status: 0,
    stderr: expect.stringContaining('Loaded the bundled game'),
  });

  rmSync(folder.path('mysnake'), { recursive: true });
  expect(await folder.rcade(`verify ${replay}`)).toMatchObject({ status: 2, stderr: expect.stringMatching(/--game/) });
  expect(await folder.rcade('verify bundled.csv')).toMatchObject({ status: 0, stderr: '' });
});

test('the replay of a crash that rcade check met finds its copy too', async () => {
  const folder = withCopyOfSnake();
  const { findings } = (await folder.rcade('check mysnake --runs 1 --ticks 9 --budget 0 --json')).json;
  const { replay } = findings.find((finding) => finding.replay);
  expect((await folder.rcade(['verify', replay])).stderr).toMatch(/Loaded mysnake.*planted/s);
});

test('a replay that is saved from a built page finds the copy that the page was built from', async (context) => {
  const page = await openPage(context);
  const folder = new Folder({
    'a/index.ts': walkerSource(),
    'b/index.ts': walkerSource({ extra: 'ram.objects.b = 1;' }),
  });
  await folder.rcade('run a --display none --ticks 0');
  await folder.rcade('build b --out game.html');
  await page.goto(pathToFileURL(folder.path('game.html')).href);
  await page.runs(2);
  await page.save('save replay', folder.path('saved.csv'));
  folder.append('b/index.ts', '// edited');
  await folder.rcade('run b --display none --ticks 0');
  expect(await folder.rcade('verify saved.csv')).toMatchObject({
    status: 0,
    stderr: expect.stringContaining('Loaded b/index.ts'),
  });
});

test('a replay of an older format takes the cartridge that it lies beside, and otherwise asks', async () => {
  const folder = withCopyOfSnake();
  const old = `${HEADER}0,,format,2\n0,,game,snake\n9,,end,\n`;
  for (const path of ['old.csv', 'mysnake/runs/old.csv']) folder.write(path, old);
  await folder.rcade('run snake --display none --ticks 0');
  expect(await folder.rcade('verify old.csv')).toMatchObject({ status: 0, stderr: '' });
  await folder.rcade('run mysnake --display none --ticks 0');
  expect((await folder.rcade('verify old.csv')).stderr).toMatch(/the bundled game, mysnake\/index\.ts.*--game/);
  expect((await folder.rcade('verify mysnake/runs/old.csv')).stderr).toMatch(/Loaded mysnake.*planted/s);
});

test('the replays inside a project that has moved still find it', async () => {
  const folder = new Folder({ 'here/index.ts': walkerSource() });
  await folder.rcade('run here --display none --ticks 3 --record here/run.csv');
  renameSync(folder.path('here'), folder.path('there'));
  await folder.rcade('run there --display none --ticks 0');
  expect(await folder.rcade('verify there/run.csv')).toMatchObject({
    status: 0,
    stderr: expect.stringContaining('Loaded there/index.ts'),
  });
});

test('a bundled name that is also a folder here says which was loaded', async () => {
  expect(await withCopyOfSnake('snake').rcade('run snake --display none --ticks 9')).toMatchObject({
    status: 0,
    stderr: expect.stringContaining('Loaded the bundled game "snake". For the one in this folder, write ./snake'),
  });
});

test('a replay needs nothing from the machine that recorded it, and rows keep their ticks whatever the input delay', async () => {
  const replay = (await withReplay()).read('r.csv');
  const elsewhere = new Folder({ 'copy.csv': replay, 'deep/other.ts': walkerSource({ fields: 'inputDelay: 0.5,' }) });
  expect((await elsewhere.rcade('verify copy.csv --game deep/other.ts --json')).json).toMatchObject({
    ok: true,
    matched: 5,
  });
});

test('--state writes collections as lists, and a cycle as references', async () => {
  const state = async (extra) => {
    const folder = new Folder({ 'game.ts': walkerSource({ extra }), 'r.csv': HEADER });
    return (await folder.rcade('verify r.csv --game game.ts --ticks 1 --state --json')).json.objects.more;
  };
  expect(
    await state('ram.objects.more = [new Map([[1, 2n]]), new Set([3]), Uint8Array.of(4), ram.objects.dot];'),
  ).toMatchObject([[[1, '2']], [3], [4], { x: 3 }]);
  expect(await state('ram.objects.more = { all: ram.objects, set: new Set([1]) };')).toEqual({
    all: { $ref: 'objects' },
    set: [1],
  });
});

test('what a cartridge logs stays out of the JSON', async () => {
  const folder = new Folder({ 'game.ts': walkerSource({ extra: "console.log('hello');" }), 'r.csv': HEADER });
  expect(await folder.rcade('verify r.csv --game game.ts --ticks 1 --json')).toMatchObject({
    lines: [{ ok: true }],
    stderr: 'hello\n',
  });
});

test('a long replay shows a progress bar on a terminal, for verify and for --from', async () => {
  const folder = new Folder({ 'game.ts': walkerSource(), 'r.csv': `${HEADER}1000000000,,end,\n` });
  for (const command of ['verify r.csv --game game.ts', 'run game.ts --from r.csv']) {
    const terminal = new Terminal(folder, command);
    expect(await terminal.shows(/^r.csv \[[#-]{20}\] \d+%/)).toBeTruthy();
    terminal.type('\x03');
    await terminal.exits();
  }
});
