import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Inspector } from '../../../../engine/studio/model/inspector.js';
import { Studio } from '../../../../engine/studio/model/studio.js';
import { differences, nameOf } from '../../../../engine/studio/model/tree.js';
import { romOf, straight, walker } from '../../../support/games.js';

const replayOf = (rows = [], fields = {}) => ({
  game: 'walker',
  version: 1,
  seed: '0',
  settings: {},
  rows,
  hashes: new Map(),
  ticks: 600,
  ...fields,
});
const hold = (value, from, to) => [
  { tick: from, player: 1, event: 'press', value },
  { tick: to, player: 1, event: 'release', value },
];

/** Time moves a little whenever it is read, so that the work comes in slices. */
function open(rom, replay) {
  let time = 0;
  const studio = new Studio(rom, replay, () => (time += 0.0001));
  return Object.assign(studio, {
    settle() {
      while (studio.update());
      return studio;
    },
    playTo(tick) {
      for (; studio.tick < tick; time += 0.001) studio.update();
    },
  });
}

test('after any edits, undos and seeks, what is shown, plotted and saved is the straight run', () => {
  const range = fc
    .tuple(fc.nat(500), fc.integer({ min: 1, max: 80 }))
    .map(([from, count]) => ({ from, to: from + count }));
  const step = fc.oneof(
    fc.tuple(fc.constantFrom('paint', 'erase'), fc.nat(3), range).map(
      ([edit, lane, ticks]) =>
        (studio) =>
          studio.edit((sheet) => sheet[edit](lane, ticks)),
    ),
    fc.tuple(fc.constantFrom('insertTicks', 'deleteTicks', 'moveTicks'), range).map(
      ([edit, ticks]) =>
        (studio) =>
          studio.edit((sheet) => sheet[edit](ticks, 7)),
    ),
    fc.constantFrom(1, -1).map((by) => (studio) => studio.travel(by)),
    fc.nat(700).map((tick) => (studio) => studio.seek(tick)),
    fc.nat(9).map((frames) => (studio) => Array.from({ length: frames }, () => studio.update())),
  );
  const { rom } = walker();
  const property = fc.property(fc.array(step, { maxLength: 25, size: 'max' }), (steps) => {
    const studio = open(rom, replayOf(hold('left', 10, 300)));
    studio.pin(['objects', 'trail']);
    for (const run of steps) run(studio);
    const { rows, hashes, ticks } = studio.settle().replay();
    const shown = straight(rom, rows, studio.tick);
    expect([studio.ram.hash(), studio.pins[0].tracks[0].values[studio.tick]]).toEqual([
      shown.hash(),
      shown.objects.trail,
    ]);
    expect(hashes.size).toBe(Math.ceil(ticks / 60));
    for (const [tick, hash] of hashes) expect(hash).toBe(straight(rom, rows, tick).hash());
  });
  fc.assert(property, { seed: 6, numRuns: 60 });
});

test('once the run is surveyed, a seek anywhere in it starts from a keyframe', () => {
  const { rom, calls } = walker();
  const studio = open(rom, replayOf([], { ticks: 20_000 })).settle();
  calls.custom = 0;
  studio.seek(19_001);
  expect([studio.settle().ram.ticks, calls.custom]).toEqual([19_001, 11 + 10]);
});

test('recording replaces the ticks that it passes, and is one step to undo', () => {
  const studio = open(walker().rom, replayOf(hold('left', 10, 300))).settle();
  studio.seek(100);
  studio.settle().record(1);
  studio.playTo(120);
  studio.hear({ type: 'key', key: 'd', down: true });
  studio.playTo(150);
  studio.pause();
  const spans = () =>
    Object.fromEntries(
      studio.sheet.lanes.map(({ action, spans }) => [action, spans.flatMap(({ from, to }) => [from, to])]),
    );
  expect([spans().left, spans().right, studio.sheet.length]).toEqual([[10, 100, 150, 300], [120, 150], 600]);
  studio.travel(-1);
  expect([spans().left, studio.unsaved]).toEqual([[10, 300], false]);
});

