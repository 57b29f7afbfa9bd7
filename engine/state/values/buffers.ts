import type { Resizable } from './views.js';

export function wordsOf(buffer: ArrayBuffer): Int32Array {
  return new Int32Array(buffer, 0, buffer.byteLength >>> 2);
}

/**
 * Nearly all of the time for a large buffer goes here, so it compares four words at once. With a second loop for the
 * last few, V8 would leave its optimized code on every call.
 */
export function nextChange(a: Int32Array, b: Int32Array, from: number): number {
  const { length } = a;
  let at = from;
  while (at < length && a[at] === b[at]) {
    const areSame = at + 3 < length && a[at + 1] === b[at + 1] && a[at + 2] === b[at + 2] && a[at + 3] === b[at + 3];
    at += areSame ? 4 : 1;
  }
  return at;
}

export function haveSameBytes(first: ArrayBuffer, second: ArrayBuffer): boolean {
  const { byteLength } = first;
  if (byteLength !== second.byteLength) return false;
  if (byteLength >= 4 && nextChange(wordsOf(first), wordsOf(second), 0) < byteLength >>> 2) return false;
  // The last few bytes may be in no whole word.
  const tailOf = (buffer: ArrayBuffer): string => new Uint8Array(buffer, byteLength & ~3).join();
  return byteLength % 4 === 0 || tailOf(first) === tailOf(second);
}

/** Gives `target` the bytes of `source`. If it cannot hold them, this returns a new buffer that does. */
export function catchUpBytes(target: ArrayBuffer | undefined, source: ArrayBuffer): ArrayBuffer {
  if ((target as Resizable | undefined)?.resizable) (target as Resizable).resize(source.byteLength);
  const buffer = target?.byteLength === source.byteLength ? target : new ArrayBuffer(source.byteLength);
  if (source.byteLength > 0) new Uint8Array(buffer).set(new Uint8Array(source));
  return buffer;
}
