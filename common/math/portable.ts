import { exp, hypot, log, pow } from './powers.js';
import { atan2, cos, sin, tan } from './trigonometry.js';

/** Below this, the odd functions here equal their argument to the last bit. */
const TINY = 1e-9;
/** Above this, x² + 1 equals x². */
const HUGE = 1e9;

function expm1(x: number): number {
  const grown = exp(x);
  if (grown === 1) return x;
  // Near 0, dividing by the logarithm cancels the rounding error of `grown`.
  return Math.abs(x) < 1 ? (grown - 1) * (x / log(grown)) : grown - 1;
}

function log1p(x: number): number {
  const sum = 1 + x;
  if (sum === 1 || sum === Infinity) return x;
  return log(sum) * (x / (sum - 1));
}

/** Half of e^x, which is finite a little further than e^x is. */
function halfExp(x: number): number {
  return x < 709 ? exp(x) / 2 : (exp(x / 2) / 2) * exp(x / 2);
}

/** Extends a function of positive numbers so that f(-x) = -f(x). */
function odd(ofPositive: (x: number) => number): (x: number) => number {
  return (x) => (Math.abs(x) < TINY ? x : Math.sign(x) * ofPositive(Math.abs(x)));
}

/** An exact power of the base gets a whole logarithm. */
function logarithm(base: number, logOfBase: number): (x: number) => number {
  return (x) => {
    const result = log(x) / logOfBase;
    return x > 0 && pow(base, Math.round(result)) === x ? Math.round(result) : result;
  };
}

function cbrt(x: number): number {
  if (x === 0 || !Number.isFinite(x)) return x;
  const guess = Math.sign(x) * pow(Math.abs(x), 1 / 3);
  // One step of Newton's method corrects for 1/3 not being exact.
  return guess + (x / (guess * guess) - guess) / 3;
}

/**
 * What the inexact functions of `Math` do in a game.
 * Replays depend on these bits, so they must never change.
 */
export const portableMath = Object.freeze({
  sin,
  cos,
  tan,
  atan2,
  exp,
  log,
  pow,
  hypot,
  expm1,
  log1p,
  cbrt,
  log2: logarithm(2, Math.LN2),
  log10: logarithm(10, Math.LN10),
  atan: (x: number): number => atan2(x, 1),
  asin: (x: number): number => atan2(x, Math.sqrt((1 - x) * (1 + x))),
  acos: (x: number): number => atan2(Math.sqrt((1 - x) * (1 + x)), x),
  sinh: odd((x) => (x > 20 ? halfExp(x) : (expm1(x) + expm1(x) / (expm1(x) + 1)) / 2)),
  cosh: (x: number): number => halfExp(Math.abs(x)) + exp(-Math.abs(x)) / 2,
  tanh: odd((x) => (x > 20 ? 1 : expm1(2 * x) / (expm1(2 * x) + 2))),
  asinh: odd((x) => (x > HUGE ? log(x) + Math.LN2 : log1p(x + (x * x) / (1 + Math.sqrt(x * x + 1))))),
  acosh: (x: number): number =>
    x < 1 ? Number.NaN : x > HUGE ? log(x) + Math.LN2 : log1p(x - 1 + Math.sqrt((x - 1) * (x + 1))),
  atanh: odd((x) => log1p((2 * x) / (1 - x)) / 2),
});
