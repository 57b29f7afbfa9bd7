import { closeSync, openSync, readSync, type Stats } from 'node:fs';
import { UserError } from '../../common/errors.js';
import { SETTLE, signatureOf } from '../../common/node/changes.js';
import { onDisk, statOf } from '../../common/node/disk.js';
import { decodeText, utf16Of } from '../csv/decode.js';
import { checkFileSize, checkLineCount } from '../csv/document.js';
import type { Entry } from '../csv/entry.js';
import { EntryReader } from '../csv/reader.js';

/** Bytes that are read again before the new ones, to tell a file that grew from one saved over in place. */
const OVERLAP = 4096;
/** Seconds after which a last line with no newline is worth a word. */
const PATIENCE = 2;
/** A file that has not changed for this many seconds is looked at only now and then. A row that this makes late rolls back. */
const [QUIET, QUIET_POLL] = [3, 0.1];
const [LF, CR] = [10, 13];

export interface FileNews {
  readonly entries: readonly Entry[];
  /** The entries are the whole file, in place of all earlier ones. */
  readonly replaced: boolean;
}

/** Reads an input file as it grows. It only ever reads: the file may be missing, appear, or be replaced. */
export class FileFollower {
  readonly path: string;
  #reader = new EntryReader('growing');
  #inode: number | undefined;
  /** The end of the last whole line that was taken, and the bytes just before it. */
  #offset = 0;
  #overlap: Buffer = Buffer.alloc(0);
  #signature = signatureOf(undefined);
  #changedAt = -Infinity;
  #lookedAt = -Infinity;
  #waitingFor: 'rest' | 'newline' | undefined;
  #replaced = false;

  constructor(path: string) {
    this.path = path;
  }

  /** What is new since the last call. Throws once for each change that leaves the file unreadable. */
  poll(now: number): FileNews | undefined {
    if (!this.#waitingFor && now - this.#changedAt > QUIET && now - this.#lookedAt < QUIET_POLL) return undefined;
    this.#lookedAt = now;
    const stats = statOf(this.path);
    const changed = signatureOf(stats) !== this.#signature;
    if (changed) [this.#signature, this.#changedAt] = [signatureOf(stats), now];
    if (!stats) return undefined;
    // A file that was there before the run has been resting since it was saved.
    if (changed && this.#inode === undefined) this.#changedAt -= Math.max(0, Date.now() - stats.mtimeMs) / 1000;
    if (this.#waitingFor === 'rest') return now - this.#changedAt < SETTLE ? undefined : this.#readAgain(stats);
    if (changed) return this.#readOn(stats);
    if (this.#waitingFor !== 'newline' || now - this.#changedAt < PATIENCE) return undefined;
    this.#waitingFor = undefined;
    const message = 'this line is not taken until it ends with a newline.';
    return { entries: [{ kind: 'problem', line: this.#reader.linesRead + 1, message }], replaced: false };
  }

  #readAgain(stats: Stats): FileNews | undefined {
    this.#reader = new EntryReader('growing');
    this.#offset = 0;
    this.#overlap = Buffer.alloc(0);
    this.#replaced = true;
    return this.#readOn(stats);
  }

  #readOn(stats: Stats): FileNews | undefined {
    this.#waitingFor = undefined;
    const known = this.#overlap.length;
    const bytes = this.#read(this.#offset - known, stats);
    const grew = stats.ino === this.#inode && bytes.length > known && this.#overlap.equals(bytes.subarray(0, known));
    if (this.#offset > 0 && !grew) {
      this.#waitingFor = 'rest';
      return undefined;
    }
    if (this.#offset === 0 && utf16Of(bytes)) {
      throw new UserError(`${this.path}:1: a followed file cannot be UTF-16. Save it as UTF-8.`);
    }
    checkLineCount(this.path, bytes);
    const end = Math.max(known, bytes.lastIndexOf(LF) + 1, bytes.lastIndexOf(CR) + 1);
    // The two halves of a CRLF may arrive apart.
    const start = bytes[known - 1] === CR && bytes[known] === LF ? known + 1 : known;
    this.#inode = stats.ino;
    this.#offset += end - known;
    this.#overlap = Buffer.from(bytes.subarray(Math.max(0, end - OVERLAP), end));
    if (end < bytes.length) this.#waitingFor = 'newline';
    const entries = this.#reader.read(decodeText(bytes.subarray(start, end)));
    // A file with no header yet may be half saved, so it does not replace anything.
    const replaced = this.#replaced && this.#reader.layout !== undefined;
    if (replaced) this.#replaced = false;
    return { entries, replaced };
  }

  #read(position: number, stats: Stats): Buffer {
    if (!stats.isFile()) throw new UserError(`${this.path}: cannot follow it: it is not an ordinary file.`);
    checkFileSize(this.path, stats.size);
    return onDisk(this.path, 'read', () => {
      const bytes = Buffer.alloc(Math.max(0, stats.size - position));
      const descriptor = openSync(this.path, 'r');
      try {
        return bytes.subarray(0, readSync(descriptor, bytes, 0, bytes.length, position));
      } finally {
        closeSync(descriptor);
      }
    });
  }
}
