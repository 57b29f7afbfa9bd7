import { renameSync, rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { CLI, Folder } from '../../support/folder.js';
import { HEADER, walkerSource } from '../../support/games.js';
import { Terminal } from '../../support/terminal.js';

/** It counts its runs, and puts the count in its state. */
const counter = (fields = '') =>
  walkerSource({
    fields: `saveData: { runs: 0 }, ${fields}`,
    extra: 'if (ram.ticks === 1) ram.objects.trail = ++ram.saveData.runs;',
  });

/** Runs a game once, and returns the count that its recording verifies with. */
async function runsOf(folder, game, more = '') {
  await folder.rcade(`run ${game} --display none --ticks 3 --record run.csv --force${more}`);
  const { json } = await folder.rcade(`verify run.csv --game ${game} --json`);
  expect(json.ok).toBe(true);
  return 1 + Number(/runs"":(\d+)/.exec(folder.read('run.csv'))?.[1] ?? 0);
}

test('games of one name have separate data, which follows a move, a new id and a new name', async () => {
  const folder = new Folder({
    'a/game.ts': counter(),
    'b/game.ts': counter(),
    'data/saves/walker.json': '{"runs":10}',
  });
  const counts = [await runsOf(folder, 'a/game.ts'), await runsOf(folder, 'b/game.ts')];
  renameSync(folder.path('b'), folder.path('moved'));
  folder.append('moved/game.ts', '// edited');
  counts.push(await runsOf(folder, 'moved/game.ts'));
  folder.write('a/game.ts', counter("id: 'first',"));
  counts.push(await runsOf(folder, 'a/game.ts'));
  folder.write('c/game.ts', counter("id: 'first',").replace("'walker'", "'renamed'"));
  folder.write('a/game.ts', counter("id: 'second',"));
  counts.push(await runsOf(folder, 'c/game.ts'), await runsOf(folder, 'a/game.ts'));
  expect(counts).toEqual([11, 1, 2, 12, 13, 1]);
  expect(folder.read('data/saves/walker.shared')).toBe('{"runs":10}');
});

test('--fresh leaves the data alone, --from is saved, and damaged data is set aside', async () => {
  const folder = new Folder({
    'game.ts': counter(),
    'data/saves/walker.json': '{"runs":4}',
    'old.csv': `${HEADER}0,,seed,1\n1,,end,\n`,
  });
  const stored = () => folder.read('data/saves/walker.json');
  expect([await runsOf(folder, 'game.ts', ' --fresh'), stored()]).toEqual([1, '{"runs":4}']);
  expect([await runsOf(folder, 'game.ts', ' --from old.csv'), stored()]).toEqual([5, '{"runs":5}']);
  folder.write('data/saves/walker.json', '{"runs":');
  expect((await folder.rcade('run game.ts --display none --ticks 3')).stderr).toContain(
    'The saved progress is damaged',
  );
  expect([stored(), JSON.parse(folder.read('data/saves/walker.copies'))[0].text]).toEqual(['{"runs":1}', '{"runs":']);
});

test.skipIf(process.platform === 'win32')('on a full disk the good save stays, and the player is told', async () => {
  const folder = new Folder({ 'game.ts': counter(), 'data/saves/walker.json': '{"runs":4}' });
  const command = `trap '' XFSZ; ulimit -f 0; exec "$0" "$1" run game.ts --display none --ticks 3`;
  const { stderr } = await folder.spawn('bash', ['-c', command, process.execPath, CLI]).done;
  expect(stderr).toMatch(/Progress is not being saved.*walker.json: cannot write it/);
  expect(await runsOf(folder, 'game.ts')).toBe(5);
});

test('two processes that start together share one file and add up their counts, even after a lock was left behind', async () => {
  const source = walkerSource({ fields: "id: 'x', saveData: { ticks: 0 },", extra: 'ram.saveData.ticks++;' });
  const folder = new Folder({ 'game.ts': source, 'data/saves/walker.json.lock/left': '' });
  await Promise.all([0, 1].map(() => folder.rcade('run game.ts --display none --ticks 150')));
  const { ticks } = JSON.parse(folder.read('data/saves/walker.json'));
  expect(ticks === 300 || folder.has('data/saves/walker.copies')).toBe(true);
  expect(ticks).toBeGreaterThanOrEqual(150);
});

test('in a terminal, neither a savestate, a restart nor a stray inputs.csv loses what was earned', async () => {
  const extra = 'if (ram.actions.up) ram.saveData.best += 100; ram.echo = "best " + ram.saveData.best;';
  const folder = new Folder({
    'game.ts': walkerSource({ fields: 'saveData: { best: 0 },', extra }),
    'inputs.csv': `${HEADER}0,,seed,1\n`,
  });
  const terminal = new Terminal(folder, 'run game.ts --display terminal --record run.csv', { columns: 120 });
  await terminal.shows(/tick \d+.*not saved[\s\S]*inputs.csv sets how this run starts/);
  rmSync(folder.path('inputs.csv'));
  terminal.type('\x1b[15~');
  await terminal.shows(/Saved slot 1/);
  terminal.tap('w');
  await terminal.shows(/best 100/);
  terminal.type('\x1b[20~');
  await terminal.shows(/Loaded slot 1/);
  await terminal.shows(/best 100/);
  terminal.type('p\x1b[H');
  await terminal.shows(/^tick 0\//m);
  terminal.type('\x03');
  await terminal.exits();
  expect(folder.read('data/saves/walker.json'), terminal.text).toBe('{"best":100}');
  expect((await folder.rcade('verify run.csv --game game.ts')).status).toBe(0);
});

test('rcade build asks for an id if the game has save data', async () => {
  const folder = new Folder({ 'game.ts': counter() });
  const { status, stderr } = await folder.rcade('build game.ts --out game.html');
  expect([status > 0, folder.has('game.html')]).toEqual([true, false]);
  expect(stderr).toMatch(/game.ts: a game with saveData needs an id[\s\S]*id: '[0-9a-f]{16}',/);
});
