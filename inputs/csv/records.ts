import { CsvError, type Options, parse } from 'csv-parse/sync';
import { UserError } from '../../common/errors.js';
import { countLines } from '../../common/text.js';

/** In characters. */
export const MAX_ROW_LENGTH = 1_000_000;
/**
 * How many characters are parsed at a time.
 * The cells of a small chunk die young, which makes them cheap to collect.
 */
const CHUNK_LENGTH = 16_384;

class UnpairedQuotesError extends UserError {
  override message = 'the double quotes in this row do not pair up. Write one inside a value as "".';
}

/** How a file separates its cells. */
export interface Separators {
  readonly delimiter: string;
  /** The header has spaces after its delimiters, so spaces around any cell are padding and not text. */
  readonly padded: boolean;
}

/** Some whole lines of a file, and their cells. */
export interface Chunk {
  readonly text: string;
  /** The records up to the first one that cannot be parsed. */
  readonly records: readonly (readonly string[])[];
  /** Why that one cannot be parsed. */
  readonly error?: UserError;
}

/** Parses a whole file, in which a quoted cell may span lines. Every line of `text` must end in a newline. */
export function* chunksOf(text: string, separators: Separators): Generator<Chunk, void, undefined> {
  for (let start = 0, length = CHUNK_LENGTH; start < text.length; ) {
    let chunk = parseChunk(linesAt(text, start, length), separators);
    const isLast = start + chunk.text.length === text.length;
    if (chunk.error instanceof UnpairedQuotesError && !isLast && length < MAX_ROW_LENGTH) {
      // The chunk may end inside a quoted cell.
      if (chunk.records.length === 0) {
        length = Math.min(MAX_ROW_LENGTH, 2 * length);
        continue;
      }
      chunk = withoutBrokenRecord(chunk);
    }
    yield chunk;
    // After a broken quote, nobody can tell where the next row begins.
    if (chunk.error) return;
    [start, length] = [start + chunk.text.length, CHUNK_LENGTH];
  }
}

/** Like `chunksOf`, but each line is one record, so a stray quote spoils only its own line. */
export function* singleLineChunksOf(text: string, separators: Separators): Generator<Chunk, void, undefined> {
  for (let start = 0; start < text.length; ) {
    const chunk = parseChunk(linesAt(text, start, CHUNK_LENGTH), separators);
    if (!chunk.error && chunk.records.length === countLines(chunk.text)) yield chunk;
    else for (const line of chunk.text.match(/[^\n]*\n|[^\n]+/g) ?? []) yield parseChunk(line, separators);
    start += chunk.text.length;
  }
}

/** The cells of one line. If its quotes do not pair up, they are kept as ordinary characters. */
export function cellsOf(line: string, separators: Separators): readonly string[] {
  const [cells] = parseChunk(line, separators).records;
  return cells ?? parse(line, { ...optionsFor(separators), quote: false })[0] ?? [];
}

/** The whole lines from `start` that fit in `length`, or one line if none fits. */
function linesAt(text: string, start: number, length: number): string {
  return text.slice(start, Math.max(text.lastIndexOf('\n', start + length), text.indexOf('\n', start)) + 1);
}

function withoutBrokenRecord({ text, records }: Chunk): Chunk {
  const lines = records.length + countLines(records.join());
  return { records, text: `${text.split('\n', lines).join('\n')}\n` };
}

function parseChunk(text: string, separators: Separators): Chunk {
  if (text.length > MAX_ROW_LENGTH + 1) {
    return { text, records: [], error: new UserError(`this row is longer than ${MAX_ROW_LENGTH} characters.`) };
  }
  const options = optionsFor(separators);
  try {
    return { text, records: parse(text, options) };
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    const good = Number(error.records);
    return { text, records: good > 0 ? parse(text, { ...options, to: good }) : [], error: new UnpairedQuotesError() };
  }
}

function optionsFor({ delimiter, padded }: Separators): Options {
  return { delimiter, record_delimiter: '\n', trim: padded, relax_column_count: true, relax_quotes: true };
}
