import { quote, UserError } from '../../common/errors.js';
import { decodeText, encodingOf } from './decode.js';
import { type Entry, NewerFormatError } from './entry.js';
import type { Fact } from './events.js';
import { EntryReader } from './reader.js';

/** A whole input file that has been read without a problem. */
export interface InputDocument {
  /** The file's name in messages. */
  readonly name: string;
  readonly entries: readonly Entry[];
}

/** In bytes. */
export const MAX_FILE_SIZE = 128 * 1024 * 1024;
const MAX_LINES = 5_000_000;

export function checkFileSize(name: string, size: number): void {
  if (size > MAX_FILE_SIZE)
    throw new UserError(`${name}: it is larger than ${MAX_FILE_SIZE >> 20} MiB, which is the limit for a file.`);
}

/** Lines are counted before any is parsed, so that a file that is too long is refused before it uses memory. */
export function checkLineCount(name: string, bytes: Uint8Array): void {
  if (bytes.length <= MAX_LINES) return;
  for (const ending of [10, 13]) {
    let lines = 0;
    for (let at = bytes.indexOf(ending); at >= 0 && lines <= MAX_LINES; at = bytes.indexOf(ending, at + 1)) lines++;
    if (lines > MAX_LINES)
      throw new UserError(`${name}: it has more than ${MAX_LINES} lines, which is the limit for a file.`);
  }
}

/** Whether the start of a file has the header of an input file, whatever may be wrong with the rest. */
export function hasHeader(bytes: Uint8Array): boolean {
  const reader = new EntryReader('whole');
  reader.read(new TextDecoder(encodingOf(bytes)).decode(bytes.subarray(0, 65_536)));
  return reader.layout !== undefined;
}

export function parseDocument(name: string, bytes: Uint8Array, onProgress?: (share: number) => void): InputDocument {
  checkFileSize(name, bytes.length);
  checkLineCount(name, bytes);
  const reader = new EntryReader('whole');
  const entries = reader.read(decodeText(bytes, name), onProgress);
  if (!reader.layout) entries.push(reader.missingHeader);
  const problems = entries.filter((entry) => entry.kind === 'problem');
  // A newer format explains every other problem, so it is named first.
  const first = problems.find(({ cause }) => cause instanceof NewerFormatError) ?? problems[0];
  if (first) throw new UserError(`${name}:${first.line}: ${first.message}`);
  return { name, entries };
}

/** The row that gives this fact, if there is one. Throws if two rows disagree. */
export function factOf({ name, entries }: InputDocument, fact: Fact): (Entry & { kind: 'fact' }) | undefined {
  let found: (Entry & { kind: 'fact' }) | undefined;
  for (const entry of entries) {
    if (entry.kind !== 'fact' || entry.fact !== fact) continue;
    if (found && found.value !== entry.value) {
      const earlier = `line ${found.line} says ${quote(found.value)}`;
      throw new UserError(
        `${name}:${entry.line}: the ${fact} is ${quote(entry.value)} here, but ${earlier}. Remove one.`,
      );
    }
    found ??= entry;
  }
  return found;
}
