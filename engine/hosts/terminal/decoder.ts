import { type Key, keyOfCharacter } from '../../../inputs/keys.js';
import { type DeviceEvent, MOUSE_BUTTONS, TYPED_BY_KEY, WHEEL } from '../../play/display.js';

/** `plain` is a terminal without the kitty protocol, which sends the same for a press and a repeat. */
export type Motion = 'plain' | 'press' | 'repeat' | 'release';

export type TerminalEvent =
  | { readonly type: 'key'; readonly key: Key; readonly motion: Motion }
  | Extract<DeviceEvent, { type: 'text' | 'point' }>
  | { readonly type: 'button'; readonly key: Key; readonly down: boolean }
  | { readonly type: 'blur' | 'interrupt' | 'suspend' };

const ESC = '\x1b';
/** No real escape sequence is this long, so a longer one is discarded. */
const MAX_SEQUENCE_LENGTH = 64;

// biome-ignore format: tables
const BY_LETTER: Readonly<Record<string, Key>> = {
  A: 'up', B: 'down', C: 'right', D: 'left', H: 'home', F: 'end', P: 'f1', Q: 'f2', R: 'f3', S: 'f4', Z: 'tab',
};
// biome-ignore format: tables
const BY_NUMBER: Readonly<Record<number, Key>> = {
  1: 'home', 2: 'insert', 3: 'delete', 4: 'end', 5: 'pageup', 6: 'pagedown', 7: 'home', 8: 'end', 11: 'f1', 12: 'f2',
  13: 'f3', 14: 'f4', 15: 'f5', 17: 'f6', 18: 'f7', 19: 'f8', 20: 'f9', 21: 'f10', 23: 'f11', 24: 'f12',
};
// biome-ignore format: tables
const BY_CODE: Readonly<Record<number, Key>> = {
  8: 'backspace', 10: 'enter', 13: 'enter', 27: 'escape', 127: 'backspace', 57414: 'enter',
  57441: 'shift', 57442: 'ctrl', 57443: 'alt', 57447: 'shift', 57448: 'ctrl', 57449: 'alt',
  // The keypad with Num Lock off. Without the protocol, a terminal sends these as the keys that they stand for.
  57417: 'left', 57418: 'right', 57419: 'up', 57420: 'down', 57421: 'pageup', 57422: 'pagedown', 57423: 'home',
  57424: 'end', 57425: 'insert', 57426: 'delete',
};
const SHIFTED = '!@#$%^&*()_+{}|:"~<>?';
const UNSHIFTED = "1234567890-=[]\\;'`,./";
const [SHIFT, CTRL, CAPS_LOCK, NUM_LOCK] = [1, 4, 64, 128];

