import { describe, expect, test } from 'vitest';
import { factsOfCheckpoint } from '../../../engine/core/checkpoint.js';
import { Machine } from '../../../engine/core/machine.js';
import { CartridgeError, RAM, UserError } from '../../../engine/index.js';
import { romOf } from '../../support/games.js';

const counting = (fields = {}) =>
  romOf({
    name: 'count',
    players: 2,
    settings: { step: 1 },
    saveData: { best: 0 },
    sounds: { tune: 'c4 d4' },
    startup: () => ({ sum: 0 }),
    custom(ram) {
      ram.objects.sum += ram.settings.step * ram.rng.int(1, 9) + (ram.player(2).held.up ? 100 : 0) + ram.pointer.x;
      ram.objects.sum += ram.sticks.left.x;
      ram.player(2).saveData.best = ram.ticks;
      ram.music = 'tune';
      ram.play('tune');
    },
    ...fields,
  });

const ROWS = [
  { tick: 2, player: 2, event: 'save', value: '{"best":7}' },
  { tick: 3, player: 2, event: 'press', value: 'up' },
  { tick: 4, event: 'point', value: '3 1' },
  { tick: 5, event: 'stick', value: 'left 20 0' },
];

function played(rom = counting(), options = { seed: 'a', settings: { step: 2 } }) {
  const ram = RAM.init(rom, options);
  ram.inputs.insert(ROWS);
  ram.seek(50);
  return ram;
}

test.each([{}, false])('a RAM goes on from its checkpoint, and can go back to it, with history: %j', (history) => {
  const straight = played();
  const { ram, world, timeline } = Machine.start(counting(), { checkpoint: straight.checkpoint(), history });
  expect([ram.ticks, timeline.firstTick, ram.seed, ram.settings, ram.hash()]).toEqual([
    50,
    50,
    'a',
    { step: 2 },
    straight.hash(),
  ]);
  expect([ram.saveData, ram.player(2).saveData, world.music, world.sounds]).toEqual([
    { best: 1 },
    { best: 49 },
    { sound: 'tune', since: 0 },
    [],
  ]);
  for (const it of [straight, ram]) {
    it.seek(300);
    it.input({ tick: 50, player: 2, event: 'release', value: 'up' });
    it.seek(300);
  }
  const twin = new Machine(ram).twin();
  twin.ram.seek(300);
  expect([ram.hash(), twin.ram.hash()]).toEqual([straight.hash(), straight.hash()]);
});

test('its past begins there', () => {
  const { ram, timeline } = Machine.start(counting(), { checkpoint: played().checkpoint() });
  const hash = ram.hash();
  for (const early of [
    () => ram.seek(49),
    () => ram.rollback(0),
    () => ram.input({ tick: 3, event: 'tap', value: 'up' }),
  ])
    expect(early).toThrow(/^this RAM began at a checkpoint of tick 50, so it has no tick/);
  ram.seek(70);
  timeline.seek(0);
  expect([ram.ticks, ram.hash()]).toEqual([50, hash]);
});

test('a world can be put on another checkpoint of its run, and on no other', () => {
  const straight = played();
  const { world } = Machine.start(counting(), { seed: 'a', settings: { step: 2 } });
  world.open(straight.checkpoint());
  expect(world.hash()).toBe(straight.hash());
  expect(() => world.open(played(counting(), { seed: 'b' }).checkpoint())).toThrow('opens with the seed "b", not "a"');
});

test('its facts are known without the game', () => {
  const checkpoint = played(counting({ id: 'x', version: 3 })).checkpoint();
  const facts = { game: 'count', id: 'x', version: 3, format: 3, seed: 'a', settings: { step: 2 }, ticks: 50 };
  expect(factsOfCheckpoint(checkpoint)).toEqual(facts);
});

test('it belongs to a game by id, or by name if either has no id', () => {
  const opening = (from, to) => () => RAM.init(counting(to), { checkpoint: played(counting(from)).checkpoint() });
  expect(opening({ id: 'x' }, { id: 'x', name: 'renamed' })().ticks).toBe(50);
  expect(opening({}, { id: 'x' })().ticks).toBe(50);
  expect(opening({ id: 'x' }, { id: 'y' })).toThrow('is from another game of that name, so count cannot open it.');
  expect(opening({}, { name: 'other' })).toThrow('is from "count", so other cannot open it.');
});

test('options that disagree with it are refused', () => {
  const opening = (options) => () => RAM.init(counting(), { ...options, checkpoint: played().checkpoint() });
  expect(opening({ seed: 'a', settings: { step: 2 } })().ticks).toBe(50);
  expect(opening({ settings: { step: 3 } })).toThrow('opens with the setting step 2, not 3.');
  expect(opening({ saveData: { best: 1 } })).toThrow('has its own save data');
});

test('a run of format 2 keeps its rules, and the input objects that it holds', () => {
  const rom = romOf({ startup: () => [], custom: (ram) => ram.objects.push(ram.held) });
  const straight = RAM.init(rom, { format: 2 });
  straight.input({ tick: 2, event: 'tap', value: 'up' });
  straight.seek(5);
  const ram = RAM.init(rom, { checkpoint: straight.checkpoint() });
  for (const it of [straight, ram]) it.input({ tick: 7, event: 'tap', value: 'up' });
  for (const it of [straight, ram]) it.seek(9);
  expect(ram.hash()).toBe(straight.hash());
});

describe('a checkpoint of version 2', () => {
  const checkpoint = played(counting({ version: 2 })).checkpoint();
  const migrate = (ram, from) => {
    ram.objects.from = [...(ram.objects.from ?? []), from, ram.version];
    ram.play('tune');
  };

  test('is migrated once', () => {
    const rom = counting({ version: 4, oldestVersion: 2, migrate });
    const { ram, world } = Machine.start(rom, { checkpoint, history: false });
    expect([ram.version, world.sounds]).toEqual([4, []]);
    ram.seek(60);
    ram.seek(55);
    expect(RAM.init(rom, { checkpoint: ram.checkpoint() }).objects.from).toEqual([2, 4]);
  });

  test('goes on under its own version if there is no migrate, or if that is asked for', () => {
    const plain = RAM.init(counting({ version: 4, oldestVersion: 2 }), { checkpoint });
    const asked = RAM.init(counting({ version: 4, oldestVersion: 2, migrate }), { checkpoint, version: 2 });
    expect([plain.version, asked.version, asked.objects.from]).toEqual([2, 2, undefined]);
  });

  test.each([
    [3, 'count is version 3. The game needs a migrate function to open it.'],
    [1, 'count is version 1. Update the game to open it.'],
  ])('is refused by version %i', (version, message) => {
    const opening = () => RAM.init(counting({ version }), { checkpoint });
    expect(opening).toThrow(UserError);
    expect(opening).toThrow(`the checkpoint is from version 2, but ${message}`);
  });

  test('reports an error in migrate', () => {
    const opening = () => RAM.init(counting({ version: 3, migrate: (ram) => ram.objects.no.such }), { checkpoint });
    expect(opening).toThrow(CartridgeError);
    expect(opening).toThrow(/^count failed in migrate on tick 50: TypeError/);
  });

  test('gains the seats, settings and save data that the game has gained', () => {
    const fields = { version: 2, players: 3, settings: { step: 1, hard: true }, saveData: { best: 0, coins: [1] } };
    const ram = RAM.init(counting(fields), { checkpoint });
    expect([ram.settings, ram.player(3).saveData]).toEqual([
      { step: 2, hard: true },
      { best: 1, coins: [1] },
    ]);
  });
});
