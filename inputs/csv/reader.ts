import { UserError } from '../errors.js';
import { type Entry, entryReader, isBlank } from './entry.js';
import { HEADERS, type Layout, layoutOf, looksLikeRow, missingColumn } from './header.js';
import { LONGEST_ROW, type Piece, piecesOf } from './records.js';

/**
 * Turns the text of an input file, in either form, into entries. It can be given the text in pieces,
 * each of whole lines. A line that is wrong becomes a `problem` entry, and reading goes on.
 */
export class EntryReader {
  #layout: Layout | undefined;
  #linesRead = 0;
  #nearHeader: Entry | undefined;
  readonly #growing: boolean;

  /** In a growing file each line stands alone, so that a stray quote cannot swallow the rows that come later. */
  constructor(source: 'whole' | 'growing') {
    this.#growing = source === 'growing';
  }

  get layout(): Layout | undefined {
    return this.#layout;
  }

  get linesRead(): number {
    return this.#linesRead;
  }

  /** What to say of a file that has ended with no header. */
  get missingHeader(): Entry {
    return this.#nearHeader ?? problem(1, `this is not an input file: it has no header, which is ${HEADERS}.`);
  }

  read(text: string, onProgress?: (share: number) => void): Entry[] {
    const entries: Entry[] = [];
    let rest = text.replace(/\r\n?/g, '\n');
    if (rest !== '' && !rest.endsWith('\n')) rest += '\n';
    let start = 0;
    while (!this.#layout && start < rest.length) {
      const end = rest.indexOf('\n', start);
      const entry = this.#readAboveHeader(rest.slice(start, end));
      if (entry) entries.push(entry);
      start = end + 1;
    }
    if (!this.#layout) return entries;
    const body = withStandardQuotes(withoutComments(rest.slice(start)), this.#layout);
    let done = 0;
    for (const piece of piecesOf(body, this.#layout, this.#growing ? 'alone' : 'joined')) {
      this.#readPiece(piece, this.#layout, entries);
      done += piece.text.length;
      onProgress?.(done / body.length);
    }
    return entries;
  }

  #readAboveHeader(text: string): Entry | undefined {
    const line = ++this.#linesRead;
    if (text.length > LONGEST_ROW) return undefined;
    try {
      this.#layout = layoutOf(text.replace(/^\s*#/, ''));
    } catch (error) {
      return problemOf(line, error);
    }
    if (this.#layout) return undefined;
    const missing = missingColumn(text);
    if (missing) this.#nearHeader ??= problem(line, `the header has no column named "${missing}". It is ${HEADERS}.`);
    if (!looksLikeRow(text)) return undefined;
    return this.#nearHeader ?? problem(line, `this row comes before the header, which is ${HEADERS}.`);
  }

  #readPiece({ text, records, failure }: Piece, layout: Layout, entries: Entry[]): void {
    const entryOf = entryReader(layout);
    const firstLine = this.#linesRead;
    const hasQuotes = text.includes('"');
    for (const cells of records) {
      const line = ++this.#linesRead;
      if (hasQuotes) for (const cell of cells) this.#linesRead += countLines(cell);
      if (cells.every(isBlank)) continue;
      try {
        const entry = entryOf(cells, line);
        if (entry) entries.push(entry);
      } catch (error) {
        entries.push(problemOf(line, error));
      }
    }
    if (failure === undefined) return;
    entries.push(problem(this.#linesRead + 1, failure));
    this.#linesRead = firstLine + countLines(text);
  }
}

function withoutComments(text: string): string {
  return text.includes('#') ? text.replace(/^[ \t]*#.*$/gm, '') : text;
}

/**
 * The R original writes a quote inside a text as \" and leaves a backslash as it is. Standard CSV
 * doubles the quote, so a text in which every quote follows a backslash can only be the original's.
 */
function withStandardQuotes(text: string, { form, columns }: Layout): string {
  if (form !== 'timestamp' || columns.length !== 2 || !text.includes('\\"')) return text;
  return text.replace(/^([^\n,]*,")([^\n]*)"$/gm, (line, start: string, inner: string) =>
    /(?<!\\)"/.test(inner) ? line : `${start}${inner.replaceAll('\\"', '""')}"`,
  );
}

function countLines(text: string): number {
  let count = 0;
  for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) count++;
  return count;
}

function problem(line: number, message: string): Entry {
  return { kind: 'problem', line, message };
}

function problemOf(line: number, error: unknown): Entry {
  if (error instanceof UserError) return problem(line, error.message);
  throw error;
}
