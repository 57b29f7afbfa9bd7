import { printableLines } from '../../../common/text.js';
import { render } from '../../core/draw.js';
import type { AnyRAM } from '../../core/ram.js';
import { INK, matrix, PAPER } from '../../render/bitmap.js';
import { brightnessOf, colorsOf } from '../../render/palette.js';
import { scaled } from '../../render/scale.js';

/** From nearest the paper to furthest from it. Two characters make a pixel about square. */
const SHADES = ['..', '::', '++', '##'];

/** The screen as text, and the echo under it. Ink is `[]` and paper is blank, as in the R original. */
export function frameAsText(ram: AnyRAM, scale = 1): string {
  const brightness = colorsOf(ram.rom.palette).map((color) => brightnessOf(color) / 256);
  const strings = brightness.map((level, index) => {
    if (index <= PAPER) return index === INK ? '[]' : '  ';
    return SHADES[Math.floor(SHADES.length * Math.abs(level - brightness[PAPER]!))]!;
  });
  return (
    matrix(scaled(render.ram(ram), scale), strings) +
    printableLines(ram.echo)
      .map((line) => `${line}\n`)
      .join('')
  );
}
