import { quote, refuseUnknownKeys, UserError } from '../../common/errors.js';
import { isObject } from '../../common/objects.js';

export interface PlayOptions {
  /** A factor from 0 to 16. Default: 1. */
  readonly volume?: number;
  /** A factor from 1/16 to 16. At 2, the sound is an octave higher and half as long. Default: 1. */
  readonly pitch?: number;
}

/** Factors from 0 to 16 for all sounds and for the music. */
export interface Volume {
  readonly sounds: number;
  readonly music: number;
}

/** One call of `ram.play`. */
export interface SoundRequest extends Required<PlayOptions> {
  readonly name: string;
}

export const DEFAULT_VOLUME: Volume = Object.freeze({ sounds: 1, music: 1 });

const MAX_FACTOR = 16;

/** Checks the options of `ram.play`, and fills in the defaults. */
export function soundRequest(name: string, options: PlayOptions = {}): SoundRequest {
  return { name, ...checkFactors('ram.play', options, { volume: 0, pitch: 1 / MAX_FACTOR }) };
}

/** Checks a value for `ram.volume`, and fills in the defaults. */
export function checkVolume(volume: Partial<Volume>): Volume {
  return Object.freeze(checkFactors('ram.volume', volume, { sounds: 0, music: 0 }));
}

function checkFactors<Name extends string>(
  owner: string,
  given: Partial<Record<Name, number>>,
  minimums: Record<Name, number>,
): Record<Name, number> {
  const names = Object.keys(minimums) as Name[];
  if (!isObject(given) || Array.isArray(given))
    throw new UserError(`${owner} takes an object such as { ${names[0]}: 0.5 }, not ${quote(given)}.`);
  refuseUnknownKeys(owner, 'option', given, names);
  const factors = { ...minimums };
  for (const name of names) {
    const { [name]: factor = 1 } = given;
    if (typeof factor !== 'number' || !(factor >= minimums[name] && factor <= MAX_FACTOR))
      throw new UserError(`${owner}: ${name} must be from ${minimums[name]} to ${MAX_FACTOR}, not ${quote(factor)}.`);
    factors[name] = factor;
  }
  return factors;
}
