import { quote, UserError } from '../../common/errors.js';
import { decodeText } from './decode.js';
import type { Entry, Fact } from './entry.js';
import { EntryReader } from './reader.js';

/** A whole input file that has been read without a problem. */
export interface InputDocument {
  /** What to call it in a message. */
  readonly name: string;
  readonly entries: readonly Entry[];
}

/** In bytes. */
export const LARGEST_FILE = 128 * 1024 * 1024;
const MAX_LINES = 5_000_000;

export function checkFileSize(name: string, size: number): void {
  if (size > LARGEST_FILE)
    throw new UserError(`${name}: it is larger than the ${LARGEST_FILE >> 20} MiB that a file may be.`);
}

/** Lines are counted before any is parsed, so that the refusal costs no memory. */
export function checkLineCount(name: string, bytes: Uint8Array): void {
  if (bytes.length <= MAX_LINES) return;
  for (const ending of [10, 13]) {
    let lines = 0;
    for (let at = bytes.indexOf(ending); at >= 0 && lines <= MAX_LINES; at = bytes.indexOf(ending, at + 1)) lines++;
    if (lines > MAX_LINES)
      throw new UserError(`${name}: it has more than the ${MAX_LINES} lines that a file may have.`);
  }
}

export function parseDocument(name: string, bytes: Uint8Array, onProgress?: (share: number) => void): InputDocument {
  checkFileSize(name, bytes.length);
  checkLineCount(name, bytes);
  const reader = new EntryReader('whole');
  const entries = reader.read(decodeText(bytes), onProgress);
  if (!reader.layout) entries.push(reader.missingHeader);
  const problems = entries.filter((entry) => entry.kind === 'problem');
  // A newer format explains every other problem, so it is named first.
  const first = problems.find(({ message }) => message.includes('Update rcade')) ?? problems[0];
  if (first) throw new UserError(`${name}:${first.line}: ${first.message}`);
  return { name, entries };
}

/** The one value that a file gives for a fact, if it gives any. */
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
