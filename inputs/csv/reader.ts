import { UserError } from '../../common/errors.js';
import { withoutComments, withStandardQuotes } from './dialect.js';
import { type Entry, entryReader, isBlank } from './entry.js';
import { HEADERS, type Layout, layoutOf, looksLikeRow, missingColumn } from './header.js';
import { countLines, LONGEST_ROW, type Piece, piecesOf } from './records.js';

const MAX_TITLE_LINES = 1000;
/** A whole file is refused for its first problem. It reads on this far for a newer format, which would explain them all. */
const MAX_PROBLEMS = 100;
const ROW_OR_COMMENT =
  'this line begins with "#", but is also a whole row. Remove the "#" to play it, or else the line.';

/**
 * Turns the text of an input file, in either form, into entries. It can be given the text in pieces,
 * each of whole lines. A line that is wrong becomes a `problem` entry, and reading goes on.
 */
export class EntryReader {
  #layout: Layout | undefined;
  #linesRead = 0;
  #problems = 0;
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
      if (this.#linesRead > MAX_TITLE_LINES) return this.#growing ? [this.missingHeader] : entries;
      const end = rest.indexOf('\n', start);
      const entry = this.#readAboveHeader(rest.slice(start, end));
      if (entry) entries.push(entry);
      start = end + 1;
    }
    if (!this.#layout) return entries;
    const lines = this.#growing ? 'alone' : 'joined';
    const body = withoutComments(withStandardQuotes(rest.slice(start), this.#layout), this.#layout, lines);
    let done = 0;
    for (const piece of piecesOf(body, this.#layout, lines)) {
      this.#readPiece(piece, this.#layout, entries);
      done += piece.text.length;
      onProgress?.(done / body.length);
      if (this.#problems > MAX_PROBLEMS && !this.#growing) break;
    }
    return entries;
  }

  #readAboveHeader(text: string): Entry | undefined {
    const line = ++this.#linesRead;
    if (text.length > LONGEST_ROW) return undefined;
    const wrong = attempt(line, () => {
      this.#layout = layoutOf(text.replace(/^\s*#/, ''));
      return undefined;
    });
    if (wrong || this.#layout) return wrong;
    const missing = missingColumn(text);
    if (missing) this.#nearHeader ??= problem(line, `the header has no column named "${missing}". It is ${HEADERS}.`);
    if (!looksLikeRow(text)) return undefined;
    return this.#nearHeader ?? problem(line, `this row comes before the header, which is ${HEADERS}.`);
  }

  #readPiece({ text, records, failure }: Piece, layout: Layout, entries: Entry[]): void {
    const entryOf = entryReader(layout);
    const lastLine = this.#linesRead + countLines(text);
    const hasLongCells = this.#linesRead + records.length < lastLine;
    for (const cells of records) {
      const line = ++this.#linesRead;
      if (hasLongCells) this.#linesRead += countLines(cells.join());
      if (cells.every(isBlank)) continue;
      const entry = attempt(line, () => entryOf(cells, line));
      const isMarked = cells[0]!.trimStart().startsWith('#') && !isBlank(cells[0]!);
      if (!entry || (isMarked && entry.kind === 'problem')) continue;
      if (entry.kind === 'problem') this.#problems++;
      entries.push(isMarked ? problem(line, ROW_OR_COMMENT) : entry);
    }
    if (failure !== undefined) entries.push(problem(this.#linesRead + 1, failure));
    this.#linesRead = lastLine;
  }
}

function problem(line: number, message: string): Entry {
  return { kind: 'problem', line, message };
}

function attempt(line: number, read: () => Entry | undefined): Entry | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof UserError) return problem(line, error.message);
    throw error;
  }
}
