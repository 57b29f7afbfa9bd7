/** Seconds on a monotonic clock. It works in Node and in a page. */
export function now(): number {
  return performance.now() / 1000;
}

/** The local date and time, such as `2026-03-01 14:25:30`. */
export function localDate(): string {
  const local = new Date(Date.now() - 60_000 * new Date().getTimezoneOffset());
  return local.toISOString().slice(0, 19).replace('T', ' ');
}
