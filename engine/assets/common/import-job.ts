import { decodeText } from '../../../inputs/csv/decode.js';
import { readBytes } from '../../../inputs/files/read.js';

/** The import of one asset. Importers read every file through it, so that `--watch` follows them all. */
export class ImportJob {
  readonly platform: 'node' | 'browser';
  readonly files = new Set<string>();
  readonly #pathsByWarning = new Map<string, Set<string>>();

  constructor(platform: 'node' | 'browser' = 'node') {
    this.platform = platform;
  }

  /** A warning that applies to many files, such as the pictures of a tileset, is listed once. */
  get warnings(): string[] {
    return Array.from(this.#pathsByWarning, ([message, [first, ...others]]) => {
      return `${first}${others.length > 0 ? ` and ${others.length} more` : ''}: ${message}`;
    });
  }

  readBytes(path: string): Buffer {
    this.files.add(path);
    return readBytes(path);
  }

  readText(path: string): string {
    return decodeText(this.readBytes(path), path);
  }

  /** Reports a part of a file that the import changes or leaves out. */
  warn(path: string, message: string): void {
    this.#pathsByWarning.set(message, (this.#pathsByWarning.get(message) ?? new Set<string>()).add(path));
  }
}
