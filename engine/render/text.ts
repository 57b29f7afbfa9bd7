import { quote, suggest, UserError } from '../../common/errors.js';
import { linesOf } from '../helpers/art.js';
import { type Bitmap, createBitmap, overlay } from './bitmap.js';
import type { Font } from './font.js';
import { fonts } from './fonts.js';

/** How much of a line's spare room goes to its left. */
const ALIGNMENTS = { left: 0, center: 0.5, right: 1 } as const;

export interface TextOptions {
  /** The width in pixels at which lines break, between words. */
  readonly wrap?: number;
  /** Default: the font's. */
  readonly kerning?: number;
  /** Default: the font's. */
  readonly linespacing?: number;
  /** Lines move by whole letters. Default: `'left'`. */
  readonly alignment?: keyof typeof ALIGNMENTS;
}

/** Text as a bitmap. Each letter has a cell of the font's size plus its spacing, with the glyph one row down. */
export function text(content: string | number, font: Font = fonts.small, options: TextOptions = {}): Bitmap {
  const { wrap, kerning = font.kerning, linespacing = font.linespacing, alignment = 'left' } = options;
  if (!Object.hasOwn(ALIGNMENTS, alignment)) {
    throw new UserError(`there is no alignment ${quote(alignment)}. ${suggest(alignment, Object.keys(ALIGNMENTS))}`);
  }
  const cellWidth = font.width + kerning;
  const cellHeight = font.height + linespacing;
  if (!(Number.isInteger(cellWidth) && Number.isInteger(cellHeight) && cellWidth > 0 && cellHeight > 0)) {
    throw new UserError('kerning and linespacing must be whole numbers that leave each letter at least one pixel.');
  }
  if (content === '') return createBitmap(1, 1);
  const columns = wrap === undefined ? Infinity : Math.floor(wrap / cellWidth);
  const lines = linesOf(String(content)).flatMap((line) => wrapLine(line, columns).map((part) => [...part]));
  const room = columns < Infinity ? columns : Math.max(...lines.map((line) => line.length));
  const indents = lines.map((line) => Math.max(0, Math.floor((room - line.length) * ALIGNMENTS[alignment])));
  const cells = Math.max(...lines.map((line, row) => indents[row]! + line.length));
  // With no spacing there is no spare row above the glyph, and with less than none the last glyphs stick out.
  const drop = linespacing > 0 ? 1 : 0;
  const width = Math.max(1, cells * cellWidth - Math.min(0, kerning));
  const bitmap = createBitmap(width, lines.length * cellHeight - Math.min(0, linespacing));
  lines.forEach((line, row) => {
    line.forEach((character, column) => {
      const glyph =
        font.glyphs[character] ?? font.glyphs[character.toUpperCase()] ?? font.glyphs[character.toLowerCase()];
      if (glyph) overlay(bitmap, glyph, (indents[row]! + column) * cellWidth, row * cellHeight + drop);
    });
  });
  return bitmap;
}

/** A word that is longer than a line gets one of its own, and sticks out. */
export function wrapLine(line: string, columns: number): string[] {
  const lines: string[] = [];
  for (const word of line.split(' ')) {
    const joined = `${lines.at(-1)} ${word}`;
    if (lines.length > 0 && [...joined].length <= columns) lines[lines.length - 1] = joined;
    else if (word !== '' || lines.length === 0) lines.push(word);
  }
  return lines;
}