// biome-ignore lint/suspicious/noControlCharactersInRegex: escape sequences are what this reads
const SEQUENCE = /\x1b(?:\[\[([A-E])|\[([0-?]*)[ -/]*([@-Z\\-~])|O([@-~]))/y;
// biome-ignore lint/suspicious/noControlCharactersInRegex: as above
const UNFINISHED = /\x1b(?:\[\[|\[[ -?]*|O)?$/y;

/**
 * Turns a terminal's input into events, with or without the kitty keyboard protocol. A sequence may span several
 * chunks.
 */
export class KeyDecoder {
  #pending = '';
  /** Once a terminal has sent a key's text, a key that comes without any, such as a dead one, types nothing. */
  #sendsText = false;

  /** An Escape on its own looks like the start of a sequence, until `flush` says that nothing followed. */
  get waiting(): boolean {
    return this.#pending !== '';
  }

  feed(chunk: string): TerminalEvent[] {
    // A letter and its accent may be two code points, which must not press the letter's key.
    const text = this.#pending + chunk.normalize();
    const events: TerminalEvent[] = [];
    this.#pending = '';
    for (let at = 0; at < text.length; ) {
      SEQUENCE.lastIndex = UNFINISHED.lastIndex = at;
      const match = SEQUENCE.exec(text);
      if (!match && UNFINISHED.test(text)) {
        if (text.length - at <= MAX_SEQUENCE_LENGTH) this.#pending = text.slice(at);
        break;
      }
      // Escape before another character is Alt with that key, and not the Escape key.
      const character = String.fromCodePoint(text.codePointAt(at)!);
      this.#sendsText ||= match?.[3] === 'u' && /;.*;\d/.test(match[2]!);
      if (match) events.push(...sequenceEvents(match, this.#sendsText));
      else if (character !== ESC || text[at + 1] === ESC) events.push(...characterEvents(character));
      at += match ? match[0].length : character.length;
    }
    return events;
  }

  flush(): TerminalEvent[] {
    const wasEscape = this.#pending === ESC;
    this.#pending = '';
    return wasEscape ? [{ type: 'key', key: 'escape', motion: 'plain' }] : [];
  }
}

function characterEvents(character: string): TerminalEvent[] {
  if (character === '\x03') return [{ type: 'interrupt' }];
  if (character === '\x1a') return [{ type: 'suspend' }];
  const key = keyOfCode((UNSHIFTED[SHIFTED.indexOf(character)] ?? character.toLowerCase()).codePointAt(0)!);
  return keyEvents(key, 'plain', /\p{Cc}/u.test(character) ? '' : character);
}

/** The kitty form is `CSI code:shifted:base ; modifiers:motion ; text u`, and older sequences are parts of it. */
function sequenceEvents(
  [, linuxConsole, parameters = '', final, keypad]: RegExpExecArray,
  sendsText: boolean,
): TerminalEvent[] {
  if (linuxConsole) return keyEvents(`f${linuxConsole.charCodeAt(0) - 64}` as Key, 'plain');
  if (final === 'O' && parameters === '') return [{ type: 'blur' }];
  if (/^[<=>?]/.test(parameters)) return final === 'M' || final === 'm' ? mouseEvents(parameters, final === 'M') : [];
  const fields = parameters.split(';').map((field) => field.split(':').map(Number));
  const [[code = 0, shifted, base] = [], [modifiers = 1, motionCode] = [], typed] = fields;
  const motion =
    motionCode === 3 ? 'release' : motionCode === 2 ? 'repeat' : motionCode || final === 'u' ? 'press' : 'plain';
  if (final !== 'u') return keyEvents(final === '~' ? BY_NUMBER[code] : BY_LETTER[final ?? keypad!], motion);
  const held = Math.max(0, modifiers - 1);
  // On a Latin layout a shortcut is the letter, and on any other it is the position.
  const letter = motion === 'press' && held & CTRL ? (keyOfCode(code) ?? keyOfCode(base ?? 0)) : undefined;
  if (letter === 'c' || letter === 'z') return [{ type: letter === 'c' ? 'interrupt' : 'suspend' }];
  // Some terminals do not send the text, and then a plain key is taken to type itself.
  const isShortcut = (held & ~(SHIFT | CAPS_LOCK | NUM_LOCK)) !== 0;
  const codes = typed ?? (sendsText || isShortcut ? [] : [shifted || code]);
  const text = String.fromCodePoint(...codes.filter((point) => point <= 0x10ffff)).replace(/[\p{Cc}\p{Co}]/gu, '');
  return keyEvents(keyOfCode(base || code), motion, text);
}

function keyEvents(key: Key | undefined, motion: Motion, character = ''): TerminalEvent[] {
  const text = motion === 'release' ? '' : ((key && TYPED_BY_KEY[key]) ?? character);
  return [...(key ? [{ type: 'key', key, motion } as const] : []), ...(text ? [{ type: 'text', text } as const] : [])];
}

/** `<button;column;row`, counting from 1. 32 in the button marks a move, and 64 the wheel. */
function mouseEvents(parameters: string, down: boolean): TerminalEvent[] {
  const [, code, column, row] = /^<(\d{1,3});(\d{1,5});(\d{1,5})$/.exec(parameters)?.map(Number) ?? [];
  if (code === undefined) return [];
  const key = code < 32 ? MOUSE_BUTTONS[code & 3] : undefined;
  const wheel = code & 64 ? WHEEL[code & 3] : undefined;
  return [
    { type: 'point', x: column! - 1, y: 2 * (row! - 1) },
    ...(wheel ? [true, false].map((down) => ({ type: 'button', key: wheel, down }) as const) : []),
    ...(key ? [{ type: 'button', key, down } as const] : []),
  ];
}

function keyOfCode(code: number): Key | undefined {
  return BY_CODE[code] ?? (code < 128 ? keyOfCharacter(String.fromCharCode(code)) : undefined);
}
