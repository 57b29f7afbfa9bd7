import { expect, test } from 'vitest';
import { CLI, Folder, until } from '../support/folder.js';
import { walkerSource } from '../support/games.js';
import { Terminal } from '../support/terminal.js';

const GAME = walkerSource({
  top: 'export const explore = { goals: { far: ({ objects }) => objects.dot.x > 60 } };',
  extra: "console.log('noise'); if (ram.objects.dot.x < -20) throw new Error('fell at ' + ram.objects.trail);",
});

test('any number of jobs gives the same findings, and their replays open in rcade verify', async () => {
  const folder = new Folder({ 'game.ts': GAME });
  const search = (jobs) =>
    folder.rcade(`explore game.ts --json --seed 5 --budget 8000 --jobs ${jobs} --out out${jobs}`);
  const [one, three] = [await search(1), await search(3)];
  const contents = ({ json: { report, findings, ...totals } }) => [
    totals,
    findings.map((finding) => ({ ...finding, replay: folder.read(finding.replay) })),
  ];
  expect(one).toMatchObject({ status: 1, stderr: '', json: { game: 'walker', ok: false, searched: 8000 } });
  expect(contents(three)).toEqual(contents(one));
  expect(folder.list('out3')).toEqual(['out3/crash-game-ts-9.csv', 'out3/goal-far.csv', 'out3/report.html']);
  const { lines } = await folder.rcade('verify out3 --json');
  expect(lines).toMatchObject([
    { ok: false, error: expect.stringMatching(/^game.ts:9: .* on tick 24: fell at/) },
    { ok: true, ticks: 58, matched: 1 },
  ]);
});

test('a terminal shows the progress and the findings so far, and Ctrl-C keeps them', async () => {
  const folder = new Folder({ 'game.ts': GAME });
  const command = [process.execPath, CLI, ...'explore game.ts --time 1000 --jobs 1 --out out'.split(' ')];
  const terminal = new Terminal(folder, command, { columns: 120, rows: 30 });
  await until(
    () => /[\d,]+ ticks, [\d,]+ cells, 2 findings/.test(terminal.text),
    () => terminal.text,
  );
  terminal.type('\x03');
  expect(await terminal.exits()).toBe(1);
  expect(terminal.text).toMatch(/found: goal far[\s\S]*replay: out\/goal-far.csv[\s\S]*report: out\/report.html/);
  expect(terminal.text).toMatch(/^crash [\s\S]*open: +rcade studio out\/crash-game-ts-9.csv[\s\S]*^goal /m);
  expect(folder.read('out/report.html')).toContain(`<code>rcade studio ${folder.path('out/goal-far.csv')}</code>`);
  expect(folder.list('out')).toHaveLength(3);
});

test('a tick that never ends is a finding', async () => {
  const folder = new Folder({ 'game.ts': walkerSource({ extra: 'while (ram.objects.dot.x === 9);' }) });
  const { status, json } = await folder.rcade('explore game.ts --json --jobs 1 --out out');
  expect([status, json.findings]).toMatchObject([1, [{ kind: 'crash', name: 'endless loop' }]]);
  const [{ replay, tick, message }] = json.findings;
  expect(message).toMatch(/^game\.ts:9: walker failed in custom on tick \d+: .* endless loop/);
  expect((await folder.rcade(`verify ${replay} --ticks ${tick} --json --state`)).json.objects.dot.x).toBe(9);
});
