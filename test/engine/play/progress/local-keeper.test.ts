import fc from 'fast-check';
import { RAM } from 'rcade';
import { expect, test } from 'vitest';
import { Machine } from '../../../../engine/core/machine.js';
import { PlainSession } from '../../../../engine/play/plain-session.js';
import { Progress } from '../../../../engine/play/progress/progress.js';
import { formatReplay } from '../../../../inputs/csv/writer.js';
import { fuzz } from '../../../support/fuzz.js';
import { HEADER, romOf } from '../../../support/games.js';
import { Sitting, staleHashes } from '../../../support/sitting.js';
import { MemoryStore } from '../../../support/store.js';

/** W scores a point. What the game saw of the best score is in its state, so a replay needs the right save rows. */
const scoring = romOf({
  saveData: { best: 0, turns: 0 },
  startup: ({ saveData }) => ({ score: 0, seen: saveData.best }),
  custom({ objects, actions, saveData }) {
    if (actions.left) saveData.turns++;
    if (actions.up) saveData.best = Math.max(saveData.best, ++objects.score);
    objects.seen = (31 * objects.seen + saveData.best) % 9973;
  },
});

function sitDown(store, options = {}, rom = scoring) {
  const progress = new Progress(rom, store, () => '2026-03-01 14:25:30');
  const sitting = new Sitting(rom, { saveData: JSON.parse(progress.current), ...options, services: { progress } });
  sitting.score = (points) => {
    for (let point = 0; point < points; point++) sitting.tap('w').frames(2);
    return sitting;
  };
  return sitting.frames(1);
}

const staleHashesOf = ({ playback }, rom = scoring) =>
  staleHashes(formatReplay(playback.run.replay(playback.furthest)), rom);

test.each([
  ['loading a savestate', ['f9']],
  ['restarting', ['home']],
  ['restarting while paused', ['f2', 'home', 'a', 'f2']],
  ['jumping back', ['pageup']],
])('%s does not lower the best, and the run that follows sees it', (_, keys) => {
  const store = new MemoryStore({ save: '{"best":3}' });
  const sitting = sitDown(store).tap('f5').score(6);
  for (const key of keys) sitting.tap(key);
  sitting.frames(1).score(1).frames(60);
  expect([store.saved.best, sitting.ram.saveData.best, sitting.ram.objects.score]).toEqual([6, 6, 1]);
  expect([store.copies, staleHashesOf(sitting)]).toEqual([[], []]);
});

test('the recorded future earns nothing again, and adds no row when it runs out', () => {
  const store = new MemoryStore();
  const sitting = sitDown(store).tap('a').frames(10).tap('home').frames(100);
  expect([store.writes, sitting.rows.filter((row) => row.includes('save'))]).toEqual([['{"best":0,"turns":1}'], []]);
});

test('what another copy stores enters before this one can write over it', () => {
  const store = new MemoryStore();
  const [first, second] = [sitDown(store), sitDown(store)];
  first.score(4).frames(60);
  second.score(1).tap('a').frames(60);
  first.frames(30);
  for (const { ram } of [first, second]) expect(ram.saveData).toEqual({ best: 4, turns: 1 });
  expect([store.saved, store.copies, staleHashesOf(second)]).toEqual([{ best: 4, turns: 1 }, [], []]);
});

test('two copies that count on every tick add up their counts, and keep no copies', () => {
  const rom = romOf({ saveData: { played: 0 }, custom: (ram) => ram.saveData.played++ });
  const store = new MemoryStore();
  const sittings = [sitDown(store, {}, rom), sitDown(store, {}, rom)];
  for (let frame = 0; frame < 299; frame++) for (const sitting of sittings) sitting.frames(1);
  for (const { session } of sittings) session.finish();
  expect([store.saved.played, store.copies]).toEqual([600, []]);
  expect(store.writes.length).toBeLessThan(25);
});

test('watching a replay stores nothing, and taking it over is saved', () => {
  const store = new MemoryStore({ save: '{"best":1}' });
  const rows = [10, 20, 30].map((tick) => ({ tick, event: 'tap', value: 'up' }));
  const sitting = sitDown(store, { rows, watching: 100, saveData: { best: 0, turns: 50 } }).frames(80);
  expect([store.writes, sitting.session.frame(true).status]).toEqual([[], expect.stringContaining('not saved')]);
  sitting.tap('f2').tap('f2').score(1).frames(60);
  expect([store.saved, sitting.session.frame(true).unsaved]).toEqual([{ best: 4, turns: 0 }, undefined]);
});

test('while a file is followed, a change that a late row undoes is not stored, and an older edit takes nothing back', () => {
  const store = new MemoryStore();
  const sitting = sitDown(store);
  sitting.session.lateness = 2;
  sitting.append(`${HEADER}10,1,tap,up\n20,1,tap,up\n`).frames(60).replace(`${HEADER}10,1,tap,up\n`).frames(200);
  expect(store.writes).toEqual(['{"best":1,"turns":0}']);
  sitting.replace(HEADER).frames(200);
  expect([store.saved.best, sitting.ram.saveData.best, staleHashesOf(sitting)]).toEqual([1, 1, []]);
});

