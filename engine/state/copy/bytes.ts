import { nextChange, wordsOf } from '../values/buffers.js';
import type { Part } from './part.js';

/** About how many bytes an object and a typed array take, beside their content. */
const OVERHEAD = 300;
/** Below this many bytes, a whole copy costs less than looking for what has changed. */
const SMALL = 4096;

/**
 * What a buffer held at one time. A large one is kept as the 32-bit words that have changed since its last save, so a
 * terrain with a few new holes costs a few bytes. Once the changes along a chain add up to half of the buffer, the next
 * save is a whole copy again. That bounds both the time to restore it and the memory that one state keeps alive.
 */
export class SavedBytes implements Part {
  readonly bytes: number;
  readonly chainBytes: number;
  readonly parent: SavedBytes | undefined;
  /** A whole copy, or with a parent the pairs of a word's index and its value. */
  readonly #data: ArrayBuffer;

  constructor(data: ArrayBuffer, parent?: SavedBytes) {
    this.#data = data;
    this.parent = parent;
    this.bytes = OVERHEAD + data.byteLength;
    this.chainBytes = this.bytes + (parent?.chainBytes ?? 0);
  }

  /** Writes the content into a buffer of the right length, or else into a new one. */
  restore(target?: ArrayBuffer): ArrayBuffer {
    const chain: SavedBytes[] = [];
    for (let link: SavedBytes | undefined = this; link; link = link.parent) chain.push(link);
    const whole = chain.pop()!.#data;
    const buffer = target ?? new ArrayBuffer(whole.byteLength);
    new Uint8Array(buffer).set(new Uint8Array(whole));
    const words = wordsOf(buffer);
    for (const link of chain.reverse()) {
      const changes = new Int32Array(link.#data);
      for (let at = 0; at < changes.length; at += 2) words[changes[at]!] = changes[at + 1]!;
    }
    return buffer;
  }
}

/** Saves one live buffer. It keeps the content of the last save, to compare against. */
export class BufferSaver {
  saved: SavedBytes;
  #copy: ArrayBuffer | undefined;

  constructor(saved: SavedBytes) {
    this.saved = saved;
  }

  static of(buffer: ArrayBuffer): BufferSaver {
    return new BufferSaver(wholeCopyOf(buffer));
  }

  /** Saves the buffer as it is now. */
  update(buffer: ArrayBuffer): this {
    const changes = buffer.byteLength < SMALL ? undefined : this.#changesIn(buffer);
    if (changes?.length === 0) return this;
    if (!changes) this.#copy = undefined;
    this.saved = changes ? new SavedBytes(Int32Array.from(changes).buffer, this.saved) : wholeCopyOf(buffer);
    return this;
  }

  /** Returns undefined if a whole copy is due. */
  #changesIn(buffer: ArrayBuffer): number[] | undefined {
    this.#copy ??= this.saved.restore();
    // The last few bytes may be in no whole word.
    const [tail, oldTail] = [buffer, this.#copy].map((it) => new Uint8Array(it, it.byteLength & ~3).join());
    if (this.#copy.byteLength !== buffer.byteLength || tail !== oldTail) return undefined;
    const room = (1.5 * buffer.byteLength - this.saved.chainBytes - OVERHEAD) / 4;
    return catchUp(wordsOf(this.#copy), wordsOf(buffer), room);
  }
}

function wholeCopyOf(buffer: ArrayBuffer): SavedBytes {
  return new SavedBytes(new Uint8Array(buffer).slice().buffer);
}

/** Makes `old` equal to `now`, and lists the changes. It gives up if that takes more than `room` numbers. */
function catchUp(old: Int32Array, now: Int32Array, room: number): number[] | undefined {
  const changes: number[] = [];
  for (let at = nextChange(old, now, 0); at < now.length; at = nextChange(old, now, at + 1)) {
    old[at] = now[at]!;
    if (changes.push(at, now[at]!) > room) return undefined;
  }
  return changes;
}
