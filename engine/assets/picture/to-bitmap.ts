import { brightnessOf, colorsOf, DEFAULT_PALETTE, hexOf } from '../../render/palette/palette.js';
import type { Bitmap } from '../../render/raster/bitmap.js';
import { MAX_COLORS, reduceColors } from './reduce-colors.js';

/** A picture as its file has it. */
export interface RgbaPicture {
  readonly width: number;
  readonly height: number;
  /** A byte each of red, green, blue and alpha for each pixel. */
  readonly rgba: Uint8Array;
  /** The palette of an indexed picture, as `[red, green, blue, alpha]`. */
  readonly palette?: readonly (readonly number[])[];
  /** Each pixel's index in that palette. */
  readonly indices?: Uint8Array;
}

/** Stands for a transparent pixel among colours that are 0xrrggbb. */
const CLEAR = -1;

/**
 * Gives a picture a palette of its own, with at most 255 colours after the transparent one. Games keep the
 * result in the RAM, so it must be the same in every release. Pixels of the colour `key` become transparent.
 */
export function toBitmap(picture: RgbaPicture, warn: (message: string) => void, key?: number): Required<Bitmap> {
  const { width, height, rgba, indices } = picture;
  const colors = new Int32Array(width * height);
  let isTranslucent = false;
  for (let at = 0; at < colors.length; at++) {
    const alpha = rgba[4 * at + 3]!;
    const color = colorOf(rgba[4 * at]!, rgba[4 * at + 1]!, rgba[4 * at + 2]!, alpha);
    colors[at] = color === key ? CLEAR : color;
    isTranslucent ||= alpha > 0 && alpha < 255;
  }
  if (isTranslucent) warn('partly transparent pixels became opaque, or transparent if they were under half opaque.');
  if (usedColors(colors).length > MAX_COLORS) {
    warn(`there are more than ${MAX_COLORS} colours, so they were reduced to ${MAX_COLORS}.`);
    reduceColors(colors);
  }

  const own = picture.palette?.map(([red, green, blue, alpha]) => colorOf(red!, green!, blue!, alpha!));
  const keepsPalette = own?.[0] === CLEAR && own.length >= 3;
  const palette = keepsPalette ? own.map((color) => Math.max(0, color)) : paletteFor(usedColors(colors));
  const indexOf = new Map(palette.map((color, index) => [index === 0 ? CLEAR : color, index] as const).reverse());
  const pixels = new Uint8Array(colors.length);
  for (let at = 0; at < colors.length; at++) {
    if (colors[at] !== CLEAR) pixels[at] = keepsPalette && indices ? indices[at]! : (indexOf.get(colors[at]!) ?? 0);
  }
  return { width, height, pixels, palette: Object.freeze(palette.map(hexOf)) };
}

function colorOf(red: number, green: number, blue: number, alpha: number): number {
  return alpha < 128 ? CLEAR : (red << 16) | (green << 8) | blue;
}

/** The search stops as soon as there are too many. */
function usedColors(colors: Int32Array): number[] {
  const used = new Set<number>();
  for (let at = 0; at < colors.length && used.size <= MAX_COLORS; at++) {
    if (colors[at] !== CLEAR && colors[at] !== colors[at - 1]) used.add(colors[at]!);
  }
  return [...used];
}

/**
 * A picture that is drawn in the default colours gets the default palette. In any other, the lightest
 * colour becomes the ink, and the darkest the paper.
 */
function paletteFor(used: readonly number[]): number[] {
  const standard = colorsOf(DEFAULT_PALETTE).slice(0, DEFAULT_PALETTE.length);
  if (used.every((color) => standard.includes(color))) return [0, ...standard.slice(1)];
  const [lightest, ...rest] = [...used].sort((a, b) => brightnessOf(b) - brightnessOf(a) || a - b);
  return [0, lightest!, ...(rest.length > 0 ? rest.reverse() : [0])];
}
