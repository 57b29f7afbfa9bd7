import { deepStrictEqual } from 'node:assert';

export const FRAME = 1000 / 60;

export function quantile(values, share) {
  return [...values].sort((a, b) => a - b)[Math.round(share * (values.length - 1))];
}

/** The processor time that this process has used, on all of its threads, in milliseconds. Other programs do not add to it. */
export function cpuTime() {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

export const wallTime = () => performance.now();

/** Milliseconds for one call. */
export function time(work, calls = 1, clock = cpuTime) {
  const start = clock();
  for (let call = 0; call < calls; call++) work();
  return (clock() - start) / calls;
}

export const againstFrames = (ours) => ({ ours, theirs: ours.map(() => FRAME) });

/** Times two sides in turns, so that a slow spell of the machine falls on both. The first rounds warm them up. */
export function race(ours, theirs, { calls, theirCalls = calls, rounds = 11, warmUp = 4, clock = cpuTime }) {
  const round = () => [time(ours, calls, clock), time(theirs, theirCalls, clock)];
  const times = Array.from({ length: warmUp + rounds }, round).slice(warmUp);
  return { ours: times.map(([ms]) => ms), theirs: times.map(([, ms]) => ms) };
}

/** Compares classes, the order of keys, and every bit of each number. */
export function assertSame(a, b) {
  deepStrictEqual(a, b);
  deepStrictEqual(JSON.stringify(a), JSON.stringify(b));
}

export function heldBytes() {
  for (let pass = 0; pass < 3; pass++) globalThis.gc();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return heapUsed + arrayBuffers;
}

const digits = (value) => String(Number(value.toPrecision(value < 1 ? 2 : 3)));
const UNITS = {
  ms: (ms) => (ms < 1 ? `${digits(1000 * ms)} µs` : `${digits(ms)} ms`),
  bytes: (bytes) => (bytes < 1e6 ? `${digits(bytes / 1e3)} kB` : `${digits(bytes / 1e6)} MB`),
};

/**
 * Prints one row of the table, from a list of figures for each side. With `better`, the ratio is theirs to ours and must
 * reach it. Otherwise it is ours to theirs, and must stay `within` a bound if there is one.
 */
export function report(measure, rival, { ours, theirs }, { better, within, unit = 'ms' } = {}) {
  const ratios = ours.map((figure, round) => (better === undefined ? figure / theirs[round] : theirs[round] / figure));
  const [low, median, high] = [0.1, 0.5, 0.9].map((share) => quantile(ratios, share));
  const word = better === undefined ? '' : unit === 'ms' ? ' faster' : ' smaller';
  const spread = ratios.length > 1 ? ` (${digits(low)}–${digits(high)})` : '';
  const target = better ? `${better}×` : within ? `within ${within}×` : '';
  const verdict = median < better || median > within ? ': **missed**' : '';
  const [own, other] = [ours, theirs].map((figures) => UNITS[unit](quantile(figures, 0.5)));
  console.log(
    `| ${measure} | ${own} | ${rival} | ${other} | ${digits(median)}×${word}${spread} | ${target}${verdict} |`,
  );
}
