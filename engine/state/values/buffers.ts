import type { Resizable } from './views.js';

export function wordsOf(buffer: ArrayBuffer): Int32Array {
  return new Int32Array(buffer, 0, buffer.byteLength >>> 2);
}

/** Nearly all of the time for a large buffer goes here, so each pass of the loop compares four words. */
export function nextChange(a: Int32Array, b: Int32Array, from: number): number {
  let at = from;
  for (const end = a.length - 3; at < end; at += 4) {
    if ((a[at]! ^ b[at]!) | (a[at + 1]! ^ b[at + 1]!) | (a[at + 2]! ^ b[at + 2]!) | (a[at + 3]! ^ b[at + 3]!)) break;
  }
  while (at < a.length && a[at] === b[at]) at++;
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
