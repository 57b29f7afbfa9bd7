/** Which pixels of each 4×4 block are drawn: one bit for each, row by row. */
export type Dither = number;

export const OPAQUE: Dither = 0xffff;

/** A Bayer matrix: the order in which the pixels of a block appear as the opacity rises. */
const BAYER = [0, 8, 2, 10, 12, 4, 14, 6, 3, 11, 1, 9, 15, 7, 13, 5];

/**
 * The pattern for a bitmap whose top left corner is at `left`, `top` on the screen. It is fixed to the screen,
 * so that neighbouring tiles have no seam.
 */
export function ditherOf(opacity: number, left = 0, top = 0): Dither {
  if (opacity >= 1) return OPAQUE;
  let dither = 0;
  for (let bit = 0; bit < 16; bit++) {
    if (BAYER[bitOf(left + bit, top + (bit >> 2))]! + 0.5 < 16 * opacity) dither |= 1 << bit;
  }
  return dither;
}

export function isShown(dither: Dither, x: number, y: number): boolean {
  return ((dither >> bitOf(x, y)) & 1) === 1;
}

function bitOf(x: number, y: number): number {
  return 4 * (y & 3) + (x & 3);
}
