import { expect, test } from 'vitest';
import { InputTable } from '../../inputs/table.js';

const RULES = { name: 'snake', players: 2, actions: ['left', 'right'] };
const tap = (tick, value = 'left', player = 1) => ({ tick, player, event: 'tap', value });

test("rows of one tick are in player order, and each player's in the order given", () => {
  const table = new InputTable(RULES);
  table.insert([tap(100), tap(3, 'right', 2), tap(3, 'right'), tap(3, 'left', 2)]);
  table.insert(tap(3, 'LEFT '));
  expect(table.at(3)).toEqual([tap(3, 'right'), tap(3), tap(3, 'right', 2), tap(3, 'left', 2)]);
  expect([[...table].at(-1), table.size, table.at(4)]).toEqual([tap(100), 5, []]);
});

test('each edit is announced once, with the first tick that differs', () => {
  const table = new InputTable(RULES);
  const changes = [];
  table.watch(({ tick }) => changes.push(tick));
  table.insert([tap(9), tap(5), tap(20)]);
  table.move(tap(9), 7);
  table.replace([...table]);
  expect(table.cut(8)).toEqual([tap(20)]);
  table.delete(tap(5));
  expect([changes, [...table], table.size]).toEqual([[5, 7, 20, 5], [tap(7)], 1]);
});

test.each([
  [tap(1, 'lefft'), 'snake has no action "lefft". Did you mean "left"?'],
  [tap(1, 'left', 3), 'snake has players 1 to 2, not 3.'],
  [tap(-1), /a tick is a whole number/],
  [{ tick: 1, event: 'pres', value: 'left' }, 'there is no event "pres". Did you mean "press"?'],
  [{ tick: 1, event: 'point', value: '1.5 2' }, /a point is two whole numbers/],
])('a wrong row is refused, and the rows beside it are not taken: %j', (row, message) => {
  const table = new InputTable(RULES);
  expect(() => table.insert([tap(0), row])).toThrow(message);
  expect(table.size).toBe(0);
});
