import { CsvError, parse } from 'csv-parse/sync';
import type { Layout } from './header.js';

/** In characters. */
export const LONGEST_ROW = 1_000_000;
/** Characters parsed at a time. The cells of a small piece are garbage before they cost anything to collect. */
const PIECE = 16_384;

const TOO_LONG = `this row is longer than ${LONGEST_ROW} characters.`;
const UNPAIRED = 'the double quotes in this row do not pair up. Write one inside a value as "".';

/** Some whole lines of a file, as cells. */
export interface Piece {
  readonly text: string;
  /** Those up to the first that cannot be parsed. */
  readonly records: readonly (readonly string[])[];
  /** What is wrong with that one. */
  readonly failure?: string;
}

/** If lines stand `alone`, a quoted cell cannot run on to the next. */
export type Lines = 'alone' | 'joined';

/** `text` is lines that each end in a newline. */
export function* piecesOf(text: string, layout: Layout, lines: Lines): Generator<Piece, void, undefined> {
  const least = lines === 'alone' && text.includes('"') ? 0 : PIECE;
  for (let start = 0, size = least; start < text.length; ) {
    // The whole lines that fit, or else one that does not.
    const end = Math.max(text.lastIndexOf('\n', start + size), text.indexOf('\n', start)) + 1;
    let piece = parsePiece(text.slice(start, end), layout);
    if (lines === 'joined' && piece.failure === UNPAIRED && end < text.length && size < LONGEST_ROW) {
      // The piece may have been cut inside a cell.
      if (piece.records.length === 0) {
        size = Math.min(LONGEST_ROW, 2 * size);
        continue;
      }
      piece = withoutFailure(piece);
    }
    yield piece;
    // After a broken quote there is no telling where a row begins.
    if (piece.failure && lines === 'joined') return;
    [start, size] = [start + piece.text.length, least];
  }
}

function withoutFailure({ text, records }: Piece): Piece {
  const lines = records.length + countLines(records.join());
  return { records, text: `${text.split('\n', lines).join('\n')}\n` };
}

function parsePiece(text: string, { delimiter, padded }: Layout): Piece {
  if (text.length > LONGEST_ROW + 1) return { text, records: [], failure: TOO_LONG };
  // What rcade records has hardly a quote in it, and without one there is no more to CSV than this.
  if (!text.includes('"') && !padded) {
    return {
      text,
      records: text
        .slice(0, -1)
        .split('\n')
        .map((line) => line.split(delimiter)),
    };
  }
  const options = { delimiter, record_delimiter: '\n', trim: padded, relax_column_count: true, relax_quotes: true };
  try {
    return { text, records: parse(text, options) };
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    const good = Number(error.records);
    return { text, records: good > 0 ? parse(text, { ...options, to: good }) : [], failure: UNPAIRED };
  }
}

export function countLines(text: string): number {
  let count = 0;
  for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) count++;
  return count;
}
