import { RAM, render } from 'rcade';
import { expect, test } from 'vitest';
import { romOf, straight, walker } from '../../support/games.js';

test('ticks is 0 in startup and in the first custom, and a row for tick t is seen when ticks is t', () => {
  const rom = romOf({
    startup: (ram) => ({ seen: [ram.ticks] }),
    custom: (ram) => ram.objects.seen.push(`${ram.ticks}${ram.actions.up ? '!' : ''}`),
  });
  expect(straight(rom, [{ tick: 1, event: 'tap', value: 'up' }], 3).objects.seen).toEqual([0, '0', '1!', '2']);
});

test('a row defaults to player 1 and the present tick', () => {
  const ram = RAM.init(romOf());
  ram.seek(4);
  ram.input({ event: 'press', value: 'up' });
  expect([...ram.inputs]).toEqual([{ tick: 4, player: 1, event: 'press', value: 'up' }]);
});

test('restart runs startup again after the tick, while ticks, the RNG and the seats go on', () => {
  const rom = romOf({
    startup: (ram) => ({ born: ram.ticks, luck: ram.rng.next(), held: ram.held.up, age: 0 }),
    custom(ram) {
      if (ram.ticks === 4) ram.restart();
      ram.objects.age++;
    },
  });
  const ram = straight(rom, [{ tick: 0, event: 'press', value: 'up' }], 7);
  expect(ram.objects).toMatchObject({ born: 5, held: true, age: 2 });
  expect(ram.objects.luck).not.toBe(RAM.init(rom).objects.luck);
});

test('end stops the run after its tick, and a late row can undo it', () => {
  const ram = RAM.init(romOf({ custom: (game) => game.ticks === 30 && !game.held.up && game.end() }));
  ram.seek(100);
  ram.tick();
  expect([ram.ticks, ram.ended]).toEqual([31, true]);
  ram.input({ tick: 30, event: 'tap', value: 'up' });
  ram.seek(100);
  expect([ram.ticks, ram.ended]).toEqual([100, false]);
});

test('echo is rolled back, and left out of the hash', () => {
  const ram = RAM.init(
    romOf({
      custom(game) {
        game.echo = [`at ${game.ticks}`];
      },
    }),
  );
  ram.seek(25);
  ram.rollback(20);
  expect(ram.echo).toEqual(['at 19']);
  expect(ram.hash()).toBe(straight(romOf(), [], 20).hash());
});

test('nothing changes the game from outside without a row', () => {
  const { rom } = walker();
  const ram = RAM.init(rom);
  ram.seek(5);
  expect(() => ram.end()).toThrow(/ram.end works only in startup and custom/);
  expect(() => ram.restart()).toThrow(/ram.restart works only in startup and custom/);
  expect(() => {
    ram.objects = {};
  }).toThrow(/change the game with ram.input/);
  expect(ram.rng.next()).not.toBe(ram.rng.next());
  expect(ram.hash()).toBe(straight(rom, [], 5).hash());
  ram.setRng('other');
  expect([...ram.inputs]).toEqual([{ tick: 5, player: 0, event: 'reseed', value: 'other' }]);
  ram.seek(9);
  expect(ram.hash()).not.toBe(straight(rom, [], 9).hash());
});

test.each(['seek', 'tick', 'rollback', 'input', 'inputs', 'hash', 'savestates', 'backup', 'debug'])(
  'ram.%s is refused in custom, with what to do instead',
  (name) => {
    const ram = RAM.init(romOf({ custom: (game) => game[name](0) }));
    expect(() => ram.tick()).toThrow(new RegExp(`tick 0: ram.${name} cannot be used from custom.*ram.objects`));
  },
);

test.each([
  [{ startup: (ram) => ram.restart() }, /would never finish/],
  [{ async custom() {} }, /custom cannot be async/],
  [{ custom: (ram) => ram.player(2) }, /test has only player 1, not 2/],
  [{ draw: (_, ram) => ram.rng.next() }, /in draw on tick 1: ram.rng changes the RAM.*Move it to custom/],
  [{ draw: (_, ram) => ram.end() }, /ram.end changes the RAM/],
])('a mistake in game code says what to change: %#', (fields, message) => {
  expect(() => render.ram(straight(romOf(fields), [], 1))).toThrow(message);
});

test('drawing every tick, every 7th tick or never gives the same hash', () => {
  const { rom } = walker({ draw: (scene, ram) => scene.text(ram.objects.x) });
  const hashes = [1, 7, Infinity].map((every) => {
    const ram = RAM.init(rom);
    for (; ram.ticks < 100; ram.tick()) if (ram.ticks % every === 1 % every) render.ram(ram);
    return ram.hash();
  });
  expect(new Set(hashes).size).toBe(1);
});

test.each([-1, 1.5, Number.NaN, Infinity, '3'])('seek refuses the tick %s', (tick) => {
  expect(() => RAM.init(romOf()).seek(tick)).toThrow(/a tick is a whole number from 0/);
});
