import { RAM } from 'rcade';
import { expect, test } from 'vitest';
import { Machine } from '../../../engine/core/machine.js';
import { romOf } from '../../support/games.js';

const save = (tick, player, data) => ({ tick, player, event: 'save', value: JSON.stringify(data) });
const bests = (ram) => ram.players.map(({ saveData }) => saveData.best);

const counting = romOf({
  players: 3,
  saveData: { best: 0, name: '' },
  startup: (ram) => ({ seen: bests(ram) }),
  custom(ram) {
    for (const player of ram.players) if (player.actions.up) player.saveData.best++;
  },
});

test('seats share one save data until a row gives a seat its own', () => {
  const ram = RAM.init(counting, { saveData: { best: 5 } });
  const tap = (tick, player) => ({ tick, player, event: 'tap', value: 'up' });
  ram.inputs.insert([tap(1, 2), save(2, 2, { best: 20 }), tap(3, 2), save(4, 1, { best: 10 }), tap(5, 3)]);
  const seen = [6, 2, 4].map((tick) => {
    ram.seek(tick);
    return bests(ram);
  });
  expect(seen).toEqual([
    [11, 21, 11],
    [6, 6, 6],
    [6, 21, 6],
  ]);
  expect(ram.player(2).saveData).toEqual({ best: 21, name: '' });
  expect(ram.saveData).toBe(ram.player(3).saveData);
});

test('a save row does not make its seat present', () => {
  const ram = RAM.init(counting);
  ram.input(save(1, 2, {}));
  ram.seek(3);
  expect(ram.player(2).present).toBe(false);
});

test.each([[{}], [false]])('startup sees a save row of tick 0, however late it comes (history: %j)', (history) => {
  const ram = RAM.init(counting, { history });
  ram.seek(200);
  ram.input(save(0, 2, { best: 9 }));
  ram.seek(200);
  expect(ram.objects.seen).toEqual([0, 9, 0]);
  expect(new Machine(ram).twin().ram.objects.seen).toEqual([0, 9, 0]);
  ram.seek(0);
  expect(ram.objects.seen).toEqual([0, 9, 0]);
  ram.inputs.cut(0);
  expect(ram.objects.seen).toEqual([0, 0, 0]);
});

test('a row reaches a game that holds on to its save data, and leaves the objects that the game put there alone', () => {
  const rom = romOf({
    saveData: { stats: { wins: 0 }, skin: { color: 'none' }, list: [1, 2, 3] },
    startup(ram) {
      const red = { color: 'red' };
      ram.saveData.skin = red;
      return { stats: ram.saveData.stats, list: ram.saveData.list, red };
    },
    custom: (ram) => ram.objects.stats.wins++,
  });
  const ram = RAM.init(rom);
  ram.seek(100);
  ram.input(save(95, 1, { stats: { wins: 1000 }, skin: { color: 'blue' }, list: [7] }));
  ram.seek(100);
  expect(ram.saveData).toEqual({ stats: { wins: 1005 }, skin: { color: 'blue' }, list: [7] });
  expect(ram.objects).toEqual({ stats: { wins: 1005 }, list: [7], red: { color: 'red' } });
});

test('a row cannot set a prototype, and one that is not save data is refused', () => {
  const ram = RAM.init(counting);
  ram.input({ tick: 1, event: 'save', value: '{"__proto__":{"best":1}}' });
  ram.seek(2);
  expect(Object.getPrototypeOf(ram.saveData)).toBe(Object.prototype);
  expect(() => ram.input({ event: 'save', value: '[1]' })).toThrow('a save row holds a JSON object');
});
