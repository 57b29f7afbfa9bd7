import { RAM } from 'rcade';
import { expect, test } from 'vitest';
import { SaveKeeper } from '../../../engine/play/save-keeper.js';
import { Folder } from '../../support/folder.js';
import { romOf, walkerSource } from '../../support/games.js';
import { Sitting } from '../../support/sitting.js';

const counting = (fields) =>
  romOf({ saveData: { best: 0 }, custom: (ram) => ram.actions.up && ram.saveData.best++, ...fields });

/** A session whose save data is kept in memory. */
function playing(rom = counting()) {
  const store = {
    writes: [],
    aside: [],
    read: () => store.text,
    write: (text) => store.writes.push(Object.assign(store, { text }).text),
    setAside: () => `copy ${store.aside.push(store.text)}`,
  };
  const sitting = new Sitting(rom);
  const notify = (text) => sitting.notices.push(text);
  const keeper = new SaveKeeper(rom, store, notify);
  const wait = (seconds) => {
    for (let frame = 0; frame < 60 * seconds; frame++)
      keeper.update(sitting.frames(1).session.run.machine, sitting.time, notify);
  };
  return { sitting, store, wait, finish: () => keeper.finish(sitting.session.run.machine, notify) };
}

test('a change is written once no late row can undo it, a rewind takes it back, and leaving writes it at once', () => {
  const { sitting, store, wait, finish } = playing();
  sitting.frames(10).tap('w');
  wait(1);
  sitting.ram.inputs.cut(0);
  wait(3);
  expect(store.writes).toEqual([]);
  sitting.tap('w');
  wait(3);
  sitting.command('/pause').command('/seek 0');
  wait(3);
  sitting.command('/resume').tap('w').frames(1).tap('w').frames(1);
  finish();
  expect(store.writes).toEqual(['{"best":1}', '{"best":0}', '{"best":2}']);
});

test('what another copy of the game has saved meanwhile is set aside, and not overwritten', () => {
  const { sitting, store, finish } = playing();
  store.text = '{"best":9}';
  sitting.tap('w').frames(1);
  finish();
  expect([store.text, store.aside, sitting.notices]).toEqual([
    '{"best":1}',
    ['{"best":9}'],
    [expect.stringContaining('copy 1')],
  ]);
});

test.each([
  [Number.NaN, 'saveData.best is NaN, which cannot be saved'],
  [new Map(), 'saveData.best is a Map'],
  ['x'.repeat(64_000), 'longer than 64000 characters'],
])('a value that JSON cannot hold is reported once, and the stored data stays (%#)', (best, message) => {
  const { sitting, store, wait } = playing(counting({ custom: (ram) => Object.assign(ram.saveData, { best }) }));
  wait(3);
  expect([store.writes, sitting.notices]).toEqual([[], [expect.stringContaining(message)]]);
});

test('save data takes defaults for missing fields, is rolled back, outlives a restart and is not hashed', () => {
  const rom = counting({
    saveData: { best: 0, options: { volume: 1, shake: true } },
    custom: (ram) => ram.saveData.best++ === 6 && ram.restart(),
  });
  const [ram, plain] = [RAM.init(rom, { saveData: { best: 5, options: { volume: 0 } } }), RAM.init(rom)];
  for (const it of [ram, plain]) for (const tick of [200, 3]) it.seek(tick);
  expect([ram.saveData, ram.hash()]).toEqual([{ best: 8, options: { volume: 0, shake: true } }, plain.hash()]);
});

test('rcade run remembers, its replay verifies anywhere, --fresh leaves the data alone, and damaged data is set aside', async () => {
  const fields = 'saveData: { runs: 0 },';
  const extra = 'if (ram.ticks === 1) ram.objects.trail = ++ram.saveData.runs;';
  const folder = new Folder({ 'game.ts': walkerSource({ fields, extra }) });
  const run = (more = '') =>
    folder.rcade(`run game.ts --display none --ticks 3 --record run.csv --force --json${more}`);
  const stored = () => folder.read('data/saves/walker.json');
  await run();
  expect([stored(), folder.read('run.csv')]).toEqual(['{"runs":1}', expect.stringContaining('format,3')]);
  const second = await run();
  expect([stored(), folder.read('run.csv')]).toEqual(['{"runs":2}', expect.stringContaining('format,3')]);
  for (const command of ['verify', 'replay --display none'])
    expect((await folder.rcade(`${command} run.csv --json`)).json).toMatchObject({ ok: true, hash: second.json.hash });
  await run(' --fresh');
  expect([stored(), folder.read('run.csv')]).toEqual(['{"runs":2}', expect.stringContaining('format,3')]);
  folder.write('data/saves/walker.json', '{"runs":');
  expect((await run()).stderr).toMatch(/The saved progress is damaged.* kept in .*walker\.json\.old/);
  expect([stored(), folder.read('data/saves/walker.json.old')]).toEqual(['{"runs":1}', '{"runs":']);
});
