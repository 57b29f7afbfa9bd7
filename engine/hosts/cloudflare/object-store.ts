import { LIMITS } from '../../net/protocol.js';
import type { RoomStore } from '../../net/relay/journal.js';
import { now, type Storage } from './platform.js';

/** Characters in one stored value. Cloudflare allows 2 MB, but the last piece is written again with every line. */
const PIECE = 16_384;
/** Seconds between two settings of the alarm, each of which counts as a write. */
const ALARM_INTERVAL = 300;

/** The one room of a Durable Object, as a text that is cut into pieces. The object's alarm rings once it has expired. */
export class ObjectStore implements RoomStore {
  /** Cloudflare counts writes, and holds back every outgoing message during one. */
  readonly interval = 1;
  readonly #storage: Storage;
  #last = { index: 0, text: '' };
  #alarmSetAt = -Infinity;

  constructor(storage: Storage) {
    this.#storage = storage;
  }

  read(): string[] {
    const pieces = Array.from(this.#storage.kv.list<string>(), ([, piece]) => piece);
    this.#last = { index: Math.max(0, pieces.length - 1), text: pieces.at(-1) ?? '' };
    return pieces.join('').split('\n').slice(0, -1);
  }

  append(_room: string, line: string): void {
    const text = `${this.#last.text}${line}\n`;
    for (let at = 0, { index } = this.#last; at < text.length; at += PIECE, index++) {
      this.#last = { index, text: text.slice(at, at + PIECE) };
      this.#storage.kv.put(keyOf(index), this.#last.text);
    }
    if (now() - this.#alarmSetAt < ALARM_INTERVAL) return;
    this.#alarmSetAt = now();
    void this.#storage.setAlarm(1000 * (now() + ALARM_INTERVAL + LIMITS.stored));
  }

  replace(room: string, line: string): void {
    this.#last = { index: 0, text: '' };
    this.append(room, line);
    // Deleting counts as a write too, so it is only for the pieces that were not written over.
    for (const [key] of [...this.#storage.kv.list()]) if (key > keyOf(this.#last.index)) this.#storage.kv.delete(key);
  }

  delete(): void {
    for (const [key] of [...this.#storage.kv.list()]) this.#storage.kv.delete(key);
    this.#last = { index: 0, text: '' };
  }
}

/** Keys are listed in the order of their text. */
function keyOf(index: number): string {
  return String(index).padStart(8, '0');
}
