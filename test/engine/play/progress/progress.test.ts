import { expect, test } from 'vitest';
import { Progress } from '../../../../engine/play/progress/progress.js';
import { romOf } from '../../../support/games.js';
import { MemoryStore } from '../../../support/store.js';

const rom = romOf({ id: 'one', saveData: { best: 0, name: '' } });
const open = (store, game = rom) => new Progress(game, store, () => 0);

function earn(progress, changes) {
  progress.apply(progress.current, JSON.stringify({ ...JSON.parse(progress.current), ...changes }));
  progress.write();
}

test('writes that cross are merged, and only a true conflict keeps a copy, of which there are five at most', () => {
  const store = new MemoryStore();
  const [first, second] = [open(store), open(store)];
  earn(first, { best: 4 });
  earn(second, { name: 'b' });
  expect([store.saved, store.copies]).toEqual([{ best: 4, name: 'b' }, []]);
  first.erase();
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

test('progress is exported, imported, erased and brought back', () => {
  const [here, there] = [open(new MemoryStore({ save: '{"best":7}' })), open(new MemoryStore({ save: '{"best":2}' }))];
  there.import(here.export());
  expect(there.store.saved.best).toBe(7);
  there.erase();
  expect([there.store.saved.best, there.copies().map(({ text }) => JSON.parse(text).best)]).toEqual([0, [7, 2]]);
  there.restore(there.copies()[1]);
  expect(there.store.saved.best).toBe(2);
});

test('a file of another game or of another kind is not imported', () => {
  const progress = open(new MemoryStore({ save: '{"best":7}' }));
  const other = open(new MemoryStore(), romOf({ id: 'two' })).export();
  expect(() => progress.import(other)).toThrow('This progress belongs to another game');
  expect(() => progress.import('tick,player')).toThrow('This is not a file of exported progress');
  expect(() => progress.import(progress.export().replace('"format":1', '"format":2'))).toThrow('newer version');
  expect(progress.store.items).toEqual({ save: '{"best":7}' });
});
