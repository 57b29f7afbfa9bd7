import { locate, quote, suggest, UserError } from '../../common/errors.js';
import { math } from '../helpers/math/math.js';

const WAVES = ['pulse', 'triangle', 'saw', 'noise'] as const;

/** Each setting's default, lowest and highest value. Times are in milliseconds, and the rest in percent. */
const SETTINGS = {
  step: [125, 1, 10_000],
  volume: [50, 0, 100],
  duty: [50, 1, 99],
  attack: [2, 0, 10_000],
  decay: [0, 0, 10_000],
  sustain: [100, 0, 100],
  release: [10, 0, 10_000],
} as const;

export type Voice = { readonly wave: (typeof WAVES)[number] } & { readonly [S in keyof typeof SETTINGS]: number };

export interface Note {
  /** In milliseconds. */
  readonly start: number;
  readonly length: number;
  /** In hertz, at its start and at its end. */
  readonly from: number;
  readonly to: number;
  readonly voice: Voice;
}

/** Notes one after another, and how many milliseconds they and their rests take. */
export interface SoundTrack {
  readonly notes: readonly Note[];
  readonly length: number;
}

/** One track, or several that play together. */
export type Sound = string | readonly string[];
export type Sounds = Readonly<Record<string, Sound>>;

const MAX_WORDS = 20_000;
const PITCH = /^([a-g])([#b]?)([0-8])$/;
const FIRST_VOICE = {
  wave: 'pulse',
  ...Object.fromEntries(Object.entries(SETTINGS).map(([name, [value]]) => [name, value])),
} as Voice;

const parsed = new WeakMap<Sounds, Map<string, readonly SoundTrack[]>>();

/** The tracks of one of a ROM's sounds. */
export function findSound(sounds: Sounds, name: string): readonly SoundTrack[] {
  const tracks = parseSounds(sounds).get(name);
  if (tracks) return tracks;
  const names = Object.keys(sounds);
  throw new UserError(
    `there is no sound ${quote(name)}. ${names.length > 0 ? suggest(String(name), names) : "Add it to the ROM's sounds."}`,
  );
}

export function parseSounds(sounds: Sounds): ReadonlyMap<string, readonly SoundTrack[]> {
  let all = parsed.get(sounds);
  if (!all) {
    const tracksOf = (name: string, sound: Sound): SoundTrack[] =>
      [sound]
        .flat()
        .map((text, index) =>
          locate(`sounds.${name}${Array.isArray(sound) ? `[${index}]` : ''}`, () => parseTrack(text)),
        );
    all = new Map(Object.entries(sounds).map(([name, sound]) => [name, tracksOf(name, sound)]));
    parsed.set(sounds, all);
  }
  return all;
}

export function parseTrack(text: string): SoundTrack {
  if (typeof text !== 'string')
    throw new UserError(`a sound is a text such as "pulse c4 e4 g4", or a list of them, not ${quote(text)}.`);
  const notes: Note[] = [];
  let voice = FIRST_VOICE;
  let time = 0;
  for (const word of wordsOf(text)) {
    const wave = WAVES.find((name) => name === word);
    if (wave || word.includes('=')) {
      voice = wave ? { ...voice, wave } : withSetting(voice, word);
      continue;
    }
    const last = notes.at(-1);
    if (word === '-') {
      // After a rest, it is more rest.
      if (last && time - (last.start + last.length) < 1e-6)
        notes[notes.length - 1] = { ...last, length: last.length + voice.step };
    } else if (word !== '.') {
      const [from, to = from, ...more] = word.split('>').map(frequencyOf);
      if (more.length > 0) throw new UserError(`a slide has two notes, as in c4>g4, not ${quote(word)}.`);
      notes.push({ start: time, length: voice.step, from: from!, to: to!, voice });
    }
    time += voice.step;
  }
  if (time === 0) throw new UserError('it has no note. Write one such as c4.');
  return { notes, length: time };
}

/** The words, with bar lines dropped and each `( … )x3` written out. */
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

function withSetting(voice: Voice, word: string): Voice {
  const [name, text] = [word.slice(0, word.indexOf('=')), word.slice(word.indexOf('=') + 1)];
  if (!Object.hasOwn(SETTINGS, name))
    throw new UserError(`there is no setting ${quote(name)}. ${suggest(name, Object.keys(SETTINGS))}`);
  const [, low, high] = SETTINGS[name as keyof typeof SETTINGS];
  const value = text === '' ? Number.NaN : Number(text);
  if (value >= low && value <= high) return { ...voice, [name]: value };
  throw new UserError(`${name} is a number from ${low} to ${high}, not ${quote(text)}.`);
}

function frequencyOf(pitch: string): number {
  const [, letter, accidental, octave] = PITCH.exec(pitch) ?? [];
  if (!letter)
    throw new UserError(`${quote(pitch)} is not a note, such as c4, f#3 or bb5, nor one of ${WAVES.join(', ')}.`);
  const semitone = 'c d ef g a b'.indexOf(letter) + Number(accidental === '#') - Number(accidental === 'b');
  return 440 * math.pow(2, Number(octave) - 4 + (semitone - 9) / 12);
}
