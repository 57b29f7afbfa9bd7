import {
  add,
  divide,
  exactSum,
  exponentOf,
  factorial,
  multiply,
  productError,
  series,
  sumError,
  twoTo,
  type Wide,
} from './wide.js';

const HALF_PI: Wide = [Math.PI / 2, 6.123233995736766e-17];
/** π/2 again, in pieces of 33 bits, so that multiplying one by a count of quarter turns is exact. */
const PIECE_1 = 1.5707963267341256;
const PIECE_2 = 6.077100506303966e-11;
const PIECE_3 = 2.0222662487111665e-21;
const PIECE_4 = 8.4784276603689e-32;

const alternate = (n: number): number => (n % 2 === 0 ? 1 : -1);
/** sin r = r - r³ × this, of r² */
const sinTail = series(8, (n) => alternate(n) / factorial(2 * n + 3));
/** cos r = 1 - r²/2 + r⁴ × this, of r² */
const cosTail = series(8, (n) => alternate(n) / factorial(2 * n + 4));
/** atan t = t - t³ × this, of t² */
const atanTail = series(22, (n) => alternate(n) / (2 * n + 3));

/** An angle as whole quarter turns, and a rest of at most an eighth of a turn in two parts. */
interface Reduced {
  quarters: number;
  rest: number;
  low: number;
}

/** `reduce` always returns this object, since physics calls it too often for it to allocate. */
const reduced: Reduced = { quarters: 0, rest: 0, low: 0 };

export function sin(x: number): number {
  return x === 0 ? x : roundedSine(x, 0);
}

export function cos(x: number): number {
  return roundedSine(x, 1);
}

export function tan(x: number): number {
  if (x === 0) return x;
  const { quarters, rest, low } = reduce(x);
  return divide(sineOf(quarters, rest, low), sineOf(quarters + 1, rest, low))[0];
}

export function atan2(y: number, x: number): number {
  if (Number.isNaN(x) || Number.isNaN(y)) return Number.NaN;
  const [rise, run] = [Math.abs(y), Math.abs(x)];
  let angle = arcTangent(rise === 0 ? 0 : rise === run ? 1 : Math.min(rise, run) / Math.max(rise, run));
  if (rise > run) angle = add(HALF_PI, negate(angle));
  if (isNegative(x)) angle = add(add(HALF_PI, HALF_PI), negate(angle));
  return isNegative(y) ? -angle[0] : angle[0];
}

/** For a slope from 0 to 1. Steep ones are measured from the diagonal, where the series is short. */
function arcTangent(slope: number): Wide {
  const steep = slope > Math.SQRT2 - 1;
  const [t, low] = steep ? divide(exactSum(slope, -1), exactSum(slope, 1)) : [slope, 0];
  const angle = exactSum(t, low / (1 + t * t) - t * t * t * atanTail(t * t));
  return steep ? add([HALF_PI[0] / 2, HALF_PI[1] / 2], angle) : angle;
}

/** sin(x + moreQuarters × π/2). It equals the high part of `sineOf`, but allocates less, since physics calls it often. */
function roundedSine(x: number, moreQuarters: number): number {
  const { quarters, rest, low } = reduce(x);
  const turned = quarters + moreQuarters;
  const value = leadingTerms(turned, rest) + otherTerms(turned, rest, low);
  return turned & 2 ? -value : value;
}

function sineOf(quarters: number, r: number, low: number): Wide {
  const value = exactSum(leadingTerms(quarters, r), otherTerms(quarters, r, low));
  return quarters & 2 ? negate(value) : value;
}

/** The first terms of the series for sin r, or for cos r if `quarters` is odd. */
function leadingTerms(quarters: number, r: number): number {
  return quarters & 1 ? 1 - (r * r) / 2 : r;
}

/** The remaining terms of the same series, plus the rounding error of `leadingTerms`. */
function otherTerms(quarters: number, r: number, low: number): number {
  const square = r * r;
  if (!(quarters & 1)) return low * (1 - square / 2) - r * square * sinTail(square);
  return sumError(1, -square / 2) - productError(r, r) / 2 - r * low + square * square * cosTail(square);
}

function reduce(x: number): Reduced {
  if (Math.abs(x) > 1e6 && Number.isFinite(x)) return reduceHuge(x);
  const quarters = Math.abs(x) <= Math.PI / 4 ? 0 : Math.round(x / (Math.PI / 2));
  const first = x - quarters * PIECE_1;
  const second = -quarters * PIECE_2;
  const third = -quarters * PIECE_3;
  const near = first + second;
  const errors = sumError(near, third) + sumError(first, second) + -quarters * PIECE_4;
  reduced.quarters = quarters;
  reduced.rest = near + third + errors;
  reduced.low = sumError(near + third, errors);
  return reduced;
}

/** The largest doubles need over a thousand bits of π, so this divides in fixed point. */
const PRECISION = 1280n;
let fixedHalfPi: bigint | undefined;

function reduceHuge(x: number): Reduced {
  fixedHalfPi ??= 8n * fixedArcCotangent(5n) - 2n * fixedArcCotangent(239n);
  const shift = exponentOf(Math.abs(x)) - 52;
  const fixed = BigInt(x / twoTo(shift)) << (PRECISION + BigInt(shift));
  const turns = (fixed << 160n) / fixedHalfPi;
  const quarters = (turns + (1n << 159n)) >> 160n;
  const fraction = turns - (quarters << 160n);
  const high = Number(fraction);
  const low = Number(fraction - BigInt(high));
  reduced.quarters = Number(quarters & 3n);
  [reduced.rest, reduced.low] = multiply([high * twoTo(-160), low * twoTo(-160)], HALF_PI);
  return reduced;
}

/** atan(1/n), for Machin's formula. */
function fixedArcCotangent(n: bigint): bigint {
  let sum = 0n;
  for (let k = 1n, power = (1n << PRECISION) / n; power !== 0n; k += 2n, power /= -n * n) sum += power / k;
  return sum;
}

function negate([high, low]: Wide): Wide {
  return [-high, -low];
}

function isNegative(x: number): boolean {
  return x < 0 || Object.is(x, -0);
}
