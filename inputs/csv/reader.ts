import { CsvError, parse } from 'csv-parse/sync';
import { UserError } from '../errors.js';
import { type Entry, entryReader, isBlank } from './entry.js';
import { HEADERS, type Layout, layoutOf, looksLikeRow, missingColumn } from './header.js';

/** In characters, for a line or a quoted cell. */
const LONGEST_ROW = 1_000_000;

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

  read(text: string): Entry[] {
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
    const body = withStandardQuotes(rest.slice(start).replace(/^[ \t]*#.*$/gm, ''), this.#layout);
    const pieces = this.#growing && body.includes('"') ? body.split(/(?<=\n)/) : [body];
    for (const piece of pieces) this.#readBody(piece, this.#layout, entries);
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

  #readBody(text: string, layout: Layout, entries: Entry[]): void {
    const entryOf = entryReader(layout);
    const firstLine = this.#linesRead;
    const { records, failure } = parseRecords(text, layout);
    for (const cells of records) {
      const line = ++this.#linesRead;
      for (const cell of cells) this.#linesRead += countLines(cell);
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

/** The records up to the first that cannot be parsed, and what is wrong with that one. */
function parseRecords(text: string, { delimiter, padded }: Layout): { records: string[][]; failure?: string } {
  const options = {
    delimiter,
    record_delimiter: '\n',
    trim: padded,
    relax_column_count: true,
    relax_quotes: true,
    max_record_size: LONGEST_ROW,
  };
  try {
    return { records: parse(text, options) };
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    const good = Number(error.records);
    const failure =
      error.code === 'CSV_MAX_RECORD_SIZE'
        ? `this row is longer than ${LONGEST_ROW} characters.`
        : 'the double quotes in this row do not pair up. Write one inside a value as "".';
    return { records: good > 0 ? parse(text, { ...options, to: good }) : [], failure };
  }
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
