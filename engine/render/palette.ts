import { quote, UserError } from '../../inputs/errors.js';
import { INK, PAPER, TRANSPARENT } from './bitmap.js';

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

/** 0xrrggbb for each of the 256 indices. Transparent shows the paper, and an index past the palette's end the ink. */
export function colorsOf(palette: readonly string[]): number[] {
  return Array.from({ length: 256 }, (_, index) => {
    const digits = (palette[index === TRANSPARENT ? PAPER : index] ?? palette[INK]!).slice(1);
    return Number.parseInt(digits.length === 3 ? digits.replace(/./g, '$&$&') : digits, 16);
  });
}

export function channelsOf(color: number): [red: number, green: number, blue: number] {
  return [color >> 16, (color >> 8) & 255, color & 255];
}
