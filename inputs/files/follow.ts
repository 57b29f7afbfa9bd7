import { UserError } from '../../common/errors.js';
import { SETTLE, signatureOf } from '../../common/node/changes.js';
import { statOf } from '../../common/node/disk.js';
import { decodeText, isUtf16 } from '../csv/decode.js';
import { withPlainNewlines } from '../csv/dialect.js';
import { checkLineCount } from '../csv/document.js';
import type { FileNews } from '../csv/entry.js';
import { EntryReader } from '../csv/reader.js';
import { readBytes } from './read.js';

/** Seconds to wait for a writer to finish a line or a save. After that, the file is taken as it is. */
const WRITER_TIMEOUT = 1;
/** A file that has not changed for this many seconds is idle. */
const IDLE_AFTER = 3;
/** Seconds between two looks at an idle file. A row that arrives late because of this rolls the game back. */
const IDLE_INTERVAL = 0.1;
/** The pause after each read, for every whole MiB of the file, so that a large file cannot take over the CPU. */
const SECONDS_PER_MIB = 0.03;
const [LF, CR] = [10, 13];

/**
 * Reads an input file as it grows or is edited. It never writes, and the file may be missing, appear or be replaced.
 * An edit can be anywhere, so after each change the whole text is compared with the last. Only new lines are parsed.
 */
export class FileFollower {
  readonly path: string;
  #reader = new EntryReader('growing');
  /** The text that the reader has been given. */
  #text = '';
  /** The reader has started again, and the caller has not yet been told. */
  #restarted = false;
  #signature = signatureOf(undefined);
  #changedAt = -Infinity;
  #nextLook = -Infinity;
  /** When to read the file again even if it has not changed. */
  #nextRead = Infinity;
  /** When an edit was first seen, while it waits for the file to settle. */
  #editSeenAt: number | undefined;

  constructor(path: string) {
    this.path = path;
  }

  /** Returns what is new since the last call. Throws once for each change that leaves the file unreadable. */
  poll(now: number): FileNews | undefined {
    if (now < this.#nextLook) return undefined;
    this.#look(now);
    if (now - this.#changedAt > IDLE_AFTER) this.#nextLook = now + IDLE_INTERVAL;
    return now >= this.#nextRead ? this.#read(now, now - this.#changedAt) : undefined;
  }

  /** Like `poll`, but takes the file as it is, without waiting for its writer. This is for a run's start and end. */
  flush(now: number): FileNews | undefined {
    this.#look(now);
    return this.#nextRead < Infinity ? this.#read(now, Infinity) : undefined;
  }

  #look(now: number): void {
    const signature = signatureOf(statOf(this.path));
    if (signature !== this.#signature) [this.#signature, this.#changedAt, this.#nextRead] = [signature, now, now];
  }

  /** `age` is the number of seconds since the file last changed. */
  #read(now: number, age: number): FileNews | undefined {
    this.#nextRead = Infinity;
    const bytes = this.#bytes();
    if (!bytes) return undefined;
    this.#nextLook = now + (bytes.length >> 20) * SECONDS_PER_MIB;
    const end = age >= WRITER_TIMEOUT ? bytes.length : Math.max(bytes.lastIndexOf(LF), bytes.lastIndexOf(CR)) + 1;
    // Two quick writes can leave the same signature, so the file is always read once more after it has settled.
    if (age < SETTLE) this.#nextRead = this.#changedAt + SETTLE;
    else if (end < bytes.length) this.#nextRead = this.#changedAt + WRITER_TIMEOUT;
    const finished = this.#textOf(bytes.subarray(0, end));
    if (this.#continues(finished)) return this.#take(finished);
    // A program that keeps appending never lets the file settle, so the wait is limited.
    this.#editSeenAt ??= now;
    if (age < SETTLE && now - this.#editSeenAt < WRITER_TIMEOUT) return undefined;
    // An editor has saved the file, so its last line is finished too.
    const whole = end < bytes.length ? this.#textOf(bytes) : finished;
    if (!this.#continues(whole)) [this.#reader, this.#text, this.#restarted] = [new EntryReader('growing'), '', true];
    return this.#take(whole);
  }

  #textOf(bytes: Uint8Array): string {
    return withPlainNewlines(decodeText(bytes, this.path));
  }

  #continues(text: string): boolean {
    // This is several times faster than `startsWith` on a long text.
    return text.slice(0, this.#text.length) === this.#text;
  }

  #take(text: string): FileNews | undefined {
    const entries = this.#reader.read(text.slice(this.#text.length));
    [this.#text, this.#editSeenAt] = [text, undefined];
    // A file with no header yet may be half saved, so it does not replace anything.
    const replaced = this.#restarted && this.#reader.layout !== undefined;
    if (replaced) this.#restarted = false;
    return replaced || entries.length > 0 ? { entries, replaced } : undefined;
  }

  #bytes(): Buffer | undefined {
    const stats = statOf(this.path);
    if (!stats) return undefined;
    if (!stats.isFile()) throw new UserError(`${this.path}: cannot follow it: it is not an ordinary file.`);
    const bytes = readBytes(this.path);
    if (isUtf16(bytes)) throw new UserError(`${this.path}:1: a followed file cannot be UTF-16. Save it as UTF-8.`);
    checkLineCount(this.path, bytes);
    return bytes;
  }
}
