/** Seconds on a monotonic clock. It works in Node and in a page. */
export function now(): number {
  return performance.now() / 1000;
}
