import { RAM } from 'rcade';
import { expect, test } from 'vitest';
import { Progress } from '../../../../engine/play/progress/progress.js';
import { exportProgress, importProgress } from '../../../../engine/play/progress/progress-file.js';
import { romOf } from '../../../support/games.js';
import { MemoryStore } from '../../../support/store.js';

const rom = romOf({ id: 'one', saveData: { best: 0, name: '' } });
const open = (store, game = rom) => new Progress(game, store, () => '2026-03-01 14:25:30');

function earn(progress, changes) {
  progress.apply(progress.current, JSON.stringify({ ...JSON.parse(progress.current), ...changes }));
  progress.write();
}

test('writes that cross are merged, and only a true conflict keeps a copy, of which there are five at most', async () => {
  const store = new MemoryStore();
  const [first, second] = [open(store), open(store)];
  earn(first, { best: 4 });
  earn(second, { name: 'b' });
  expect([store.saved, store.copies]).toEqual([{ best: 4, name: 'b' }, []]);
  await first.erase();
  for (let round = 0; round < 20; round++)
    for (const [index, it] of [first, second].entries()) earn(it, { name: `${index} ${round}` });
  expect(store.copies.map((copy) => copy.split(' ')[0])).toEqual([...Array(5).fill('conflict'), 'replaced']);
});

test('a failed write leaves the stored data alone, is reported once, and is made up for', () => {
  const store = new MemoryStore({ save: '{"best":3}' });
  const progress = open(store);
  store.isFull = true;
  for (const best of [4, 5]) earn(progress, { best });
  progress.read();
  expect([store.items, progress.problem, progress.notices.length]).toEqual([
    { save: '{"best":3}' },
    'The disk is full.',
    1,
  ]);
  store.isFull = false;
  progress.write();
  expect([store.saved.best, progress.problem]).toEqual([5, undefined]);
});

test.each(['{"best":', '[]', ''])('the damaged data %j is not given up until a copy of it is kept', (text) => {
  const store = Object.assign(new MemoryStore({ save: text }), { isFull: true });
  const progress = open(store);
  earn(progress, { best: 1 });
  expect(store.items).toEqual({ save: text });
  store.isFull = false;
  progress.write();
  expect([store.saved.best, store.copies, progress.notices[0]]).toEqual([
    1,
    [`damaged ${text}`],
    expect.stringContaining('damaged'),
  ]);
});

test('a write of another tab that ours has overwritten unseen is merged in', () => {
  const store = new MemoryStore({ save: '{"best":3}' });
  const progress = open(store);
  earn(progress, { name: 'ours' });
  progress.hearOfWrite('{"best":3}', '{"best":9}');
  expect(store.saved).toEqual({ best: 9, name: 'ours' });
  progress.hearOfWrite('{"best":1}', '{"best":2}');
  expect(store.writes).toHaveLength(2);
});

test('progress is exported, imported, erased and brought back', async () => {
  const [here, there] = [open(new MemoryStore({ save: '{"best":7}' })), open(new MemoryStore({ save: '{"best":2}' }))];
  await importProgress(there, await exportProgress(here));
  expect(there.store.saved.best).toBe(7);
  await there.erase();
  expect([there.store.saved.best, there.copies().map(({ text }) => JSON.parse(text).best)]).toEqual([0, [7, 2]]);
  there.restore(there.copies()[1]);
  expect(there.store.saved.best).toBe(2);
});

test('saved games are exported and imported too, and those that are replaced are set aside', async () => {
  const [here, there] = [open(new MemoryStore()), open(new MemoryStore())];
  const [first, second] = ['1', '2'].map((seed) => RAM.init(rom, { seed }).checkpoint());
  await here.games.save('farm', first);
  await there.games.save('cave', second);
  await importProgress(there, await exportProgress(here));
  expect([...there.store.games]).toEqual([
    ['kept-cave', second],
    ['slot-farm', first],
  ]);
  await there.erase();
  await there.erase();
  expect([...there.store.games]).toEqual([['kept-farm', first]]);
});

test('a file of another game, of another kind or with a damaged saved game is not imported', async () => {
  const progress = open(new MemoryStore({ save: '{"best":7}' }));
  const [own, other] = [
    await exportProgress(progress),
    await exportProgress(open(new MemoryStore(), romOf({ id: 'two' }))),
  ];
  await expect(importProgress(progress, other)).rejects.toThrow('This progress belongs to another game');
  await expect(importProgress(progress, 'tick,player')).rejects.toThrow('This is not a file of exported progress');
  await expect(importProgress(progress, own.replace('"format":1', '"format":2'))).rejects.toThrow('newer version');
  await expect(importProgress(progress, own.replace('[]', '[["a","AAAA"]]'))).rejects.toThrow(
    'The saved game "a" in it is damaged',
  );
  expect(progress.store.items).toEqual({ save: '{"best":7}' });
});
