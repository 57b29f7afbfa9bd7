import { printableLines } from '../../../common/text.js';
import { render } from '../../core/draw.js';
import type { AnyRAM } from '../../core/ram.js';
import { brightnessOf, colorsOf } from '../../render/palette/palette.js';
import { INK, matrix, PAPER } from '../../render/raster/bitmap.js';
import { scaled } from '../../render/raster/scale.js';

/** Ordered by contrast with the paper colour, lowest first. Two characters make a pixel roughly square. */
const SHADES = ['..', '::', '++', '##'];

/** Returns the screen as text, with the echo under it. Ink is `[]` and paper is blank, as in the R original. */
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
