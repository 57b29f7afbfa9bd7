import { RAM } from 'rcade';
import { expect, test } from 'vitest';
import { History } from '../../../engine/history/history.js';
import { LeapfrogPair } from '../../../engine/history/leapfrog.js';
import { walker } from '../../support/games.js';
import { hourOfSwarm, stepBackCosts } from '../../support/step-back.js';

const TIMING = { framerate: 60, backupDuration: 2 };
const MIB = 1024 * 1024;

/** Runs a history forward with states of a given size, and returns the ticks that it saved. */
function play(history, from, to, { bytes = 100, seeking = false, pace = 'normal' } = {}) {
  const saved = [];
  for (let tick = from + 1; tick <= to; tick++) {
    history.reached(tick, seeking ? to : tick, pace, () => ({ tick: saved[saved.push(tick) - 1], bytes }));
  }
  return saved;
}

const historyOf = (options) => new History({ tick: 0, bytes: 100 }, TIMING, options);
const ticksOf = (store) => store.states().map(({ tick }) => tick);

test('a pair saves even multiples in one slot and odd ones in the other', () => {
  const pair = new LeapfrogPair(10);
  const held = [10, 20, 30, 40, 10].map((tick) => {
    pair.keep({ tick });
    return ticksOf(pair);
  });
  expect(held).toEqual([[10], [20, 10], [20, 30], [40, 30], [40, 10]]);
});

test('the five pairs, the backup and tick 0 are all that is held, and they share snapshots', () => {
  const history = historyOf({ budgetMiB: 0 });
  const saved = play(history, 0, 20_005);
  const pairs = [20_000, 19_990, 19_980, 19_920, 19_800, 19_440, 17_280, 8640];
  const backup = [19_860, 19_890, 19_950];
  expect(ticksOf(history)).toEqual([0, ...pairs, ...backup].sort((a, b) => a - b));
  expect(saved).toHaveLength(2000);
});

test('the periods can be tuned', () => {
  const history = new History({ tick: 0 }, { framerate: 1000, backupDuration: 2 }, { periods: [100, 7], budgetMiB: 0 });
  play(history, 0, 320);
  expect(ticksOf(history)).toEqual([0, 200, 300, 308, 315]);
  expect(() => historyOf({ periods: [0] })).toThrow(/whole numbers above 0/);
});

test('a seek skips the saves that would be overwritten, and ends with the same states as play', () => {
  const [played, sought] = [historyOf({ budgetMiB: 0 }), historyOf({ budgetMiB: 0 })];
  play(played, 0, 20_005);
  expect(play(sought, 0, 20_005, { seeking: true })).toEqual(ticksOf(played).slice(1));
  expect(ticksOf(sought)).toEqual(ticksOf(played));
});

test('a rewind loads the newest state not after the target, and saves again on the way', () => {
  const { rom, calls } = walker();
  const ram = RAM.init(rom, { history: { budgetMiB: 0 } });
  ram.seek(1000);
  const costs = [995, 985, 984, 800, 799].map((target) => {
    calls.custom = 0;
    ram.seek(target);
    return calls.custom;
  });
  expect(costs).toEqual([5, 25, 4, 80, 9]);
});

test('turbo does not save the fastest pair, and the first rewind refills it', () => {
  const history = historyOf({ budgetMiB: 0 });
  expect(play(history, 0, 1005, { pace: 'turbo' }).filter((tick) => tick % 30 !== 0)).toEqual([]);
  expect(history.newest(1004).tick).toBe(990);
  expect(play(history, 990, 1004, { seeking: true })).toEqual([1000]);
});

test.each([60, 15, 7.3, 144])(
  'at %d ticks a second the backup is 2 to 2.5 s old, and tick 0 until then',
  (framerate) => {
    const ram = RAM.init(walker({ framerate }).rom);
    for (; ram.ticks < 12 * framerate; ram.tick()) {
      const age = (ram.ticks - ram.backup) / framerate;
      expect(ram.ticks < 2 * framerate ? ram.backup === 0 : age >= 2 && age <= 2.5, `tick ${ram.ticks}`).toBe(true);
    }
  },
);

