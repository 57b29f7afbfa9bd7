import { UserError } from '../../common/errors.js';
import { countLines } from '../../common/text.js';
import { isBlank } from './cells.js';
import { withoutComments, withPlainNewlines, withStandardQuotes } from './dialect.js';
import { beginsLikeComment, type Entry, entryParser } from './entry.js';
import { HEADERS, type Layout, layoutOf, looksLikeRow, missingColumn } from './header.js';
import { type Chunk, chunksOf, MAX_ROW_LENGTH, singleLineChunksOf } from './records.js';

const MAX_TITLE_LINES = 1000;
/**
 * A whole file is refused for its first problem. The reader still goes on for this many, in case a later row says that
 * the file is in a newer format, which would explain them all.
 */
const MAX_PROBLEMS = 100;
const ROW_OR_COMMENT =
  'this line begins with "#", but is also a whole row. Remove the "#" to play the row, or remove the line.';

/**
 * Turns the text of an input file, in either form, into entries. The text can come in pieces, each made of whole lines.
 * A line that is wrong becomes a `problem` entry, and reading goes on.
 */
export class EntryReader {
  #layout: Layout | undefined;
  #linesRead = 0;
  /** How many characters have been searched for the header. */
  #searched = 0;
  #problems = 0;
  /** The problem with the first line that lacks just one column of a header. */
  #almostHeader: Entry | undefined;
  readonly #growing: boolean;

  /** In a growing file each line is one row, so that a stray quote cannot swallow the rows that are added later. */
  constructor(source: 'whole' | 'growing') {
    this.#growing = source === 'growing';
  }

  get layout(): Layout | undefined {
    return this.#layout;
  }

  /** The problem to report if the file ends without a header. */
  get missingHeader(): Entry {
    return this.#almostHeader ?? problem(1, `this is not an input file: it has no header, which is ${HEADERS}.`);
  }

  read(text: string, onProgress?: (share: number) => void): Entry[] {
    const entries: Entry[] = [];
    const lines = withPlainNewlines(text);
    let start = 0;
    while (!this.#layout && start < lines.length) {
      if (this.#linesRead > MAX_TITLE_LINES) return this.#growing ? [this.missingHeader] : entries;
      const end = lines.indexOf('\n', start);
      const entry = this.#searchForHeader(lines.slice(start, end));
      if (entry) entries.push(entry);
      start = end + 1;
    }
    const layout = this.#layout;
    if (!layout) return entries;
    const body = withoutComments(withStandardQuotes(lines.slice(start), layout), layout, !this.#growing);
    let done = 0;
    for (const chunk of (this.#growing ? singleLineChunksOf : chunksOf)(body, layout)) {
      this.#readChunk(chunk, layout, entries);
      done += chunk.text.length;
      onProgress?.(done / body.length);
      if (this.#problems > MAX_PROBLEMS && !this.#growing) break;
    }
    return entries;
  }

  /** Takes this line as the header if it is one. Any other line is a title, unless it looks like a row. */
  #searchForHeader(text: string): Entry | undefined {
    const line = ++this.#linesRead;
    // Each line is parsed once for each delimiter, so a huge file of some other kind must not be searched to its end.
    if (this.#searched + text.length > MAX_ROW_LENGTH) return undefined;
    this.#searched += text.length;
    const wrong = attempt(line, () => {
      this.#layout = layoutOf(text.replace(/^\s*#/, ''));
      return undefined;
    });
    if (wrong || this.#layout) return wrong;
    const missing = missingColumn(text);
    if (missing) this.#almostHeader ??= problem(line, `the header has no column named "${missing}". It is ${HEADERS}.`);
    if (!looksLikeRow(text)) return undefined;
    return this.#almostHeader ?? problem(line, `this row comes before the header, which is ${HEADERS}.`);
  }

  #readChunk({ text, records, error }: Chunk, layout: Layout, entries: Entry[]): void {
    const entryOf = entryParser(layout);
    const lastLine = this.#linesRead + countLines(text);
    const hasMultilineCells = this.#linesRead + records.length < lastLine;
    for (const cells of records) {
      const line = ++this.#linesRead;
      if (hasMultilineCells) this.#linesRead += countLines(cells.join());
      if (cells.every(isBlank)) continue;
      const entry = attempt(line, () => entryOf(cells, line));
      const mayBeComment = beginsLikeComment(cells, layout);
      if (!entry || (mayBeComment && entry.kind === 'problem')) continue;
      if (entry.kind === 'problem') this.#problems++;
      entries.push(mayBeComment ? problem(line, ROW_OR_COMMENT) : entry);
    }
    if (error) entries.push(problem(this.#linesRead + 1, error.message, error));
    this.#linesRead = lastLine;
  }
}

function problem(line: number, message: string, cause?: UserError): Entry {
  return { kind: 'problem', line, message, cause };
}

function attempt(line: number, read: () => Entry | undefined): Entry | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof UserError) return problem(line, error.message, error);
    throw error;
  }
}