test('a run that a file describes says that it is not saved, until the player presses a button', () => {
  const store = new MemoryStore({ save: '{"best":0,"turns":5}' });
  const sitting = sitDown(store, { script: 'inputs.csv', saveData: {} }).append(`${HEADER}9,1,tap,left\n`).frames(60);
  expect([store.writes, sitting.notices]).toEqual([[], [expect.stringMatching(/^inputs.csv .* not saved/)]]);
  sitting.tap('a').frames(60);
  expect(store.saved.turns).toBe(6);
});

test('with --keep-future, what is earned in the changed future is stored', () => {
  const store = new MemoryStore();
  sitDown(store, { keepFuture: true }).frames(100).score(2).frames(100).tap('home').frames(5).score(1).frames(150);
  expect(store.saved.best).toBe(3);
});

test('a session with no snapshots takes in what others store', () => {
  const store = new MemoryStore();
  let time = 0;
  const machine = Machine.start(scoring, { history: false });
  const session = new PlainSession(machine, { now: () => time, progress: new Progress(scoring, store, () => '') });
  for (let frame = 0; frame < 120; frame++) {
    if (frame === 50) store.items.save = '{"best":9}';
    if (frame === 49) for (const down of [true, false]) session.hear({ type: 'key', key: 'a', down });
    time += 1 / 60;
    session.update();
  }
  expect([store.saved, machine.ram.saveData]).toEqual(Array(2).fill({ best: 9, turns: 1 }));
});

test.each([
  [Number.NaN, 'saveData.best is NaN, which cannot be saved'],
  [new Map(), 'saveData.best is a Map'],
  ['x'.repeat(64_000), 'longer than 64000 characters'],
])('a value that JSON cannot hold is reported once, and the stored data stays (%#)', (best, message) => {
  const store = new MemoryStore();
  const rom = romOf({ saveData: { best: 0 }, custom: (ram) => Object.assign(ram.saveData, { best }) });
  const { notices, session } = sitDown(store, {}, rom).frames(90);
  expect([store.writes, notices]).toEqual([[], [expect.stringContaining(message)]]);
  expect(session.frame(true).unsaved).toContain(message);
});

test('save data takes defaults for missing fields, is rolled back, outlives a restart and is not hashed', () => {
  const rom = romOf({
    saveData: { best: 0, options: { volume: 1, shake: true } },
    custom: (ram) => ram.saveData.best++ === 6 && ram.restart(),
  });
  const [ram, plain] = [RAM.init(rom, { saveData: { best: 5, options: { volume: 0 } } }), RAM.init(rom)];
  for (const it of [ram, plain]) for (const tick of [200, 3]) it.seek(tick);
  expect([ram.saveData, ram.hash()]).toEqual([{ best: 8, options: { volume: 0, shake: true } }, plain.hash()]);
});

test('however two copies are played, killed and refused, the stored best never falls, and every recording verifies', () => {
  const moves = [
    'score',
    'score',
    'score',
    'wait',
    'a',
    'f2',
    'f3',
    'f5',
    'f9',
    'home',
    'pageup',
    'end',
    'watch',
    'quit',
    'kill',
    'fill',
  ];
  const step = fc.tuple(fc.nat(1), fc.constantFrom(...moves), fc.integer({ min: 1, max: 40 }));
  const property = (steps) => {
    const store = new MemoryStore();
    // `earned` is the best that a copy has reached in its own play, and has not yet had to store.
    const copies = [0, 1].map(() => ({ sitting: sitDown(store), earned: 0 }));
    let owed = 0;
    const retire = (copy, isKilled, options) => {
      if (!isKilled) copy.sitting.session.finish();
      if (!isKilled && !store.isFull) owed = Math.max(owed, copy.earned);
      expect(staleHashesOf(copy.sitting)).toEqual([]);
      Object.assign(copy, { sitting: sitDown(store, options), earned: 0 });
    };
    for (const [index, move, amount] of steps) {
      const copy = copies[index];
      const { sitting } = copy;
      if (move === 'score') sitting.score(1 + (amount % 4));
      else if (move === 'wait') sitting.frames(amount);
      else if (move === 'fill') store.isFull = !store.isFull;
      else if (move === 'quit' || move === 'kill') retire(copy, move === 'kill');
      else if (move === 'watch')
        retire(copy, false, { rows: [...sitting.ram.inputs], watching: 50, saveData: { best: 999 } });
      else sitting.tap(move);
      const { ram, playback } = copy.sitting;
      if (move === 'score' && !playback.reviewing && !playback.paused)
        copy.earned = Math.max(copy.earned, ram.objects.score);
      if (move === 'wait' && amount > 31 && !store.isFull) owed = Math.max(owed, copy.earned);
      expect(store.saved.best ?? 0).toBeGreaterThanOrEqual(owed);
    }
    store.isFull = false;
    for (const copy of copies) retire(copy, false);
    const bests = store.writes.map((text) => JSON.parse(text).best);
    expect(bests).toEqual([...bests].sort((a, b) => a - b));
    expect(bests.at(-1) ?? 0).toBeGreaterThanOrEqual(owed);
    expect(bests.at(-1) ?? 0).toBeLessThan(999);
  };
  fuzz(fc.property(fc.array(step, { minLength: 20, maxLength: 80 }), property), 150);
});
