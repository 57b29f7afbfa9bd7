// These numbers are part of the file format: see docs/spec/hash.md.
// biome-ignore format: a table
export const TAG = {
  undefined: 0, null: 1, false: 2, true: 3, number: 4, string: 5, bigint: 6, symbol: 7, hole: 8, function: 9,
  reference: 10, object: 11, array: 12, map: 13, set: 14, view: 15, buffer: 16,
  opaque: 17, error: 17, engine: 17, external: 17, closure: 17, proxy: 17, weak: 17,
} as const;

const scratch = new DataView(new ArrayBuffer(8));
const NAN_HIGH = 0x7ff80000;

/** A 64-bit running checksum of 32-bit words. It is part of the file format: see docs/spec/hash.md. */
export class Hasher {
  a = 0x243f6a88;
  b = 0x13198a2e;

  word(word: number): void {
    const a = Math.imul(this.a ^ word, 0x9e3779b1);
    this.a = a ^ (a >>> 15);
    const b = Math.imul(this.b + this.a, 0x85ebca77);
    this.b = b ^ (b >>> 13);
  }

  /** JS engines disagree about the bits of a NaN, so all of them count as one. */
  float(value: number): void {
    scratch.setFloat64(0, value);
    const isNumber = !Number.isNaN(value);
    this.word(isNumber ? scratch.getInt32(0) : NAN_HIGH);
    this.word(isNumber ? scratch.getInt32(4) : 0);
  }

  text(text: string): void {
    this.word(text.length);
    for (let i = 0; i < text.length; i++) this.word(text.charCodeAt(i));
  }

  /** Four bytes a word, least significant first. Each byte that is left over is a word. */
  bytes(buffer: ArrayBufferLike): void {
    const view = new DataView(buffer);
    const length = view.byteLength;
    this.word(length);
    let at = 0;
    for (; at + 4 <= length; at += 4) this.word(view.getInt32(at, true));
    for (; at < length; at++) this.word(view.getUint8(at));
  }

  /** Two last rounds spread every bit of the input over both halves. */
  finish(): string {
    this.word(this.b);
    this.word(this.b);
    return `h${hex(this.a)}${hex(this.b)}`;
  }
}

function hex(word: number): string {
  return (word >>> 0).toString(16).padStart(8, '0');
}
