import { UserError } from '../../../common/errors.js';
import { decodeText } from '../../../inputs/csv/decode.js';
import { readBytes } from '../../../inputs/files/read.js';
import { describePointer } from './git-lfs.js';

/** The import of one asset. Importers read every file through it, so that `--watch` follows them all. */
export class ImportJob {
  readonly platform: 'node' | 'browser';
  readonly files = new Set<string>();
  /** The lists that were given to `share`. */
  readonly parts: (readonly object[])[] = [];
  /** The source of the module that makes each of those, by the name under which it is imported. */
  readonly sharedModules = new Map<string, string>();
  /** Whether the importer has called `usesOldRules`. */
  dependsOnRules = false;
  readonly #hasOldRules: boolean;
  readonly #pathsByWarning = new Map<string, Set<string>>();

  constructor(platform: 'node' | 'browser' = 'node', hasOldRules = false) {
    this.platform = platform;
    this.#hasOldRules = hasOldRules;
  }

  /**
   * Whether this import is for replays of format 1 or 2, whose hashes may cover what the file gave in their day.
   * Ask only where the results differ, since the file is then imported both ways.
   */
  usesOldRules(): boolean {
    this.dependsOnRules = true;
    return this.#hasOldRules;
  }

  /** Marks values that other assets may have too, such as a tileset's tiles, so that a bundle stores them once. */
  share(values: readonly object[]): void {
    if (values.length > 0 && !this.#hasOldRules) this.parts.push(values);
  }

  /** A warning that applies to many files, such as the pictures of a tileset, is listed once. */
  get warnings(): string[] {
    return Array.from(this.#pathsByWarning, ([message, [first, ...others]]) => {
      return `${first}${others.length > 0 ? ` and ${others.length} more` : ''}: ${message}`;
    });
  }

  readBytes(path: string): Buffer {
    this.files.add(path);
    const bytes = readBytes(path);
    const pointer = describePointer(path, bytes);
    if (pointer) throw new UserError(pointer);
    return bytes;
  }

  readText(path: string): string {
    return decodeText(this.readBytes(path), path);
  }

  /** Reports a part of a file that the import changes or leaves out. */
  warn(path: string, message: string): void {
    this.#pathsByWarning.set(message, (this.#pathsByWarning.get(message) ?? new Set<string>()).add(path));
  }
}