test('rollback restores the backup, as often as it is asked, and the backup is right again after a late row', () => {
  const ram = RAM.init(walker().rom);
  ram.seek(1000);
  for (let times = 0; times < 2; times++) {
    ram.rollback();
    expect(ram.ticks).toBe(870);
    ram.tick();
  }
  for (const tick of [995, 900, 300]) {
    ram.input({ tick, event: 'tap', value: 'up' });
    while (ram.ticks < 1000) ram.tick();
    expect(ram.backup).toBe(870);
  }
});

test.each([
  ['1,000 objects', 95_000],
  ['a 1 MB terrain', 1_050_000],
])('after ten hours with %s, all states together are within the budget and evenly spread', (_, bytes) => {
  const history = historyOf({});
  for (let hour = 0; hour < 10; hour++) {
    play(history, hour * 216_000, (hour + 1) * 216_000, { bytes });
    expect(history.states().length * bytes).toBeLessThanOrEqual(128 * MIB);
  }
  const ticks = ticksOf(history);
  const widestGap = Math.max(...ticks.slice(1).map((tick, index) => tick - ticks[index]));
  expect(widestGap).toBeLessThan((3 * 2_160_000 * bytes) / (128 * MIB));
});

test('in an hour of 1,000 objects, no step back and no seek recomputes more than 720 ticks', () => {
  const { ram, computed, bytes } = hourOfSwarm();
  expect(ram.savestates().length * bytes).toBeLessThanOrEqual(128 * MIB);
  for (let seek = 1; seek <= 100; seek++)
    expect(computed(() => ram.seek((seek * 104_729) % 216_000))).toBeLessThanOrEqual(720);
  const { mean, worst } = stepBackCosts({ bytes });
  expect(worst).toBeLessThanOrEqual(720);
  expect(mean).toBeLessThanOrEqual(16);
});

test('with the five pairs alone, the worst step back recomputes 207,359 ticks', () => {
  expect(stepBackCosts({ bytes: 1, budgetMiB: 0 }).worst).toBe(207_359);
});

/** Plays frames in each of which a row arrives `late` ticks late. Returns the ticks that were saved, and how many were run. */
function playWithLateRows(history, from, to, late) {
  const [saved, run] = [[], { ticks: 0 }];
  for (let present = from; present < to; present++) {
    history.dropAfter(present - late);
    const restored = history.newest(present - late).tick;
    history.jumpedTo(restored);
    saved.push(...play(history, restored, present + 1, { seeking: true }));
    run.ticks += present + 1 - restored;
  }
  return { saved, ...run };
}

test('while a late row comes on every frame, only ticks that no row will change again are saved', () => {
  const history = historyOf({});
  play(history, 0, 200);
  playWithLateRows(history, 200, 220, 8);
  const { saved, ticks } = playWithLateRows(history, 220, 320, 8);
  expect(saved).toEqual(Array.from({ length: 20 }, (_, index) => 215 + 5 * index));
  expect(ticks / 100).toBe(11);
  expect(ticksOf(history.stores.at(-1))).toEqual([90, 180, 270]);
});

test.each([3, 8, 40])(
  'wherever a stream of rows that are %d ticks late stops, the backup stays 2 to 2.5 s old',
  (late) => {
    const ages = new Set();
    for (let end = 300; end < 330; end++) {
      const history = historyOf({});
      play(history, 0, 250);
      playWithLateRows(history, 250, end, late);
      for (let tick = end; tick < end + 200; tick++) {
        ages.add(tick - history.backup.tick);
        play(history, tick, tick + 1);
      }
    }
    expect([Math.min(...ages), Math.max(...ages)]).toEqual([120, 149]);
  },
);
