import { ditherOf, isShown } from '../../render/raster/dither.js';
import type { ImportJob } from '../common/import-job.js';
import type { RgbaPicture } from './to-bitmap.js';

const PATTERNS = Array.from({ length: 256 }, (_, alpha) => ditherOf(alpha / 255));

/**
 * Makes each pixel opaque or transparent, in the pattern that a scene gives to `opacity`. In a stack of frames, the
 * pattern starts again every `frameHeight` rows, so that a shadow does not flicker.
 */
export function dither(picture: RgbaPicture, frameHeight = picture.height): RgbaPicture {
  const { width, height, palette } = picture;
  const rgba = picture.rgba.slice();
  const faint = new Set<string>();
  let differsFromCutOff = false;
  for (let at = 0; at < width * height; at++) {
    const alpha = rgba[4 * at + 3]!;
    if (alpha === 0 || alpha === 255) continue;
    const shown = isShown(PATTERNS[alpha]!, at % width, Math.floor(at / width) % frameHeight);
    if (palette && shown) faint.add(rgba.subarray(4 * at, 4 * at + 4).join());
    differsFromCutOff ||= shown !== alpha >= 128;
    rgba[4 * at + 3] = shown ? 255 : 0;
  }
  if (!differsFromCutOff) return picture;
  const opaque = palette?.map((color) => (faint.has(color.join()) ? [...color.slice(0, 3), 255] : color));
  return { ...picture, rgba, ...(opaque && { palette: opaque }) };
}

/** The same for an import. In replays of formats 1 and 2, `toBitmap` is left to cut pixels off at half opaque. */
export function dithered(
  picture: RgbaPicture,
  job: ImportJob,
  warn: (message: string) => void,
  frameHeight?: number,
): RgbaPicture {
  const result = dither(picture, frameHeight);
  if (result === picture || job.usesOldRules()) return picture;
  warn('partly transparent pixels were dithered.');
  return result;
}
