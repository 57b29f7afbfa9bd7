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

  /** The same as `word(tag)` and `float` for each number in a range. Most of a hash's time goes here. */
  taggedFloats(tag: number, numbers: Float64Array, start: number, end: number): void {
    let { a, b } = this;
    for (let at = start; at < end; at++) {
      const isNumber = !Number.isNaN(numbers[at]);
      scratch.setFloat64(0, numbers[at]!);
      const high = isNumber ? scratch.getInt32(0) : NAN_HIGH;
      const low = isNumber ? scratch.getInt32(4) : 0;
      for (let word = 0; word < 3; word++) {
        a = Math.imul(a ^ (word === 0 ? tag : word === 1 ? high : low), 0x9e3779b1);
        a ^= a >>> 15;
        b = Math.imul(b + a, 0x85ebca77);
        b ^= b >>> 13;
      }
    }
    this.a = a;
    this.b = b;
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
