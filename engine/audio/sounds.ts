import { locate, quote, refuseUnknownKeys, suggest, UserError } from '../../common/errors.js';
import { isObject } from '../../common/objects.js';
import { type NoteSequence, parseNotation } from './notation.js';

/** Mono audio. */
export interface Samples {
  /** Each is from -1 to 1. */
  readonly samples: Float32Array;
  /** Samples per second. */
  readonly rate: number;
}

/**
 * An imported `.wav`, `.ogg` or `.mp3` file. A game may keep one in the RAM, where it is hashed, so this must stay its only
 * field. All functions hash alike, so the hash depends neither on the platform nor on the file's contents.
 */
export interface SoundFile {
  /** Decodes the file. The engine calls this, and game code must not. */
  readonly load: () => Promise<Samples>;
}

/** Notation, a file or samples. In a list, they play at the same time. */
export type Sound = string | SoundFile | Samples | readonly (string | SoundFile | Samples)[];
export type Sounds = Readonly<Record<string, Sound>>;

/** One of the parts of a sound that play at the same time, after it has been checked and parsed. */
export type AudioTrack = NoteSequence | SoundFile | Samples;

const [MIN_RATE, MAX_RATE] = [1000, 192_000];
/** Generators overshoot 1 a little. A sample beyond this is an integer that was never scaled. */
const MAX_SAMPLE = 16;

const parsed = new WeakMap<Sounds, Map<string, readonly AudioTrack[]>>();

/** Returns the tracks of one of a ROM's sounds. */
export function findSound(sounds: Sounds, name: string): readonly AudioTrack[] {
  const tracks = parseSounds(sounds).get(name);
  if (tracks) return tracks;
  const names = Object.keys(sounds);
  const advice =
    typeof name === 'string' && names.length > 0
      ? suggest(name, names)
      : "Add it to the ROM's sounds, and use the name that it has there.";
  throw new UserError(`there is no sound ${quote(name)}. ${advice}`);
}

/** Checks all of a ROM's sounds, and returns the tracks of each by its name. */
export function parseSounds(sounds: Sounds): ReadonlyMap<string, readonly AudioTrack[]> {
  let all = parsed.get(sounds);
  if (!all) {
    const tracksOf = (name: string, sound: Sound): AudioTrack[] =>
      [sound]
        .flat()
        .map((part, index) =>
          locate(`sounds.${name}${Array.isArray(sound) ? `[${index}]` : ''}`, () => parseTrack(part)),
        );
    all = new Map(Object.entries(sounds).map(([name, sound]) => [name, tracksOf(name, sound)]));
    parsed.set(sounds, all);
  }
  return all;
}

function parseTrack(part: string | SoundFile | Samples): AudioTrack {
  if (typeof part === 'string') return parseNotation(part);
  if (isObject(part) && !ArrayBuffer.isView(part) && !Array.isArray(part)) {
    const isFile = 'load' in part && typeof part.load === 'function';
    refuseUnknownKeys('a sound', 'option', part, isFile ? ['load'] : ['samples', 'rate']);
    return isFile ? part : checkSamples(part as Samples);
  }
  throw new UserError(
    `a sound must be text such as "pulse c4 e4 g4", an imported file, { samples, rate } or a list of those, not ${quote(part)}.`,
  );
}

export function checkSamples(audio: Samples): Samples {
  const { samples, rate } = audio;
  if (!(samples instanceof Float32Array) || samples.length === 0)
    throw new UserError('samples must be a Float32Array that is not empty. Float32Array.from converts an array.');
  if (typeof rate !== 'number' || !(rate >= MIN_RATE && rate <= MAX_RATE))
    throw new UserError(`the sample rate must be from ${MIN_RATE} to ${MAX_RATE}, not ${quote(rate)}.`);
  const bad = samples.findIndex((sample) => Math.abs(sample) > MAX_SAMPLE);
  if (bad >= 0) throw new UserError(`samples must be from -1 to 1, but sample ${bad} is ${samples[bad]}.`);
  return audio;
}
