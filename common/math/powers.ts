import { add, divide, exactSum, exponentOf, factorial, multiply, series, twoTo, type Wide } from './wide.js';

/** ln 2, with the first part cut to 32 bits so that multiplying it by an exponent is exact. */
const LN2: Wide = [0.6931471803691238, 1.9082149292705877e-10];
const THIRD: Wide = [1 / 3, 1.850371707708594e-17];

/** e^r = 1 + r + r² × this */
const expTail = series(13, (n) => 1 / factorial(n + 2));
/** atanh s = s + s³/3 + s⁵ × this, of s² */
const atanhTail = series(12, (n) => 1 / (2 * n + 5));

export function exp(x: number): number {
  return expOfWide([x, 0]);
}

/** The natural logarithm. */
export function log(x: number): number {
  if (x > 0 && x < Infinity) return wideLog(x)[0];
  return x === 0 ? -Infinity : x === Infinity ? x : Number.NaN;
}

export function pow(base: number, exponent: number): number {
  if (exponent === 0) return 1;
  if (Number.isNaN(base) || Number.isNaN(exponent)) return Number.NaN;
  const size = Math.abs(base);
  if (!Number.isFinite(exponent)) return size === 1 ? Number.NaN : size > 1 === exponent > 0 ? Infinity : 0;
  const sign = (base < 0 || Object.is(base, -0)) && Math.abs(exponent % 2) === 1 ? -1 : 1;
  if (size === 0 || size === Infinity) return sign * (size > 1 === exponent > 0 ? Infinity : 0);
  if (base < 0 && !Number.isInteger(exponent)) return Number.NaN;
  if (size === 1) return sign;
  if (exponent === 2) return base * base;
  const logarithm = wideLog(size);
  const rough = logarithm[0] * exponent;
  return sign * expOfWide(Math.abs(rough) > 800 ? [rough, 0] : multiply(logarithm, [exponent, 0]));
}

export function hypot(...values: number[]): number {
  let largest = 0;
  for (const value of values) if (Math.abs(value) > largest) largest = Math.abs(value);
  if (largest === Infinity) return largest;
  // Scaling by a power of two loses nothing, and keeps the squares in range.
  const scale = largest > 1e150 ? twoTo(-600) : largest < 1e-150 ? twoTo(600) : 1;
  let sum = 0;
  for (const value of values) sum += value * scale * (value * scale);
  return Math.sqrt(sum) / scale;
}

/** e^x = 2^k × e^r, with r small enough for the series. */
function expOfWide([high, low]: Wide): number {
  if (!(Math.abs(high) < 750)) return high < 0 ? 0 : high * Infinity;
  const k = Math.round(high / Math.LN2);
  const [r, rLow] = exactSum(high - k * LN2[0], low - k * LN2[1]);
  const [sum, sumLow] = exactSum(1, r);
  const half = k >> 1;
  return (sum + (sumLow + rLow * sum + r * r * expTail(r))) * twoTo(half) * twoTo(k - half);
}

/** ln x = k ln 2 + 2 atanh((m - 1) / (m + 1)), where x = 2^k × m and m is near 1. */
function wideLog(x: number): Wide {
  const shift = x < 1e-300 ? 100 : x > 1e300 ? -100 : 0;
  const scaled = x * twoTo(shift);
  const power = exponentOf(scaled * Math.SQRT2);
  const m = scaled / twoTo(power);
  const k = power - shift;
  const s = divide([m - 1, 0], exactSum(m, 1));
  const square = multiply(s, s);
  const [high, low] = add(s, multiply(multiply(square, s), add(THIRD, [square[0] * atanhTail(square[0]), 0])));
  return add(exactSum(k * LN2[0], k * LN2[1]), [2 * high, 2 * low]);
}
