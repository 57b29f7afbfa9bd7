import fc from 'fast-check';
import { RAM } from 'rcade';
import { expect, test } from 'vitest';
import { Machine } from '../../../../engine/core/machine.js';
import { spanAt } from '../../../../engine/studio/model/lanes.js';
import { startOf } from '../../../../engine/studio/model/run-start.js';
import { InputSequence } from '../../../../engine/studio/model/sequence.js';
import { InputTable } from '../../../../inputs/table.js';
import { romOf } from '../../../support/games.js';

const rom = romOf({ keybinds: { a: 'left', d: 'right' }, players: 2 });
const LENGTH = 24;

function sequenceOf(drafts) {
  const inputs = new InputTable(rom);
  inputs.insert(drafts);
  return new InputSequence(rom, [...inputs], LENGTH);
}

/** What a game sees, as a string for each lane: `P` pressed, `=` held, `.` neither. */
function played({ rows }, ticks = LENGTH + 12) {
  const ram = RAM.init(rom, { history: false });
  ram.inputs.insert(rows);
  const lanes = ['', '', '', ''];
  while (ram.ticks < ticks) {
    ram.tick();
    for (let index = 0; index < lanes.length; index++) {
      const { actions, held } = ram.players[index >> 1];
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
const sequences = fc.array(keyRow, { maxLength: 30, size: 'max' }).map(sequenceOf);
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
      const sequence = sequenceOf(rows);
      const cell = (lane, at) => (spanAt(lane, at)?.from === at ? 'P' : spanAt(lane, at) ? '=' : '.');
      const shown = sequence.lanes.map((lane) =>
        Array.from({ length: LENGTH + 12 }, (_, at) => cell(lane, at)).join(''),
      );
      expect(shown).toEqual(played(sequence));
    },
  );
});

test('painting and erasing change those cells and no others', () => {
  check(sequences, fc.nat(3), ranges, (sequence, index, { from, to }) => {
    const before = played(sequence);
    const changed = (cells, after) =>
      before.map((lane, at) => (at === index ? asPlayed(lane.slice(0, from) + cells + after) : lane));
    const rest = before[index].slice(to);
    expect(played(sequence.erase(index, { from, to }))).toEqual(changed('.'.repeat(to - from), rest));
    expect(played(sequence.paint(index, { from, to }))).toEqual(
      changed('='.repeat(to - from), rest.replace(/^P/, '=')),
    );
  });
});

test('deleting and moving ticks rearranges the cells as it would lines of text', () => {
  check(sequences, ranges, fc.integer({ min: -5, max: 5 }), (sequence, { from, to }, wish) => {
    const by = Math.max(wish, -from);
    const cut = played(sequence, 60).map((lane) => [lane.slice(from, to), lane.slice(0, from) + lane.slice(to)]);
    expect(played(sequence.deleteTicks({ from, to }), 40)).toEqual(cut.map(([, rest]) => asPlayed(rest).slice(0, 40)));
    const moved = cut.map(([block, rest]) => asPlayed(rest.slice(0, from + by) + block + rest.slice(from + by)));
    expect(played(sequence.moveTicks({ from, to }, by), 60)).toEqual(moved);
  });
});

test('deleting the ticks that were inserted gives the same run', () => {
  check(sequences, ranges, (sequence, range) => {
    const longer = sequence.insertTicks(range);
    expect([longer.length, played(longer.deleteTicks(range))]).toEqual([
      LENGTH + range.to - range.from,
      played(sequence),
    ]);
  });
});

test("a recording replaces one player's ticks, and leaves the rest", () => {
  check(sequences, sequences, ranges, (sequence, recording, { from, to }) => {
    const live = played(recording);
    const mixed = played(sequence).map((lane, at) =>
      at < 2 ? lane : asPlayed(lane.slice(0, from) + live[at].slice(from, to) + lane.slice(to)),
    );
    expect(played(sequence.withRecording(recording, 2, { from, to }))).toEqual(mixed);
  });
});

test('a slid press keeps its length, and covers what it lands on', () => {
  const sequence = sequenceOf([]).paint(0, { from: 1, to: 4 }).paint(0, { from: 6, to: 10 });
  expect(played(sequence.slide(0, 2, 3), 11)[0]).toBe('....P==P==.');
  expect(played(sequence.slide(0, 2, -9), 11)[0]).toBe('P==...P===.');
});

test('deleted ticks take their text with them, and leave the pointer where they left it', () => {
  const rows = [
    { tick: 3, event: 'point', value: '1 1' },
    { tick: 4, event: 'text', value: 'gone' },
    { tick: 5, event: 'point', value: '2 2' },
    { tick: 9, event: 'text', value: 'kept' },
  ];
  const left = sequenceOf(rows).deleteTicks({ from: 2, to: 7 }).rows;
  expect(left.map((row) => `${row.tick} ${row.value}`)).toEqual(['2 2 2', '4 kept']);
});

test('a press that is slid past the end makes the run longer, so that it is still played', () => {
  const sequence = sequenceOf([{ tick: 1, event: 'press', value: 'right' }]).paint(0, { from: 1, to: 4 });
  expect([sequence.slide(0, 1, 30).length, sequence.slide(1, 1, 30).length]).toEqual([34, 32]);
});