test('it finds the next and the last change of a pinned text', () => {
  const rom = romOf({
    startup: () => ({ mode: 'a' }),
    custom: (ram) => Object.assign(ram.objects, ram.actions.left && { mode: `${ram.ticks}` }),
  });
  const studio = open(rom, replayOf([...hold('left', 10, 20), ...hold('left', 400, 420)]));
  studio.pin(['objects', 'mode']);
  studio.seek(11);
  const { pins } = studio.settle();
  expect([studio.nextChange(pins, 1), studio.nextChange(pins, -1)]).toEqual([401, undefined]);
  studio.seek(500);
  expect([studio.nextChange(pins, 1), studio.nextChange(pins, -1)]).toEqual([undefined, 401]);
});

test('a reload with other actions gives the roll their lanes, and one that would lose inputs is refused', () => {
  const studio = open(walker().rom, replayOf(hold('left', 10, 20)));
  expect(() => studio.reload(walker({ keybinds: { space: 'jump' } }).rom)).toThrow('no action "left"');
  studio.reload(walker({ keybinds: { space: 'jump', a: 'left' } }).rom);
  expect([studio.sheet.lanes.map(({ action }) => action), studio.unsaved]).toEqual([['jump', 'left'], false]);
});

test('a plot of a long run keeps a spike of one tick', () => {
  const rom = romOf({ startup: () => ({ n: 0 }), custom: (ram) => (ram.objects.n = ram.ticks === 333 ? -9 : 0) });
  const studio = open(rom, replayOf());
  studio.pin(['objects', 'n']);
  const { ticks, values, low } = studio.settle().pins[0].tracks[0].summary(0, 600, 100);
  expect([ticks[values.indexOf(-9)], low, ticks.length < 15]).toEqual([334, -9, true]);
});

test('a comparison tells where the inputs part, and where the objects do', () => {
  const rom = romOf({
    startup: () => ({ n: 0 }),
    custom: (ram) => (ram.objects.n += Number(ram.held.up && ram.ticks > 250)),
  });
  const studio = open(rom, replayOf());
  studio.compareWith('other.csv', replayOf(hold('up', 200, 400)));
  expect(studio.settle().comparison).toMatchObject({ firstTick: 201, objectsTick: 252 });
  studio.edit((sheet) => sheet.paint(0, { from: 200, to: 400 }));
  expect(studio.settle().comparison).toMatchObject({ firstTick: undefined, reached: 600 });
});

test('a cartridge that throws is shown on its last good tick, and an edit can get past it', () => {
  const custom = (ram) => {
    ram.objects.n++;
    if (ram.actions.up) throw new Error('no way up');
  };
  const studio = open(romOf({ startup: () => ({ n: 0 }), custom }), replayOf(hold('up', 200, 210)));
  studio.seek(300);
  expect([studio.settle().crash.tick, studio.survey.crash.tick, studio.ram.objects.n]).toEqual([200, 200, 200]);
  studio.edit((sheet) => sheet.erase(0, { from: 200, to: 210 }));
  expect([studio.settle().crash, studio.survey.reached, studio.ram.objects.n]).toEqual([undefined, 600, 300]);
});

test('the inspector marks what a tick changed and what holds it, and is not misled by a cycle', () => {
  const world = (x) => {
    const objects = { rock: { x: 1 }, ships: new Map([['a', { x }]]), cells: Uint8Array.of(0, x) };
    objects.rock.world = objects;
    return { objects };
  };
  const inspector = new Inspector();
  for (const name of ['ships', 'cells']) inspector.toggle(['objects', name]);
  const changed = inspector.lines(world(2), world(1)).filter(({ was }) => was !== undefined);
  expect(changed.map(({ path }) => nameOf(path))).toEqual([
    'objects',
    'objects.ships',
    'objects.ships.get("a")',
    'objects.cells',
    'objects.cells[1]',
  ]);
});

test('differences come with their paths, nearest first', () => {
  const found = [
    ...differences({ a: { deep: [0] }, list: [1], zero: 0 }, { a: { deep: [1] }, list: [1, 2], zero: -0 }),
  ];
  expect(found.map(Object.values)).toEqual([
    ['list', 'an array of 1', 'an array of 2'],
    ['zero', '0', '-0'],
    ['a.deep[0]', '0', '1'],
  ]);
});
