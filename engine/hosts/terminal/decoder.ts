import { type Key, keyOfCharacter } from '../../../inputs/keys.js';

export type TerminalEvent =
  /** `plain` is a terminal without the kitty protocol, which sends the same for a press and a repeat. */
  | { readonly type: 'key'; readonly key: Key; readonly motion: 'plain' | 'press' | 'repeat' | 'release' }
  | { readonly type: 'blur' | 'interrupt' | 'suspend' };

const ESC = '\x1b';
/** No real sequence is this long, so one that is gets dropped. */
const LONGEST_SEQUENCE = 64;

// biome-ignore format: tables
const BY_LETTER: Readonly<Record<string, Key>> = {
  A: 'up', B: 'down', C: 'right', D: 'left', H: 'home', F: 'end', P: 'f1', Q: 'f2', R: 'f3', S: 'f4',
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
};
const SHIFTED = '!@#$%^&*()_+{}|:"~<>?';
const UNSHIFTED = "1234567890-=[]\\;'`,./";
const CTRL = 4;

// biome-ignore lint/suspicious/noControlCharactersInRegex: escape sequences are what this reads
const SEQUENCE = /\x1b(?:\[\[([A-E])|\[([0-?]*)[ -/]*([@-Z\\-~])|O([@-~]))/y;
// biome-ignore lint/suspicious/noControlCharactersInRegex: as above
const UNFINISHED = /\x1b(?:\[\[|\[[ -?]*|O)?$/y;

/** Turns what a terminal sends into events, with or without the kitty keyboard protocol, however it is split up. */
export class KeyDecoder {
  #pending = '';

  /** An Escape on its own looks like the start of a sequence, until `flush` says that nothing followed. */
  get waiting(): boolean {
    return this.#pending !== '';
  }

  feed(chunk: string): TerminalEvent[] {
    const text = this.#pending + chunk;
    const events: (TerminalEvent | undefined)[] = [];
    this.#pending = '';
    for (let at = 0; at < text.length; ) {
      SEQUENCE.lastIndex = UNFINISHED.lastIndex = at;
      const match = SEQUENCE.exec(text);
      if (!match && UNFINISHED.test(text)) {
        if (text.length - at <= LONGEST_SEQUENCE) this.#pending = text.slice(at);
        break;
      }
      // Escape before another character is Alt with that key, and not the Escape key.
      const character = String.fromCodePoint(text.codePointAt(at)!);
      if (match) events.push(sequenceEvent(match));
      else if (character !== ESC || text[at + 1] === ESC) events.push(characterEvent(character));
      at += match ? match[0].length : character.length;
    }
    return events.filter((event) => event !== undefined);
  }

  flush(): TerminalEvent[] {
    const wasEscape = this.#pending === ESC;
    this.#pending = '';
    return wasEscape ? [{ type: 'key', key: 'escape', motion: 'plain' }] : [];
  }
}

function characterEvent(character: string): TerminalEvent | undefined {
  if (character === '\x03') return { type: 'interrupt' };
  if (character === '\x1a') return { type: 'suspend' };
  const key = keyOfCode((UNSHIFTED[SHIFTED.indexOf(character)] ?? character.toLowerCase()).codePointAt(0)!);
  return key && { type: 'key', key, motion: 'plain' };
}

/** The kitty form is `CSI code:shifted:base ; modifiers:motion ; text u`, and older sequences are parts of it. */
function sequenceEvent([, linuxConsole, parameters = '', final, keypad]: RegExpExecArray): TerminalEvent | undefined {
  if (linuxConsole) return { type: 'key', key: `f${linuxConsole.charCodeAt(0) - 64}` as Key, motion: 'plain' };
  if (final === 'O' && parameters === '') return { type: 'blur' };
  if (/^[<=>?]/.test(parameters)) return undefined;
  const [[code = 0, , base] = [], [modifiers = 1, motionCode] = []] = parameters
    .split(';')
    .map((field) => field.split(':').map(Number));
  const motion =
    motionCode === 3 ? 'release' : motionCode === 2 ? 'repeat' : motionCode || final === 'u' ? 'press' : 'plain';
  if (final === 'u' && motion === 'press' && Math.max(0, modifiers - 1) & CTRL) {
    // On a Latin layout the shortcut is the letter, and on any other it is the position.
    const letter = keyOfCode(code) ?? keyOfCode(base ?? 0);
    if (letter === 'c' || letter === 'z') return { type: letter === 'c' ? 'interrupt' : 'suspend' };
  }
  const key = final === 'u' ? keyOfCode(base || code) : final === '~' ? BY_NUMBER[code] : BY_LETTER[final ?? keypad!];
  return key && { type: 'key', key, motion };
}

function keyOfCode(code: number): Key | undefined {
  return BY_CODE[code] ?? (code < 128 ? keyOfCharacter(String.fromCharCode(code)) : undefined);
}
