import type { Stats } from 'node:fs';
import { statOf } from './disk.js';

/** Seconds that a file must rest before it counts as saved. Editors empty a file first, or move it aside. */
export const SETTLE = 0.06;

export function signatureOf(stats: Stats | undefined): string {
  return stats ? `${stats.ino} ${stats.size} ${stats.mtimeMs} ${stats.ctimeMs}` : 'missing';
}

/** Notices saves by polling, which works alike on every platform and file system, and however an editor saves. */
export class SaveWatcher {
  readonly #paths: readonly string[];
  #reported: string;
  #seen: string;
  #lookedAt = -Infinity;

  constructor(paths: readonly string[]) {
    this.#paths = paths;
    this.#reported = this.#seen = this.#look();
  }

  /** True once for each save, when the files have come to rest. */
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
