// A private room's code is its id, followed by the start of its token: five letters of each.
import { quote, UserError } from '../../common/errors.js';

/** With no vowels and no digits, a code spells no word, and no two of its characters look alike. */
const LETTERS = 'BCDFGHJKLMNPQRSTVWXZ';
const HALF = 5;
const CODE = new RegExp(`^[${LETTERS}]{${2 * HALF}}$`);

/** All that is needed to enter a room. */
export interface RoomKey {
  readonly room: string;
  readonly token: string;
}

/** Gives this many random bytes, in hexadecimal. */
export type RandomToken = (bytes: number) => string;

export function newRoomKey(random: RandomToken): RoomKey {
  const letter = (): string => LETTERS[Number.parseInt(random(4), 16) % LETTERS.length]!;
  const half = (): string => Array.from({ length: HALF }, letter).join('');
  return { room: half(), token: half() + random(16).slice(HALF) };
}

/** Such as `KTBRW-MZHQD`. A room of strangers has none. */
export function codeOf({ room, token }: RoomKey): string | undefined {
  const pin = token.slice(0, HALF);
  return CODE.test(room + pin) ? `${room}-${pin}` : undefined;
}

/** Reads a code as a person may have typed it: in either case, and with any spaces or dashes. */
export function parseCode(text: string): { readonly room: string; readonly code: string } {
  const letters = text.toUpperCase().replace(/[\s\p{Dash}]/gu, '');
  if (!CODE.test(letters))
    throw new UserError(
      `${quote(text)} is not a room's code. A code has ten letters and no vowels, as in KTBRW-MZHQD.`,
    );
  const room = letters.slice(0, HALF);
  return { room, code: `${room}-${letters.slice(HALF)}` };
}
