import { quote, refuseUnknownKeys, UserError } from '../../common/errors.js';
import { isObject } from '../../common/objects.js';

export interface PlayOptions {
  /** A factor from 0 to 16. Default: 1. */
  readonly volume?: number;
  /** A factor from 1/16 to 16. At 2, the sound is an octave higher and half as long. Default: 1. */
  readonly pitch?: number;
  /** From -1, the left, to 1, the right. Default: 0. */
  readonly pan?: number;
  /** The sound waits until its tick is final, so that no rollback can take it back. Default: false. */
  readonly confirmed?: boolean;
}

/** Factors from 0 to 16 for all sounds and for the music. */
export interface Volume {
  readonly sounds: number;
  readonly music: number;
}

/** One call of `ram.play`. */
export interface PlayRequest extends Required<PlayOptions> {
  readonly name: string;
}

/** One call of `ram.play` or `ram.stop`. */
export type SoundRequest = PlayRequest | { readonly stop: string };

export const DEFAULT_VOLUME: Volume = Object.freeze({ sounds: 1, music: 1 });

const MAX_FACTOR = 16;

/** Checks the options of `ram.play`, and fills in the defaults. */
export function soundRequest(name: string, options: PlayOptions = {}): PlayRequest {
  checkKeys('ram.play', options, ['volume', 'pitch', 'pan', 'confirmed']);
  const { volume = 1, pitch = 1, pan = 0, confirmed = false } = options;
  checkRange('ram.play: volume', volume, 0, MAX_FACTOR);
  checkRange('ram.play: pitch', pitch, 1 / MAX_FACTOR, MAX_FACTOR);
  checkRange('ram.play: pan', pan, -1, 1);
  if (typeof confirmed !== 'boolean')
    throw new UserError(`ram.play: confirmed must be true or false, not ${quote(confirmed)}.`);
  return { name, volume, pitch, pan, confirmed };
}

/** Checks a value for `ram.volume`, and fills in the defaults. */
export function checkVolume(volume: Partial<Volume>): Volume {
  checkKeys('ram.volume', volume, ['sounds', 'music']);
  const { sounds = 1, music = 1 } = volume;
  checkRange('ram.volume: sounds', sounds, 0, MAX_FACTOR);
  checkRange('ram.volume: music', music, 0, MAX_FACTOR);
  return Object.freeze({ sounds, music });
}

function checkKeys(owner: string, given: unknown, names: readonly string[]): void {
  if (!isObject(given) || Array.isArray(given))
    throw new UserError(`${owner} takes an object such as { ${names[0]}: 0.5 }, not ${quote(given)}.`);
  refuseUnknownKeys(owner, 'option', given, names);
}

function checkRange(what: string, value: unknown, min: number, max: number): void {
  if (typeof value !== 'number' || !(value >= min && value <= max))
    throw new UserError(`${what} must be from ${min} to ${max}, not ${quote(value)}.`);
}
