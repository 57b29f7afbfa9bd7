import { quote, suggest, UserError } from '../../common/errors.js';
import { pow } from '../../common/math/powers.js';

const WAVES = ['pulse', 'triangle', 'saw', 'sine', 'noise'] as const;

/** Each setting's default, lowest and highest value. docs/sound.md gives their units. */
const SETTINGS = {
  step: [125, 1, 10_000],
  volume: [50, 0, 100],
  duty: [50, 1, 99],
  attack: [2, 0, 10_000],
  decay: [0, 0, 10_000],
  sustain: [100, 0, 100],
  release: [10, 0, 10_000],
  vibrato: [0, 0, 1200],
  rate: [6, 0.1, 100],
} as const;

/** The wave and the settings that a note is played with. */
export type Instrument = { readonly wave: (typeof WAVES)[number] } & { readonly [S in keyof typeof SETTINGS]: number };

export interface Note {
  /** The start and the length are in milliseconds. */
  readonly start: number;
  readonly length: number;
  /** The frequency in hertz at the note's start and at its end. */
  readonly from: number;
  readonly to: number;
  readonly instrument: Instrument;
}

/** Notes that play one after another. */
export interface NoteSequence {
  readonly notes: readonly Note[];
  /** In milliseconds, including the rests. */
  readonly length: number;
}

const MAX_WORDS = 20_000;
const PITCH = /^([a-g])([#b]?)([0-8])$/;
const DEFAULT_INSTRUMENT = {
  wave: 'pulse',
  ...Object.fromEntries(Object.entries(SETTINGS).map(([name, [value]]) => [name, value])),
} as Instrument;

/** Parses text such as `triangle step=150 c4 e4 g4 -`. */
export function parseNotation(text: string): NoteSequence {
  const notes: Note[] = [];
  let instrument = DEFAULT_INSTRUMENT;
  let time = 0;
  for (const word of wordsOf(text)) {
    const wave = WAVES.find((name) => name === word);
    if (wave || word.includes('=')) {
      instrument = wave ? { ...instrument, wave } : withSetting(instrument, word);
      continue;
    }
    const last = notes.at(-1);
    if (word === '-') {
      // A hold that follows a rest only makes the rest longer.
      if (last && time - (last.start + last.length) < 1e-6)
        notes[notes.length - 1] = { ...last, length: last.length + instrument.step };
    } else if (word !== '.') {
      const [from, to = from, ...more] = word.split('>').map(frequencyOf);
      if (more.length > 0) throw new UserError(`a slide must have two notes, as in c4>g4, not ${quote(word)}.`);
      notes.push({ start: time, length: instrument.step, from: from!, to: to!, instrument });
    }
    time += instrument.step;
  }
  if (time === 0) throw new UserError('it has no note. Write one such as c4.');
  return { notes, length: time };
}

/** Splits the text into words. Bar lines are dropped, and each repeat such as `( … )x3` is written out. */
function wordsOf(text: string): string[] {
  const open: string[][] = [[]];
  for (const word of text.toLowerCase().match(/\(|\)(x\d+)?|[^\s()|]+/g) ?? []) {
    if (word === '(') {
      open.push([]);
      continue;
    }
    if (word.startsWith(')') && open.length === 1) throw new UserError('there is a ")" with no "(" before it.');
    const [words, times] = word.startsWith(')') ? [open.pop()!, Number(word.slice(2) || 1)] : [[word], 1];
    const outer = open.at(-1)!;
    if (outer.length + Math.max(1, words.length) * times > MAX_WORDS)
      throw new UserError(`it is longer than ${MAX_WORDS} notes.`);
    for (let time = 0; time < times; time++) outer.push(...words);
  }
  if (open.length > 1) throw new UserError('there is a "(" that is never closed.');
  return open[0]!;
}

function withSetting(instrument: Instrument, word: string): Instrument {
  const [name, text] = [word.slice(0, word.indexOf('=')), word.slice(word.indexOf('=') + 1)];
  if (!Object.hasOwn(SETTINGS, name))
    throw new UserError(`there is no setting ${quote(name)}. ${suggest(name, Object.keys(SETTINGS))}`);
  const [, low, high] = SETTINGS[name as keyof typeof SETTINGS];
  const value = text === '' ? Number.NaN : Number(text);
  if (value >= low && value <= high) return { ...instrument, [name]: value };
  throw new UserError(`${name} is a number from ${low} to ${high}, not ${quote(text)}.`);
}

function frequencyOf(pitch: string): number {
  const [, letter, accidental, octave] = PITCH.exec(pitch) ?? [];
  if (!letter)
    throw new UserError(`${quote(pitch)} is not a note, such as c4, f#3 or bb5, or a wave (${WAVES.join(', ')}).`);
  const semitone = 'c d ef g a b'.indexOf(letter) + Number(accidental === '#') - Number(accidental === 'b');
  return 440 * pow(2, Number(octave) - 4 + (semitone - 9) / 12);
}
