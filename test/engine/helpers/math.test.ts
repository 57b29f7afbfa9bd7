import { math } from 'rcade';
import { expect, test } from 'vitest';
import { SeededRng } from '../../../engine/core/rng.js';

const ulpsApart = (a, b) => {
  const [x, y] = new BigInt64Array(Float64Array.of(a, b).buffer);
  return Object.is(a, b) ? 0 : Math.abs(Number(x - y));
};

const rng = new SeededRng('math');
const anySize = () => (rng.next() - 0.5) * 2 ** rng.int(-1074, 1023);
const small = () => (rng.next() - 0.5) * 2 ** rng.int(-8, 11);
const SPECIAL = [
  0,
  -0,
  1,
  -1,
  2,
  -2,
  3,
  -3,
  0.5,
  -0.5,
  Infinity,
  -Infinity,
  Number.NaN,
  Number.MIN_VALUE,
  Number.MAX_VALUE,
  Math.PI,
];

// The built-in functions are within one unit of the truth themselves, or for hypot two.
test.each(Object.keys(math))('math.%s is within two units in the last place of Math', (name) => {
  const cases = SPECIAL.flatMap((x) => SPECIAL.map((y) => [x, y]));
  for (let index = 0; index < 20_000; index++)
    cases.push(index % 4 === 0 ? [anySize(), anySize()] : [small(), small()]);
  for (let quarters = 1; quarters < 2000; quarters++) cases.push([(quarters * Math.PI) / 2, quarters % 40]);
  expect(cases.filter((values) => ulpsApart(math[name](...values), Math[name](...values)) > 2).slice(0, 5)).toEqual([]);
});

test('results that a double can hold exactly are exact', () => {
  for (let base = 2n; base < 40n; base++) {
    for (let power = 0n; base ** power < 2n ** 53n; power++)
      expect(math.pow(Number(base), Number(power))).toBe(Number(base ** power));
  }
  const exact = [
    math.pow(2, -1074),
    math.pow(-2, 3),
    math.pow(81, 0.5),
    math.hypot(3, 4),
    math.hypot(2, 3, 6),
    math.exp(0),
    math.log(1),
  ];
  expect(exact).toEqual([Number.MIN_VALUE, -8, 9, 5, 7, 1, 0]);
  expect([math.sin(Math.PI / 2), math.cos(Math.PI), math.atan2(1, 1), math.atan2(0, -1)]).toEqual([
    1,
    -1,
    Math.PI / 4,
    Math.PI,
  ]);
});
