import { UserError } from '../../../../common/errors.js';

export function damaged(cause: string): UserError {
  return new UserError(`this Aseprite file is damaged: ${cause}.`);
}

/** Reads the fields of an Aseprite file in turn, under the names that its specification gives their types. */
export class ByteReader {
  readonly #bytes: Buffer;
  #at = 0;

  constructor(bytes: Buffer) {
    this.#bytes = bytes;
  }

  take(length: number): Buffer {
    if (length < 0 || this.#at + length > this.#bytes.length) throw damaged('a part of it is cut short');
    this.#at += length;
    return this.#bytes.subarray(this.#at - length, this.#at);
  }

  rest(): Buffer {
    return this.take(this.#bytes.length - this.#at);
  }

  /** A frame or a chunk, which starts with its length. */
  block(): ByteReader {
    return new ByteReader(this.take(this.dword() - 4));
  }

  byte(): number {
    return this.take(1).readUInt8();
  }

  word(): number {
    return this.take(2).readUInt16LE();
  }

  short(): number {
    return this.take(2).readInt16LE();
  }

  dword(): number {
    return this.take(4).readUInt32LE();
  }

  long(): number {
    return this.take(4).readInt32LE();
  }

  string(): string {
    return this.take(this.word()).toString();
  }
}
