import fc from 'fast-check';
import { expect, test } from 'vitest';
import { sameRow } from '../../inputs/row.js';
import { InputTable, mirrorTable } from '../../inputs/table.js';
import { fuzz } from '../support/fuzz.js';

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

test('the rows that `at` has handed out do not change afterwards', () => {
  const table = new InputTable(RULES);
  table.insert([tap(3, 'left', 2), tap(3)]);
  const before = table.at(3);
  table.insert(tap(3, 'right'));
  expect([before, table.at(3)]).toEqual([
    [tap(3), tap(3, 'left', 2)],
    [tap(3), tap(3, 'right'), tap(3, 'left', 2)],
  ]);
});

test('after any edits, the table agrees with a plain list, and so does its mirror', () => {
  const tick = fc.constantFrom(0, 1, 2, 3, 5, 1e9);
  const rows = fc.array(
    fc.tuple(tick, fc.constantFrom('left', 'right'), fc.constantFrom(1, 2)).map((cells) => tap(...cells)),
  );
  const edits = fc.array(fc.tuple(fc.constantFrom('insert', 'exchange', 'cut', 'replace'), rows, rows, tick));
  const keep = ({ value }) => value === 'left';
  const property = (first, steps) => {
    const [table, mirror] = [new InputTable(RULES), new InputTable(RULES)];
    let list = [...first];
    table.insert(first);
    mirrorTable(table, mirror, keep);
    for (const [edit, added, removed, from] of steps) {
      if (edit === 'cut') {
        table.cut(from);
        list = list.filter((row) => row.tick < from);
      } else if (edit === 'exchange') {
        table.exchange(removed, added);
        for (const row of removed) {
          const last = list.findLastIndex((other) => sameRow(row, other));
          list = list.filter((_, index) => index !== last);
        }
        list.push(...added);
      } else {
        table[edit](added);
        list = edit === 'insert' ? [...list, ...added] : [...added];
      }
      list.sort((a, b) => a.tick - b.tick || a.player - b.player);
      expect([[...table], table.size, [...mirror]]).toEqual([list, list.length, list.filter(keep)]);
      expect(table.between(1, 3)).toEqual(list.filter((row) => row.tick >= 1 && row.tick <= 3));
    }
  };
  fuzz(fc.property(rows, edits, property), 200);
});

test('an edit to a long table makes its mirror look at the edited ticks only', () => {
  const [table, mirror] = [new InputTable(RULES), new InputTable(RULES)];
  table.insert(Array.from({ length: 1000 }, (_, tick) => tap(tick)));
  const seen = [];
  mirrorTable(table, mirror, ({ tick }) => seen.push(tick) > 0);
  seen.length = 0;
  table.insert(tap(7, 'right'));
  table.move(tap(500), 998);
  table.replace([...table].with(0, tap(0, 'right')));
  expect([seen, [...mirror]]).toEqual([[7, 998, 998, 0], [...table]]);
});

test('150,000 rows on two ticks can be added at once, added one by one, exchanged and cut', () => {
  const rows = Array.from({ length: 75_000 }, (_, i) => tap(i % 2, 'left', 1 + (i % 3 === 0)));
  const table = new InputTable(RULES);
  table.insert(rows);
  for (const row of rows) table.insert(row);
  table.exchange(rows, [tap(1, 'right')]);
  expect([table.at(0).length, table.cut(1).length, table.size]).toEqual([37_500, 37_501, 37_500]);
});
