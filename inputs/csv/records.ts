import { CsvError, parse } from 'csv-parse/sync';
import type { Layout } from './header.js';

/** In characters, for a line or a quoted cell. */
export const LONGEST_ROW = 1_000_000;
/** Characters parsed at a time. The cells of a small piece are garbage before they cost anything to collect. */
const PIECE = 16_384;

/** Some whole lines of a file, as cells. */
export interface Piece {
  /** Those up to the first that cannot be parsed. */
  readonly records: readonly (readonly string[])[];
  /** What is wrong with that one. */
  readonly failure?: string;
  readonly text: string;
}

/** `text` is lines that each end in a newline. If they stand `alone`, a quoted cell cannot run on to the next. */
export function* piecesOf(text: string, layout: Layout, lines: 'alone' | 'joined'): Generator<Piece, void, undefined> {
  const least = lines === 'alone' && text.includes('"') ? 0 : PIECE;
  for (let start = 0, size = least; start < text.length; ) {
    const end = text.indexOf('\n', start + size) + 1 || text.length;
    const piece = parsePiece(text.slice(start, end), layout);
    if (piece.isOpen && lines === 'joined' && end < text.length) {
      size = 2 * (end - start);
      continue;
    }
    yield piece;
    // After a broken quote there is no telling where a row begins.
    if (piece.failure && lines === 'joined') return;
    [start, size] = [end, least];
  }
}

function parsePiece(text: string, { delimiter, padded }: Layout): Piece & { readonly isOpen?: boolean } {
  // What rcade records has hardly a quote in it, and without one there is no more to CSV than this.
  if (!text.includes('"') && !padded && text.length <= LONGEST_ROW) {
    return {
      text,
      records: text
        .slice(0, -1)
        .split('\n')
        .map((line) => line.split(delimiter)),
    };
  }
  const options = {
    delimiter,
    record_delimiter: '\n',
    trim: padded,
    relax_column_count: true,
    relax_quotes: true,
    max_record_size: LONGEST_ROW,
  };
  try {
    return { text, records: parse(text, options) };
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    const good = Number(error.records);
    const failure =
      error.code === 'CSV_MAX_RECORD_SIZE'
        ? `this row is longer than ${LONGEST_ROW} characters.`
        : 'the double quotes in this row do not pair up. Write one inside a value as "".';
    const records = good > 0 ? parse(text, { ...options, to: good }) : [];
    return { text, records, failure, isOpen: error.code === 'CSV_QUOTE_NOT_CLOSED' };
  }
}
