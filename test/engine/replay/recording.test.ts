import { expect, test } from 'vitest';
import { walker } from '../../support/games.js';
import { readReplay, Sitting, staleHashes } from '../../support/sitting.js';

const { rom } = walker();

function tenSeconds() {
  const sitting = new Sitting(rom);
  for (let half = 0; half < 20; half++) sitting.tap('d').frames(30).flush();
  return sitting;
}

test('in plain play the tape only grows, is up to date, and hashes only ticks three seconds old', () => {
  const { tape } = tenSeconds();
  const { ticks, hashes, rows } = readReplay(tape.text, rom);
  expect([tape.rewrites, ticks, rows.length, [...hashes.keys()]]).toEqual([
    1,
    600,
    40,
    [60, 120, 180, 240, 300, 360, 420],
  ]);
  expect(staleHashes(tape.text, rom)).toEqual([]);
});

test.each([
  [540, 1],
  [420, 1],
  [419, 2],
  [0, 2],
])('a late row for tick %i leaves no stale hash, after %i writes of the whole file', (tick, rewrites) => {
  const sitting = tenSeconds();
  sitting.ram.input({ tick, event: 'tap', value: 'left' });
  expect(staleHashes(sitting.flush(), rom)).toEqual([]);
  const text = sitting.frames(200).flush();
  expect([staleHashes(text, rom), readReplay(text, rom).hashes.size, sitting.tape.rewrites]).toEqual([
    [],
    10,
    rewrites,
  ]);
  expect(text).toContain(`\n${tick},1,tap,left\n`);
});
