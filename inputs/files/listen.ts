import { UserError } from '../../common/errors.js';
import { signatureOf } from '../../common/node/changes.js';
import { appendLines, createFile, statOf } from '../../common/node/disk.js';
import { decodeText, isUtf16 } from '../csv/decode.js';
import { EntryReader } from '../csv/reader.js';
import { formatStamped } from '../csv/writer.js';
import type { Stamped } from '../timestamps.js';
import { readBytes } from './read.js';

const HEADER = 'timestamp,text\n';

/** Appends typed lines to a file in the timestamp form. It creates the file if it is missing, and never empties it. */
export class Listener {
  readonly #path: string;
  #layout = { columns: ['timestamp', 'text'] as readonly string[], delimiter: ',' };
  /**
   * The file's signature after our last write.
   * If another program has changed the file since, its header is read again.
   */
  #signature: string | undefined;

  constructor(path: string) {
    this.#path = path;
    this.#prepare();
  }

  append(line: Stamped): void {
    if (signatureOf(statOf(this.#path)) !== this.#signature) this.#prepare();
    appendLines(this.#path, formatStamped(line, this.#layout));
    this.#signature = signatureOf(statOf(this.#path));
  }

  #prepare(): void {
    const path = this.#path;
    if (!statOf(path)) createFile(path, HEADER);
    const bytes = readBytes(path);
    if (isUtf16(bytes)) throw new UserError(`${path}:1: cannot add to a UTF-16 file. Save it as UTF-8.`);
    const text = decodeText(bytes, path);
    const reader = new EntryReader('growing');
    reader.read(text.trim() === '' ? HEADER : text);
    if (reader.layout?.form !== 'timestamp') {
      const found = reader.layout ? 'is in the tick form' : 'has no "timestamp,text" header';
      throw new UserError(
        `${path} ${found}, so timestamped lines cannot be added to it. Name another file with --inputs.`,
      );
    }
    this.#layout = reader.layout;
    if (/[^\r\n]$/.test(text)) appendLines(path, '\n');
    if (text.trim() === '') appendLines(path, HEADER);
    this.#signature = signatureOf(statOf(path));
  }
}
