import { math } from '../../helpers/math/math.js';

const CLOCK = 'reads the wall clock, which no replay can repeat. Count ram.ticks instead.';
const CHANCE = 'gives other numbers on every run. Use ram.rng instead.';

/** What to write for the functions of `Math` that `math` has no twin of. */
const SPELT_OUT: Readonly<Record<string, string>> = {
  atan: 'math.atan2(x, 1)',
  asin: 'math.atan2(x, Math.sqrt(1 - x * x))',
  acos: 'math.atan2(Math.sqrt(1 - x * x), x)',
  log2: 'math.log(x) / Math.LN2',
  log10: 'math.log(x) / Math.LN10',
  log1p: 'math.log(1 + x)',
  expm1: 'math.exp(x) - 1',
  cbrt: 'math.pow(x, 1 / 3)',
  sinh: '(math.exp(x) - math.exp(-x)) / 2',
  cosh: '(math.exp(x) + math.exp(-x)) / 2',
  tanh: '1 - 2 / (math.exp(2 * x) + 1)',
  asinh: 'math.log(x + Math.sqrt(x * x + 1))',
  acosh: 'math.log(x + Math.sqrt(x * x - 1))',
  atanh: 'math.log((1 + x) / (1 - x)) / 2',
};

function inexact(replacement: string): string {
  return `gives other bits on other JS engines. Use ${replacement}, with math imported from rcade.`;
}

/** Whatever gives game code a value that another run, or another machine, would not get; and what to do about it. */
export const HAZARDS: ReadonlyMap<string, string> = new Map([
  ['Math.random', CHANCE],
  ['crypto.getRandomValues', CHANCE],
  ['crypto.randomUUID', CHANCE],
  ['Date', CLOCK],
  ['Date.now', CLOCK],
  ['performance.now', CLOCK],
  ['process.hrtime', CLOCK],
  ['**', inexact('math.pow(x, y), or x * x for a square')],
  ...Object.keys(math).map((name) => [`Math.${name}`, inexact(`math.${name}`)] as const),
  ...Object.entries(SPELT_OUT).map(([name, formula]) => [`Math.${name}`, inexact(formula)] as const),
]);
