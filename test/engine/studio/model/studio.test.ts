import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { logOncePerTick } from '../../../../engine/core/logging.js';
import { Pads } from '../../../../engine/play/pads.js';
import { differences } from '../../../../engine/state/inspect/compare.js';
import { nameOf } from '../../../../engine/state/inspect/paths.js';
import { Inspector } from '../../../../engine/studio/model/inspector.js';
import { Studio } from '../../../../engine/studio/model/studio.js';
import { sleep } from '../../../support/folder.js';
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
          studio.edit((sequence) => sequence[edit](lane, ticks)),
    ),
    fc.tuple(fc.constantFrom('insertTicks', 'deleteTicks', 'moveTicks'), range).map(
      ([edit, ticks]) =>
        (studio) =>
          studio.edit((sequence) => sequence[edit](ticks, 7)),
    ),
    fc.constantFrom('redo', 'undo').map((move) => (studio) => studio[move]()),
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
    expect([studio.ram.hash(), studio.pins[0].series[0].at(studio.tick)]).toEqual([shown.hash(), shown.objects.trail]);
    expect(hashes.size).toBe(Math.ceil(ticks / 60));
    for (const [tick, hash] of hashes) expect(hash).toBe(straight(rom, rows, tick).hash());
  });
  fc.assert(property, { seed: 6, numRuns: 60 });
});

test('once the run has been played through, a seek anywhere in it starts from a keyframe', () => {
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
  studio.handleDeviceEvent({ type: 'key', key: 'd', down: true });
  studio.playTo(150);
  studio.pause();
  const spans = () =>
    Object.fromEntries(
      studio.sequence.lanes.map(({ action, spans }) => [action, spans.flatMap(({ from, to }) => [from, to])]),
    );
  expect([spans().left, spans().right, studio.sequence.length]).toEqual([[10, 100, 150, 300], [120, 150], 600]);
  studio.undo();
  expect([spans().left, studio.unsaved]).toEqual([[10, 300], false]);
});

/** Records player 2 from tick 10, and returns the rows. `act` gets the studio and a function that sends it an event. */
function recorded(act) {
  const rom = romOf({
    players: 2,
    keybinds: { 'mouse-left': 'click' },
    custom: (ram) => [ram.typed, ram.pointer, ram.sticks.right],
  });
  const studio = open(rom, replayOf([], { ticks: 20 })).settle();
  studio.seek(10);
  studio.settle().record(2);
  act(studio, (event) => studio.handleDeviceEvent(event));
  studio.pause();
  return studio.sequence.rows.map((row) => Object.values(row).join(' '));
}

test('while recording, a move after a click in the same tick does not move the click', () => {
  const rows = recorded((studio, send) => {
    send({ type: 'point', x: 1, y: 1 });
    send({ type: 'key', key: 'mouse-left', down: true });
    send({ type: 'point', x: 5, y: 2 });
    studio.playTo(14);
  });
  expect(rows).toEqual(['10 2 point 1 1', '10 2 press click', '11 2 point 5 2', '14 2 release click']);
});

test('typed characters are recorded one to a tick, and stopping at once loses none', () => {
  const rows = recorded((_, send) => {
    for (const text of 'abc') send({ type: 'text', text });
  });
  expect(rows).toEqual(['10 2 text a', '11 2 text b', '12 2 text c']);
});

test("a pad's stick is recorded for the chosen seat, if the game reads it", () => {
  const rows = recorded((studio, send) => {
    new Pads(send).update([{ id: 0, model: 'pad', pressed: [], sticks: { left: [0.3, 0], right: [0, -1] } }]);
    studio.playTo(14);
  });
  expect(rows).toEqual(['10 2 stick right 0 -32', '14 2 stick right 0 0']);
});

test("a game that keeps ram.settings in its objects gets the straight run's hashes", () => {
  const rom = romOf({
    settings: { step: 1 },
    startup: (ram) => ({ settings: ram.settings, x: 0 }),
    custom(ram) {
      ram.objects.x += ram.objects.settings === ram.settings && ram.held.up ? ram.settings.step : -1;
      ram.objects.latest = ram.settings;
    },
  });
  const settings = { step: 3 };
  const studio = open(rom, replayOf([], { settings }));
  // The shown machine makes the first keyframes, and the background run then restores one of them.
  studio.seek(400);
  studio.settle().edit((sequence) => sequence.paint(0, { from: 200, to: 300 }));
  const { rows, hashes } = studio.settle().replay();
  const hashOn = (tick) => straight(rom, rows, tick, { settings }).hash();
  expect([studio.ram.hash(), hashes.size]).toEqual([hashOn(400), 10]);
  for (const [tick, hash] of hashes) expect(hash).toBe(hashOn(tick));
});

test("a replay's save data and version last through an edit, a reload and a draft", () => {
  const game = () => walker({ version: 3, oldestVersion: 1, saveData: { best: 0 } }).rom;
  const start = { version: 2, saveData: { best: 9 } };
  const studio = open(game(), replayOf([], { ...start, ticks: 60 }));
  studio.edit((sequence) => sequence.paint(0, { from: 1, to: 5 }));
  studio.reload(game());
  const edited = studio.settle().replay();
  expect(edited).toMatchObject(start);
  const later = open(game(), replayOf([], { version: 3 }));
  later.restore(edited);
  expect([later.settle().replay(), later.unsaved]).toEqual([edited, true]);
});

