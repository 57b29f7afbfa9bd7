import { createHash } from 'node:crypto';
import { expect, test } from 'vitest';
import { portableMath } from '../../../common/math/portable.js';
import { SeededRng } from '../../../engine/core/rng.js';

const rng = new SeededRng('portable');
const scales = [1e-300, 1e-12, 1e-5, 0.5, 1, 3, 30, 711, 1e12, 1e300];
const samples = scales.flatMap((scale) => Array.from({ length: 200 }, () => scale * (2 * rng.next() - 1)));
const SPECIAL = [0, -0, 1, -1, Infinity, -Infinity, Number.NaN];
const unary = Object.keys(portableMath).filter((name) => !['atan2', 'pow', 'hypot'].includes(name));

test.each(unary)('%s is within a few bits of Math, and equal in its special cases', (name) => {
  const wrong = [...samples, ...SPECIAL].filter((x) => {
    const [ours, theirs] = [portableMath[name](x), Math[name](x)];
    return !Object.is(ours, theirs) && !(Math.abs(ours / theirs - 1) < 1e-15);
  });
  expect(wrong).toEqual([]);
});

test('exact powers have whole logarithms and roots', () => {
  const { log2, log10, cbrt, pow } = portableMath;
  expect([log2(8), log2(2 ** 29), log10(1000), log10(1e15), cbrt(27), cbrt(-1000), pow(3, 5)]).toEqual([
    3, 29, 3, 15, 3, -10, 243,
  ]);
});

test('the bits never change, since replays depend on them', () => {
  const text = unary.map((name) => samples.map((x) => portableMath[name](x))).join();
  expect(createHash('sha256').update(text).digest('hex').slice(0, 16)).toMatchInlineSnapshot(`"fa95aced77ec610a"`);
});
