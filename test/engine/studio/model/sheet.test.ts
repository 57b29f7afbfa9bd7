import fc from 'fast-check';
import { RAM } from 'rcade';
import { expect, test } from 'vitest';
import { spanAt } from '../../../../engine/studio/model/lanes.js';
import { Sheet } from '../../../../engine/studio/model/sheet.js';
import { romOf } from '../../../support/games.js';

const rom = romOf({ keybinds: { a: 'left', d: 'right' }, players: 2 });
const LENGTH = 24;

function sheetOf(drafts) {
  const { inputs } = RAM.init(rom);
  inputs.insert(drafts);
  return new Sheet(rom, [...inputs], LENGTH);
}

/** What a game sees, a string for each lane: `P` pressed, `=` held, `.` neither. */
function played({ rows }, ticks = LENGTH + 12) {
  const ram = RAM.init(rom, { history: false });
  ram.inputs.insert(rows);
  const lanes = ['', '', '', ''];
  while (ram.ticks < ticks) {
    ram.tick();
    for (const index of lanes.keys()) {
      const { actions, held } = ram.player((index >> 1) + 1);
      const action = rom.actions[index & 1];
      lanes[index] += actions[action] ? 'P' : held[action] ? '=' : '.';
    }
  }
  return lanes;
}

/** A held tick with nothing before it is a press. */
const asPlayed = (lane) => lane.replace(/(?<=^|\.)=/g, 'P');
const tick = fc.nat(LENGTH - 1);
const player = fc.integer({ min: 1, max: 2 });
const keyRow = fc.record({
  tick,
  player,
  event: fc.constantFrom('press', 'release', 'tap'),
  value: fc.constantFrom('left', 'right'),
});
const sheets = fc.array(keyRow, { maxLength: 30, size: 'max' }).map(sheetOf);
const ranges = fc.tuple(tick, fc.integer({ min: 1, max: 6 })).map(([from, count]) => ({ from, to: from + count }));
const check = (...property) => fc.assert(fc.property(...property), { seed: 6, numRuns: 400 });

test('the lanes show what the game sees, whatever rows repeat, overlap or leave', () => {
  const leave = fc.record({ tick, player, event: fc.constant('leave') });
  check(
    fc.array(fc.oneof({ arbitrary: keyRow, weight: 8 }, { arbitrary: leave, weight: 1 }), {
      maxLength: 40,
      size: 'max',
    }),
    (rows) => {
      const sheet = sheetOf(rows);
      const cell = (lane, at) => (spanAt(lane, at)?.from === at ? 'P' : spanAt(lane, at) ? '=' : '.');
      const shown = sheet.lanes.map((lane) => Array.from({ length: LENGTH + 12 }, (_, at) => cell(lane, at)).join(''));
      expect(shown).toEqual(played(sheet));
    },
  );
});

test('painting and erasing change those cells and no others', () => {
  check(sheets, fc.nat(3), ranges, (sheet, index, { from, to }) => {
    const before = played(sheet);
    const changed = (cells, after) =>
      before.map((lane, at) => (at === index ? asPlayed(lane.slice(0, from) + cells + after) : lane));
    const rest = before[index].slice(to);
    expect(played(sheet.erase(index, { from, to }))).toEqual(changed('.'.repeat(to - from), rest));
    expect(played(sheet.paint(index, { from, to }))).toEqual(changed('='.repeat(to - from), rest.replace(/^P/, '=')));
  });
});

test('deleting and moving ticks rearranges the cells as it would lines of text', () => {
  check(sheets, ranges, fc.integer({ min: -5, max: 5 }), (sheet, { from, to }, wish) => {
    const by = Math.max(wish, -from);
    const cut = played(sheet, 60).map((lane) => [lane.slice(from, to), lane.slice(0, from) + lane.slice(to)]);
    expect(played(sheet.deleteTicks({ from, to }), 40)).toEqual(cut.map(([, rest]) => asPlayed(rest).slice(0, 40)));
    const moved = cut.map(([block, rest]) => asPlayed(rest.slice(0, from + by) + block + rest.slice(from + by)));
    expect(played(sheet.moveTicks({ from, to }, by), 60)).toEqual(moved);
  });
});

test('deleting the ticks that were inserted gives the same run', () => {
  check(sheets, ranges, (sheet, range) => {
    const longer = sheet.insertTicks(range);
    expect([longer.length, played(longer.deleteTicks(range))]).toEqual([LENGTH + range.to - range.from, played(sheet)]);
  });
});

test("an overdub replaces one player's ticks, and leaves the rest", () => {
  check(sheets, sheets, ranges, (sheet, take, { from, to }) => {
    const live = played(take);
    const mixed = played(sheet).map((lane, at) =>
      at < 2 ? lane : asPlayed(lane.slice(0, from) + live[at].slice(from, to) + lane.slice(to)),
    );
    expect(played(sheet.overdub(take, 2, { from, to }))).toEqual(mixed);
  });
});

test('a slid press keeps its length, and covers what it lands on', () => {
  const sheet = sheetOf([]).paint(0, { from: 1, to: 4 }).paint(0, { from: 6, to: 10 });
  expect(played(sheet.slide(0, 2, 3), 11)[0]).toBe('....P==P==.');
  expect(played(sheet.slide(0, 2, -9), 11)[0]).toBe('P==...P===.');
});

test('deleted ticks take their text with them, and leave the pointer where they left it', () => {
  const rows = [
    { tick: 3, event: 'point', value: '1 1' },
    { tick: 4, event: 'text', value: 'gone' },
    { tick: 5, event: 'point', value: '2 2' },
    { tick: 9, event: 'text', value: 'kept' },
  ];
  const left = sheetOf(rows).deleteTicks({ from: 2, to: 7 }).rows;
  expect(left.map((row) => `${row.tick} ${row.value}`)).toEqual(['2 2 2', '4 kept']);
});