test('undo cannot throw away a restored draft', () => {
  const studio = open(walker().rom, replayOf(hold('left', 10, 20)));
  studio.restore(replayOf(hold('up', 1, 2), { ticks: 30 }));
  expect([[...studio.ram.inputs], studio.sequence.length]).toEqual([hold('up', 1, 2), 30]);
  studio.undo();
  expect([[...studio.ram.inputs], studio.unsaved]).toEqual([hold('up', 1, 2), true]);
});

test('a crash in draw is found on any tick, and is looked for again after an edit', () => {
  const draw = (_, ram) => ram.actions.up && ram.objects.no.x;
  const studio = open(romOf({ draw }), replayOf(hold('up', 200, 210)));
  const crashes = () => studio.settle().crashes.map(({ phase, tick }) => `${phase} ${tick}`);
  expect(crashes()).toEqual(['draw 201']);
  studio.edit((sequence) => sequence.slide(0, 200, 399));
  expect(crashes()).toEqual(['draw 600']);
  studio.edit((sequence) => sequence.withLength(599));
  expect(crashes()).toEqual([]);
});

test("a tick's log is printed once, however many machines run or draw that tick", () => {
  const lines = [];
  const output = { log: (line) => lines.push(line) };
  logOncePerTick(output);
  const game = () => romOf({ custom: (ram) => output.log(ram.ticks), draw: () => output.log('drawn') });
  const studio = open(game(), replayOf([], { ticks: 4 }));
  studio.seek(3);
  studio.settle().reload(game());
  studio.settle();
  expect(lines).toEqual([0, 1, 2, 3]);
});

test('a comparison that is replaced or closed leaves no RAM behind', async () => {
  setFlagsFromString('--expose-gc');
  const rams = [];
  const rom = romOf({ startup: (ram) => rams.push(new WeakRef(ram)) });
  const alive = async () => {
    // A WeakRef holds its target until the current task ends.
    await sleep(0);
    runInNewContext('gc')();
    return rams.filter((ram) => ram.deref()).length;
  };
  const studio = open(rom, replayOf([], { ticks: 10 }));
  const alone = await alive();
  for (const _ of [1, 2, 3]) studio.compareWith('other.csv', replayOf());
  expect(await alive()).toBe(alone + 3);
  studio.stopComparing();
  expect(await alive()).toBe(alone);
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
  expect([studio.sequence.lanes.map(({ action }) => action), studio.unsaved]).toEqual([['jump', 'left'], false]);
});

test('a plot of a long run keeps a spike of one tick', () => {
  const rom = romOf({ startup: () => ({ n: 0 }), custom: (ram) => (ram.objects.n = ram.ticks === 333 ? -9 : 0) });
  const studio = open(rom, replayOf());
  studio.pin(['objects', 'n']);
  const { ticks, values, low } = studio.settle().pins[0].series[0].plotData(0, 600, 100);
  expect([ticks[values.indexOf(-9)], low, ticks.length < 15]).toEqual([334, -9, true]);
});

test('a comparison tells where the inputs first differ, and where the objects do', () => {
  const rom = romOf({
    startup: () => ({ n: 0 }),
    custom: (ram) => (ram.objects.n += Number(ram.held.up && ram.ticks > 250)),
  });
  const studio = open(rom, replayOf());
  studio.compareWith('other.csv', replayOf(hold('up', 200, 400)));
  expect(studio.settle().comparison).toMatchObject({ firstTick: 201, objectsTick: 252 });
  studio.edit((sequence) => sequence.paint(0, { from: 200, to: 400 }));
  expect(studio.settle().comparison).toMatchObject({ firstTick: undefined, reached: 600 });
});

test('a cartridge that throws is shown on its last good tick, and an edit can get past it', () => {
  const custom = (ram) => {
    ram.objects.n++;
    if (ram.actions.up) throw new Error('no way up');
  };
  const studio = open(romOf({ startup: () => ({ n: 0 }), custom }), replayOf(hold('up', 200, 210)));
  studio.seek(300);
  expect([studio.settle().crash.tick, studio.background.crash.tick, studio.ram.objects.n]).toEqual([200, 200, 200]);
  studio.edit((sequence) => sequence.erase(0, { from: 200, to: 210 }));
  expect([studio.settle().crash, studio.background.reached, studio.ram.objects.n]).toEqual([undefined, 600, 300]);
});

test('the inspector marks what a tick changed and what holds it, and is not misled by a cycle', () => {
  const world = (x) => {
    const objects = { rock: { x: 1 }, ships: new Map([['a', { x }]]), cells: Uint8Array.of(0, x) };
    objects.rock.world = objects;
    return { objects };
  };
  const inspector = new Inspector();
  for (const name of ['ships', 'cells']) inspector.toggle(['objects', name]);
  const changed = inspector
    .lines(
      () => world(2),
      () => world(1),
    )
    .filter(({ was }) => was !== undefined);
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
