import { quote, UserError } from '../../../common/errors.js';
import { type Bitmap, INK, PAPER, recolored, TRANSPARENT } from '../raster/bitmap.js';

export const DEFAULT_PALETTE: readonly string[] = [
  '#000000', // 0 transparent
  '#f2efe4', // 1 ink
  '#15141f', // 2 paper
  '#e0434c', // 3 red
  '#f28d35', // 4 orange
  '#f7d54d', // 5 yellow
  '#7fd35b', // 6 green
  '#2c8a5a', // 7 dark green
  '#62d2e4', // 8 cyan
  '#3f7fdf', // 9 blue
  '#2b3468', // 10 navy
  '#8d55c4', // 11 purple
  '#f493b5', // 12 pink
  '#8b5639', // 13 brown
  '#9a9cae', // 14 grey
  '#45465a', // 15 dark grey
];

export function checkPalette(palette: readonly string[]): void {
  if (!Array.isArray(palette) || palette.length < 3 || palette.length > 256) {
    throw new UserError(
      "the ROM's palette must be a list of 3 to 256 colours: transparent, ink, paper, then the rest.",
    );
  }
  for (const [index, color] of palette.entries()) {
    if (index === TRANSPARENT || /^#([0-9a-f]{3}){1,2}$/i.test(color)) continue;
    throw new UserError(`the ROM's palette[${index}] must be a colour such as "#ff8800", but it is ${quote(color)}.`);
  }
}

/** The colour of each of the 256 indices, as 0xrrggbb. Index 0 gets the paper's, and one past the end gets the ink's. */
export function colorsOf(palette: readonly string[]): number[] {
  return Array.from({ length: 256 }, (_, index) => {
    const digits = (palette[index === TRANSPARENT ? PAPER : index] ?? palette[INK]!).slice(1);
    return Number.parseInt(digits.length === 3 ? digits.replace(/./g, '$&$&') : digits, 16);
  });
}

const rgbaColors = new WeakMap<readonly string[], Uint32Array>();
let rgba = new Uint32Array(0);

/** Converts a picture to the RGBA bytes that a canvas takes. The next call overwrites the result. */
export function rgbaOf({ pixels }: Bitmap, palette: readonly string[]): Uint8ClampedArray<ArrayBuffer> {
  let colors = rgbaColors.get(palette);
  if (!colors) {
    colors = new Uint32Array(Uint8Array.from(colorsOf(palette).flatMap((color) => [...channelsOf(color), 255])).buffer);
    rgbaColors.set(palette, colors);
  }
  if (rgba.length !== pixels.length) rgba = new Uint32Array(pixels.length);
  const words = rgba;
  for (let at = 0; at < pixels.length; at++) words[at] = colors[pixels[at]!]!;
  return new Uint8ClampedArray(words.buffer);
}

export function channelsOf(color: number): [red: number, green: number, blue: number] {
  return [color >> 16, (color >> 8) & 255, color & 255];
}

/** How light a colour looks, from 0 to 255. */
export function brightnessOf(color: number): number {
  const [red, green, blue] = channelsOf(color);
  return 0.3 * red + 0.59 * green + 0.11 * blue;
}

export function hexOf(color: number): string {
  return `#${color.toString(16).padStart(6, '0')}`;
}

/** How much a difference in red, green and blue counts. The eye is most sensitive to green. */
export const CHANNEL_WEIGHTS = [3, 4, 2] as const;

type Palette = readonly string[];

const matches = new WeakMap<Palette, WeakMap<Palette, number[]>>();

/** Converts a picture that has its own palette to the nearest colours of another. Any other bitmap is returned as it is. */
export function inPalette(bitmap: Bitmap, palette: Palette = DEFAULT_PALETTE): Bitmap {
  const own = bitmap.palette;
  return !own || own === palette ? bitmap : recolored(bitmap, nearestIndices(own, palette));
}

/** For each index of a picture's own palette, the index of the nearest colour in another palette. */
export function nearestIndices(own: Palette, palette: Palette): readonly number[] {
  if (!matches.has(own)) matches.set(own, new WeakMap());
  const known = matches.get(own)!;
  if (!known.has(palette)) {
    const choices = colorsOf(palette).slice(0, palette.length);
    const found = new Map<number, number>();
    const indexOf = (color: number, index: number): number => {
      // If the palette has the same colour at this index, the pixel keeps its index.
      if (index === TRANSPARENT || choices[index] === color) return index;
      if (!found.has(color)) found.set(color, nearest(color, choices));
      return found.get(color)!;
    };
    known.set(palette, colorsOf(own).map(indexOf));
  }
  return known.get(palette)!;
}

function nearest(color: number, choices: readonly number[]): number {
  const distances = choices.map((choice) => distance(choice, color));
  return distances.indexOf(Math.min(...distances.slice(1)), 1);
}

/** The weighted square of the difference between two colours. */
export function distance(a: number, b: number): number {
  const other = channelsOf(b);
  return channelsOf(a).reduce(
    (sum, level, at) => sum + CHANNEL_WEIGHTS[at]! * (level - other[at]!) * (level - other[at]!),
    0,
  );
}
