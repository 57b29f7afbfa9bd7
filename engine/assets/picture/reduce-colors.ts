// Replays depend on what this file computes, so it must never change, and package.json pins gifenc's version.
// Both use only arithmetic that gives the same bits on every machine.
import { createRequire } from 'node:module';
import type Gifenc from 'gifenc/dist/gifenc.js';

// Node and Vite disagree about what this package's default export is, but not about `require`.
const gifenc: typeof Gifenc = createRequire(import.meta.url)('gifenc');

/** A palette has 256 entries, and the first is transparent. */
export const MAX_COLORS = 255;

/** The quantizer's time grows with the square of its bins, so a picture with more colours gets coarser ones. */
const MAX_COLORS_FOR_FINE_BINS = 16_384;

/** Keeps the top six bits of each channel, which bounds the work for a photograph. */
const COARSE_MASK = 0xfcfcfc;

/** Replaces each 0xrrggbb in `colors` by the nearest of at most 255. Negative entries are left as they are. */
export function reduceColors(colors: Int32Array): void {
  const opaque = colors.filter((color) => color >= 0);
  const isFine = distinct(opaque, 0xffffff, MAX_COLORS_FOR_FINE_BINS + 1).length <= MAX_COLORS_FOR_FINE_BINS;
  const mask = isFine ? 0xffffff : COARSE_MASK;
  const wanted = distinct(opaque, mask);
  const nearest = new Int32Array(wanted.length);
  const errors = new Int32Array(wanted.length).fill(0x7fffffff);
  const offer = (choice: number): void => {
    for (let at = 0; at < wanted.length; at++) {
      const error = distance(wanted[at]!, choice);
      if (error >= errors[at]!) continue;
      errors[at] = error;
      nearest[at] = choice;
    }
  };

  const palette = gifenc.quantize(rgbaOf(opaque), MAX_COLORS, { format: isFine ? 'rgb565' : 'rgb444' });
  for (const [red, green, blue] of palette) offer((red! << 16) | (green! << 8) | blue!);
  // The quantizer merges close shades even when it has room for them. Spare entries go to the worst matches.
  for (let size = palette.length; size < MAX_COLORS; size++) {
    offer(wanted[errors.indexOf(errors.reduce((a, b) => Math.max(a, b)))]!);
  }

  const replacements = new Map(wanted.map((color, at) => [color & mask, nearest[at]!]));
  colors.forEach((color, at) => {
    if (color >= 0) colors[at] = replacements.get(color & mask)!;
  });
}

/** The first colour of each kind that `mask` tells apart, up to `limit` of them. */
function distinct(colors: Int32Array, mask: number, limit = Number.POSITIVE_INFINITY): number[] {
  const firsts = new Map<number, number>();
  for (let at = 0; at < colors.length && firsts.size < limit; at++) {
    if (!firsts.has(colors[at]! & mask)) firsts.set(colors[at]! & mask, colors[at]!);
  }
  return [...firsts.values()];
}

function distance(a: number, b: number): number {
  const red = (a >> 16) - (b >> 16);
  const green = ((a >> 8) & 255) - ((b >> 8) & 255);
  const blue = (a & 255) - (b & 255);
  return red * red + green * green + blue * blue;
}

/** The quantizer reads each pixel as one word, with red in the lowest byte. */
function rgbaOf(colors: Int32Array): Uint8Array {
  return new Uint8Array(colors.map((color) => (color >> 16) | (color & 0xff00) | ((color & 255) << 16)).buffer);
}
