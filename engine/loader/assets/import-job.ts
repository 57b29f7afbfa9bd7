import { decodeText } from '../../../inputs/csv/decode.js';
import { readBytes } from '../../../inputs/files/read.js';

/** The import of one asset. Importers read every file through it, so that `--watch` follows them all. */
export class ImportJob {
  readonly platform: 'node' | 'browser';
  readonly files = new Set<string>();
  readonly warnings = new Set<string>();

  constructor(platform: 'node' | 'browser' = 'node') {
    this.platform = platform;
  }

  readBytes(path: string): Buffer {
    this.files.add(path);
    return readBytes(path);
  }

  readText(path: string): string {
    return decodeText(this.readBytes(path));
  }

  /** Reports a part of a file that the import changes or leaves out. The same warning is reported once. */
  warn(path: string, message: string): void {
    this.warnings.add(`${path}: ${message}`);
  }
}
