import { RAM } from 'rcade';
import seedrandom from 'seedrandom';
import { expect, test } from 'vitest';
import { SeededRng } from '../../../engine/core/rng.js';
import { romOf } from '../../support/games.js';

test("the stream is seedrandom's alea, seeded before startup, and goes on through a rollback", () => {
  const rom = romOf({ startup: (ram) => [ram.rng.next()], custom: (ram) => ram.objects.push(ram.rng.next()) });
  const ram = RAM.init(rom, { seed: '42' });
  ram.seek(25);
  ram.rollback(15);
  ram.seek(30);
  expect(ram.objects).toEqual(Array.from({ length: 31 }, seedrandom.alea('42')));
});

test('int covers both of its ends, and no more', () => {
  const rng = new SeededRng('a');
  expect(new Set(Array.from({ length: 200 }, () => rng.int(-1, 2)))).toEqual(new Set([-1, 0, 1, 2]));
  expect(() => rng.int(3, 1)).toThrow(/the lower first/);
  expect(() => rng.pick([])).toThrow(/something in it/);
});

test('the draws that replays depend on are pinned', () => {
  const rng = new SeededRng('42');
  expect([
    rng.next(),
    rng.int(0, 99),
    rng.pick([...'abc']),
    rng.shuffle([1, 2, 3, 4, 5]).join(''),
  ]).toMatchInlineSnapshot(`
    [
      0.6848634963389486,
      54,
      "c",
      "25431",
    ]
  `);
});