/** What the game sees of the seats, sticks and pointers, as one string for each tick of the run. */
function positions({ rows, length }) {
  const ram = RAM.init(rom, { history: false });
  ram.inputs.insert(rows);
  return Array.from({ length }, () => {
    ram.tick();
    return ram.players
      .map(({ present, sticks: { left, right }, pointer }) => [present, left.x, left.y, right.x, pointer.x])
      .join(' / ');
  });
}

const positionRow = fc.oneof(
  { arbitrary: keyRow, weight: 2 },
  fc.record({ tick, player, event: fc.constantFrom('join', 'leave') }),
  fc.record({ tick, player, event: fc.constant('point'), value: fc.constantFrom('1 1', '2 2') }),
  {
    arbitrary: fc.record({
      tick,
      player,
      event: fc.constant('stick'),
      value: fc.constantFrom('left 0 0', 'left 8 0', 'left 0 -32', 'right 4 4'),
    }),
    weight: 3,
  },
);
/** No row can say that the pointer has never moved, so these runs place it on tick 0. */
const withPositions = fc
  .array(positionRow, { maxLength: 16, size: 'max' })
  .map((rows) => sequenceOf([...[1, 2].map((player) => ({ tick: 0, player, event: 'point', value: '0 0' })), ...rows]));
const innerRanges = ranges.filter(({ to }) => to <= LENGTH - 5);

test('deleted and moved ticks leave every tick with the sticks, pointers and seats that it had', () => {
  check(withPositions, innerRanges, fc.integer({ min: -5, max: 5 }), (sequence, { from, to }, wish) => {
    const rest = positions(sequence);
    const block = rest.splice(from, to - from);
    const by = Math.max(wish, -from);
    expect(positions(sequence.deleteTicks({ from, to }))).toEqual(rest);
    expect(positions(sequence.moveTicks({ from, to }, by))).toEqual(rest.toSpliced(from + by, 0, ...block));
  });
});

test('a recording starts with its own sticks, and afterwards the sticks are as they were', () => {
  const stick = (tick, value) => ({ tick, event: 'stick', value });
  const old = sequenceOf([stick(1, 'left 8 0'), stick(6, 'left 16 0')]);
  const { rows } = old.withRecording(sequenceOf([stick(7, 'right 4 4')]), 1, { from: 5, to: 9 });
  expect(rows.map(({ tick, value }) => `${tick} ${value}`)).toEqual([
    '1 left 8 0',
    '5 left 0 0',
    '7 right 4 4',
    '9 left 16 0',
    '9 right 0 0',
  ]);
});

test('save rows seat nobody, outlive deleted ticks, and stay on tick 0 if startup sees them', () => {
  const save = (tick, player) => ({ tick, player, event: 'save', value: `{"best":${tick}}` });
  const sequence = sequenceOf([save(0, 1), save(5, 2)]);
  const movedTo = (tick) => [save(0, 1), { ...save(5, 2), tick }];
  expect(sequence.insertTicks({ from: 0, to: 2 }).rows).toEqual(movedTo(7));
  expect(sequence.deleteTicks({ from: 0, to: 2 }).rows).toEqual(movedTo(3));
  expect(sequence.deleteTicks({ from: 4, to: 9 }).rows).toEqual(movedTo(4));
  expect(sequence.moveTicks({ from: 0, to: 6 }, 3).rows).toEqual(movedTo(8));
});

test('an edit after a checkpoint gives the game what the same edit of the whole run gives it', () => {
  const FIRST = 8;
  const later = ranges.map(({ from, to }) => ({ from: from + FIRST, to: to + FIRST }));
  const edits = fc.constantFrom(
    (sequence, range, lane) => sequence.paint(lane, range),
    (sequence, range, lane) => sequence.erase(lane, range),
    (sequence, range) => sequence.insertTicks(range),
    (sequence, range) => sequence.deleteTicks(range),
    (sequence, range) => sequence.moveTicks(range, FIRST - range.from),
  );
  const seatsOf = ({ ram, world }, { rows }) => {
    ram.inputs.insert(rows);
    return Array.from({ length: LENGTH }, (_, at) => {
      ram.seek(FIRST + 1 + at);
      return world.seats.describe().map(({ present, held }) => [present, held]);
    });
  };
  const property = fc.property(sequences, edits, later, fc.nat(3), (whole, edit, range, lane) => {
    const past = RAM.init(rom, { history: false });
    past.inputs.insert(whole.rows);
    past.seek(FIRST);
    const machine = Machine.start(rom, { checkpoint: past.checkpoint(), history: false });
    const edited = edit(new InputSequence(rom, whole.rows, LENGTH, startOf(machine)), range, lane);
    const expected = seatsOf(Machine.start(rom, { history: false }), edit(whole, range, lane));
    expect([seatsOf(machine, edited), edited.rows.filter(({ tick }) => tick < FIRST)]).toEqual([expected, []]);
  });
  fc.assert(property, { seed: 6, numRuns: 150 });
});
