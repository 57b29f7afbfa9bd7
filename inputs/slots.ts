// The names under which a game keeps its saved games.
import { quote, UserError } from '../common/errors.js';

export const MAX_SLOTS = 100;
/** In characters. Even when every character is escaped, such a name fits in the name of a file. */
const MAX_NAME = 40;

export function checkSlot(slot: unknown): string {
  const name = typeof slot === 'number' ? String(slot) : slot;
  if (typeof name === 'string' && name.length > 0 && name.length <= MAX_NAME) return name;
  throw new UserError(`a slot's name is a text of 1 to ${MAX_NAME} characters, such as "auto", not ${quote(slot)}.`);
}

/** The names in a `slots` row, in order. */
export function parseSlots(value: string): string[] {
  let names: unknown;
  try {
    names = JSON.parse(value);
  } catch {
    // The message below says what is wanted.
  }
  if (Array.isArray(names)) return [...new Set(names.map(checkSlot))].sort();
  throw new UserError(`a slots row holds a JSON list of names, such as ["auto"], not ${quote(value)}.`);
}
