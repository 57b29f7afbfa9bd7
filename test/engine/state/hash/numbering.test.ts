import { expect, test } from 'vitest';
import { SeededRng } from '../../../../engine/core/rng.js';
import { Numbering } from '../../../../engine/state/hash/numbering.js';

test('a walk numbers its objects as it first meets them, whatever earlier walks met', () => {
  const [rng, numbering] = [new SeededRng('numbering'), new Numbering()];
  const met = Array.from({ length: 12 }, () => ({}));
  for (let walk = 0; walk < 2000; walk++) {
    met.splice(rng.int(0, met.length), rng.int(0, 2), rng.pick([{}, rng.pick(met)]), rng.pick(met));
    met.length = Math.min(met.length, rng.int(5, 40));
    const inOrder = [...new Set(met)];
    numbering.restart();
    expect(met.map((object) => numbering.numberOf(object))).toEqual(met.map((object) => inOrder.indexOf(object)));
  }
});
