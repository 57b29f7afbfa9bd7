import { expect, test } from 'vitest';
import { ramHolding } from '../../../support/games.js';

test('the hash stays the same once a shape is common enough to get code of its own', () => {
  const record = () => ({ whole: 7, part: -0.1, zero: -0, nan: Number.NaN, 'a "name"': 'text', none: null, list: [1] });
  const ram = ramHolding(() => [record(), record()]);
  expect(new Set(Array.from({ length: 300 }, () => ram.hash())).size).toBe(1);
});
