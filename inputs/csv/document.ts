import { quote, UserError } from '../errors.js';
import { decodeText } from './decode.js';
import type { Entry, Fact } from './entry.js';
import { EntryReader } from './reader.js';

/** A whole input file that has been read without a problem. */
export interface InputDocument {
  /** What to call it in a message. */
  readonly name: string;
  readonly entries: readonly Entry[];
}

export function parseDocument(name: string, bytes: Uint8Array): InputDocument {
  const reader = new EntryReader('whole');
  const entries = reader.read(decodeText(bytes));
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
