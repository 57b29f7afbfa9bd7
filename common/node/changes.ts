import type { Stats } from 'node:fs';
import { statOf } from './disk.js';

/**
 * A file counts as saved once it has not changed for this many seconds.
 * Editors first empty a file, or move it aside.
 */
export const SETTLE = 0.06;

/** A string that changes when the file is written, replaced or deleted. */
export function signatureOf(stats: Stats | undefined): string {
  return stats ? `${stats.ino} ${stats.size} ${stats.mtimeMs} ${stats.ctimeMs}` : 'missing';
}

/** Notices saves by polling, which works the same on every platform and file system, and with every editor. */
export class SaveWatcher {
  readonly #paths: readonly string[];
  #reported: string;
  #seen: string;
  #lookedAt = -Infinity;

  constructor(paths: readonly string[]) {
    this.#paths = paths;
    this.#reported = this.#seen = this.#look();
  }

  /** Returns true once for each save, after the files have stopped changing. */
  poll(now: number): boolean {
    if (now - this.#lookedAt < SETTLE) return false;
    this.#lookedAt = now;
    const before = this.#seen;
    this.#seen = this.#look();
    if (this.#seen !== before || this.#seen === this.#reported) return false;
    this.#reported = this.#seen;
    return true;
  }

  #look(): string {
    return this.#paths.map((path) => signatureOf(statOf(path))).join();
  }
}
