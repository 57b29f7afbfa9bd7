import { locate, quote, refuseUnknownKeys, suggest, UserError } from '../../common/errors.js';
import { isObject } from '../../common/objects.js';
import { type Loop, resolveLoop } from './loop.js';
import { type NoteSequence, parseNotation } from './notation.js';

/** Mono or stereo audio. */
export interface Samples {
  /** Each is from -1 to 1. In stereo, this is the left channel. */
  readonly samples: Float32Array;
  readonly right?: Float32Array;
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
type Tracks = string | SoundFile | Samples | readonly (string | SoundFile | Samples)[];

/** With `loop`, music plays its introduction once, and then repeats that part. */
export type Sound = Tracks | { readonly sound: Tracks; readonly loop: Loop };
export type Sounds = Readonly<Record<string, Sound>>;

/** One of the parts of a sound that play at the same time, after it has been checked and parsed. */
export type AudioTrack = NoteSequence | SoundFile | Samples;

export interface ParsedSound {
  readonly tracks: readonly AudioTrack[];
  readonly givenLoop?: Loop;
  /** The loop points with their defaults. They depend on the sound's length, so its files must be decoded first. */
  loop?: Required<Loop>;
}

const [MIN_RATE, MAX_RATE] = [1000, 192_000];
/** Generators overshoot 1 a little. A sample beyond this is an integer that was never scaled. */
const MAX_SAMPLE = 16;

const parsed = new WeakMap<Sounds, Map<string, ParsedSound>>();
const decoded = new WeakMap<SoundFile, Samples>();

/** Returns one of a ROM's sounds. */
export function findSound(sounds: Sounds, name: string): ParsedSound {
  const sound = parseSounds(sounds).get(name);
  if (sound) return sound;
  const names = Object.keys(sounds);
  const advice =
    typeof name === 'string' && names.length > 0
      ? suggest(name, names)
      : "Add it to the ROM's sounds, and use the name that it has there.";
  throw new UserError(`there is no sound ${quote(name)}. ${advice}`);
}

/** Checks all of a ROM's sounds, and returns each by its name. */
export function parseSounds(sounds: Sounds): ReadonlyMap<string, ParsedSound> {
  if (!parsed.has(sounds))
    parsed.set(sounds, new Map(Object.entries(sounds).map(([name, it]) => [name, parseSound(`sounds.${name}`, it)])));
  return parsed.get(sounds)!;
}

/** Decodes a ROM's sound files. It rejects if one cannot be decoded, or is too short for its loop points. */
export function loadSounds(sounds: Sounds): Promise<unknown> {
  const all = parseSounds(sounds);
  const files = new Set([...all.values()].flatMap(({ tracks }) => tracks).filter((track) => 'load' in track));
  const loads = new Map<AudioTrack, Promise<void>>(Array.from(files, (file) => [file, loadFile(file)]));
  const load = async ([name, sound]: [string, ParsedSound]): Promise<void> => {
    const { tracks, givenLoop } = sound;
    await Promise.all(tracks.map((track) => loads.get(track)));
    if (givenLoop) sound.loop = locate(`sounds.${name}`, () => resolveLoop(givenLoop, secondsOf(tracks)));
  };
  return Promise.all(Array.from(all, load));
}

/** A file that cannot be decoded plays as silence. */
async function loadFile(file: SoundFile): Promise<void> {
  let audio = decoded.get(file);
  try {
    audio ??= await file.load();
  } finally {
    decoded.set(file, audio ?? { samples: new Float32Array(1), rate: MIN_RATE });
  }
}

/** It is undefined for a file that is still being decoded. */
export function decodedAudio(track: AudioTrack): NoteSequence | Samples | undefined {
  return 'load' in track ? decoded.get(track) : track;
}

/** The length of the longest track. A file counts as endless until it is decoded. */
export function secondsOf(tracks: readonly AudioTrack[]): number {
  const lengths = tracks.map(decodedAudio).map((audio) => {
    if (!audio) return Infinity;
    return 'notes' in audio ? audio.length / 1000 : audio.samples.length / audio.rate;
  });
  return Math.max(0, ...lengths);
}

function parseSound(place: string, sound: Sound): ParsedSound {
  if (!(isObject(sound) && 'sound' in sound)) return { tracks: parseTracks(place, sound) };
  const tracks = parseTracks(`${place}.sound`, sound.sound);
  return locate(place, () => {
    refuseUnknownKeys('a sound with loop points', 'option', sound, ['sound', 'loop']);
    const seconds = secondsOf(tracks);
    const loop = resolveLoop(sound.loop, seconds);
    return { tracks, givenLoop: sound.loop, loop: seconds < Infinity ? loop : undefined };
  });
}

function parseTracks(place: string, tracks: Tracks): AudioTrack[] {
  const placeOf = (index: number): string => (Array.isArray(tracks) ? `${place}[${index}]` : place);
  return [tracks].flat().map((part, index) => locate(placeOf(index), () => parseTrack(part)));
}

function parseTrack(part: string | SoundFile | Samples): AudioTrack {
  if (typeof part === 'string') return parseNotation(part);
  if (isObject(part) && !ArrayBuffer.isView(part) && !Array.isArray(part)) {
    if ('loop' in part)
      throw new UserError('loop points go around the whole sound, as in { sound, loop: { from: 4 } }.');
    const isFile = 'load' in part && typeof part.load === 'function';
    refuseUnknownKeys('a sound', 'option', part, isFile ? ['load'] : ['samples', 'right', 'rate']);
    return isFile ? part : checkSamples(part as Samples);
  }
  throw new UserError(
    `a sound must be text such as "pulse c4 e4 g4", an imported file, { samples, rate } or a list of those, not ${quote(part)}.`,
  );
}

export function checkSamples(audio: Samples): Samples {
  const { samples, right = samples, rate } = audio;
  if (!(samples instanceof Float32Array) || samples.length === 0)
    throw new UserError('samples must be a Float32Array that is not empty. Float32Array.from converts an array.');
  if (typeof rate !== 'number' || !(rate >= MIN_RATE && rate <= MAX_RATE))
    throw new UserError(`the sample rate must be from ${MIN_RATE} to ${MAX_RATE}, not ${quote(rate)}.`);
  if (!(right instanceof Float32Array) || right.length !== samples.length)
    throw new UserError('right must be a Float32Array of the same length as samples.');
  for (const channel of new Set([samples, right])) {
    const bad = channel.findIndex((sample) => Math.abs(sample) > MAX_SAMPLE);
    if (bad >= 0) throw new UserError(`samples must be from -1 to 1, but sample ${bad} is ${channel[bad]}.`);
  }
  return audio;
}
