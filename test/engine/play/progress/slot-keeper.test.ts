import { RAM } from 'rcade';
import { describe, expect, test } from 'vitest';
import { Progress } from '../../../../engine/play/progress/progress.js';
import { formatReplay } from '../../../../inputs/csv/writer.js';
import { HEADER, romOf, straight } from '../../../support/games.js';
import { Sitting, staleHashes } from '../../../support/sitting.js';
import { MemoryStore } from '../../../support/store.js';

/** W scores, A saves and D loads. */
const rom = romOf({
  saveData: { best: 0 },
  startup: (ram) => ({ score: 0, atStart: ram.savedGames.join() }),
  custom(ram) {
    if (ram.actions.left) ram.saveGame('Farm 1');
    if (ram.actions.right) ram.loadGame('Farm 1');
    if (ram.actions.up) ram.saveData.best = Math.max(ram.saveData.best, ++ram.objects.score);
    ram.objects.slots = ram.savedGames.join();
  },
});

function sitDown(store, options = {}) {
  const sitting = new Sitting(rom, { ...options, services: { progress: new Progress(rom, store, () => '') } });
  sitting.press = async (...keys) => {
    for (const key of keys) {
      sitting.tap(key).frames(3);
      await new Promise(setImmediate);
      sitting.frames(2);
    }
    return sitting;
  };
  return sitting.frames(1);
}

const staleHashesOf = ({ playback }) => staleHashes(formatReplay(playback.run.replay(playback.furthest)), rom);

test("a saved game opens in a later run, with the player's present save data, and both replays verify", async () => {
  const store = new MemoryStore();
  const first = await sitDown(store).press('w', 'a', 'w', 'w');
  first.frames(60);
  const second = sitDown(store).frames(60);
  expect([second.ram.objects.atStart, staleHashesOf(first), staleHashesOf(second)]).toEqual(['Farm 1', [], []]);
  await second.press('d');
  expect([second.ram.objects.score, second.ram.saveData.best, second.playback.firstTick]).toEqual([1, 3, 7]);
  expect(staleHashesOf(second.frames(120))).toEqual([]);
});

test('a slot that another copy fills, or that a rewind has passed, is listed', async () => {
  const store = new MemoryStore();
  const [first, second] = [sitDown(store), sitDown(store)];
  await first.frames(10).press('a', 'home', 'w');
  expect([first, second.frames(70)].map(({ ram }) => ram.objects.slots)).toEqual(['Farm 1', 'Farm 1']);
});

test('nothing is saved by a replay that is watched, or on a tick that a late row undoes', async () => {
  const store = new MemoryStore();
  sitDown(store, { rows: [{ tick: 5, event: 'tap', value: 'left' }], watching: 50 }).frames(60);
  const sitting = sitDown(store);
  sitting.session.lateness = 2;
  sitting.append(`${HEADER}10,1,tap,left\n`).frames(60).replace(HEADER).frames(200);
  expect(store.games.size).toBe(0);
});

test('an empty slot is reported and the run goes on, and a save that cannot be stored lasts for now', async () => {
  const store = Object.assign(new MemoryStore(), { isFull: true });
  const sitting = await sitDown(store).press('d', 'w', 'a', 'w', 'd');
  expect(sitting.ram.objects.score).toBe(1);
  expect(sitting.notices.join('\n')).toMatch(
    /no saved game called "Farm 1"[\s\S]*lasts only until the game is closed. The disk is full/,
  );
});

describe('a large world', () => {
  const large = romOf({
    startup: () => ({ sand: Array.from({ length: 3000 }, (_, id) => ({ id, age: 0 })) }),
    custom(ram) {
      for (const grain of ram.objects.sand) grain.age++;
      if (ram.actions.left) ram.saveGame('one');
      if (ram.actions.right) ram.loadGame('one');
    },
  });

  /** Each look at the clock takes a third of a millisecond, so the work of a save does not fit in a frame. */
  function slowSitting(store, rows) {
    let [sitting, spent] = [undefined, 0];
    const now = () => (sitting?.time ?? 0) + ++spent / 3000;
    sitting = new Sitting(large, { rows, services: { now, progress: new Progress(large, store, () => '') } });
    sitting.runTo = (tick) => {
      while (sitting.ram.ticks < tick) sitting.frames(1);
      return sitting;
    };
    return sitting;
  }

  const tap = (tick, value) => ({ tick, event: 'tap', value });
  const savedIn = (store) => RAM.init(large, { checkpoint: store.games.get('slot-one') });

  test('is saved over several frames, as it was on the tick of the save', () => {
    const store = new MemoryStore();
    const sitting = slowSitting(store, [tap(5, 'left')]).runTo(8);
    expect([store.games.size, sitting.ram.savedGames]).toEqual([0, ['one']]);
    sitting.frames(200);
    expect(savedIn(store).hash()).toBe(straight(large, [tap(5, 'left')], 6).hash());
  });

  test.for([
    ['quits', ({ session }) => session.finish()],
    ['hides the page', ({ session }) => session.keeper.flush()],
    ['rewinds', (sitting) => sitting.tap('home').frames(1)],
  ])('is saved at once when the player %s', ([, leave]) => {
    const store = new MemoryStore();
    leave(slowSitting(store, [tap(5, 'left')]).runTo(8));
    expect(savedIn(store).ticks).toBe(6);
  });

  test('is saved by a run that ends on that tick', () => {
    const store = new MemoryStore();
    slowSitting(store, [tap(5, 'left')])
      .runTo(6)
      .session.finish();
    expect(savedIn(store).ticks).toBe(6);
  });

  test('is loaded from a save that is still being written', async () => {
    const sitting = slowSitting(new MemoryStore(), [tap(5, 'left'), tap(6, 'right')]).runTo(7);
    await new Promise(setImmediate);
    expect(sitting.playback.firstTick).toBe(6);
  });

  test('that is saved on every tick is stored now and then, and ends on the last save', () => {
    const store = new MemoryStore();
    const saves = Array.from({ length: 150 }, (_, tick) => tap(tick, 'left'));
    const sitting = slowSitting(store, saves).runTo(100);
    expect(store.games.size).toBe(1);
    expect(sitting.session.keeper.slots.queue.names.length).toBeLessThanOrEqual(2);
    sitting.runTo(155).session.finish();
    expect(savedIn(store).ticks).toBe(150);
  });
});
