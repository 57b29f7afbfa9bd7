/** Seconds on a clock that never goes back, in Node and in a page alike. */
export function now(): number {
  return performance.now() / 1000;
}
