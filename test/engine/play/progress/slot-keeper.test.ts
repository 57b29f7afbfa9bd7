import { expect, test } from 'vitest';
import { Progress } from '../../../../engine/play/progress/progress.js';
import { formatReplay } from '../../../../inputs/csv/writer.js';
import { HEADER, romOf } from '../../../support/games.js';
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
