import { quote, suggest, UserError } from '../../../common/errors.js';
import { lettersOf, linesOf } from '../../helpers/art.js';
import type { Box } from '../../helpers/box.js';
import { hasOldRules } from '../../state/marks.js';
import { checkNumber } from '../raster/effects.js';
import type { PlacedBitmap } from '../sprites/sprite.js';
import type { Font, Glyph } from './font.js';
import { noticeMissingGlyphs } from './glyph-notice.js';
import { findGlyph, visibleLetters } from './glyphs.js';
import { breakAnywhere, type Measure, wrapLetters } from './line-breaks.js';

/** How much of a line's unused width goes to its left. */
const ALIGNMENTS = { left: 0, center: 0.5, right: 1 } as const;
const LINE_END = /\r\n|[\r\v\f\x85\u2028\u2029]/g;

export interface TextOptions {
  /** The width in pixels at which lines break. */
  readonly wrap?: number;
  /** Default: the font's. */
  readonly kerning?: number;
  /** Default: the font's. */
  readonly linespacing?: number;
  /** Default: `'left'`. */
  readonly alignment?: keyof typeof ALIGNMENTS;
  /** The palette index of a one-pixel outline around the letters. */
  readonly outline?: number;
  /** The palette index of a shadow, one pixel below and to the right. */
  readonly shadow?: number;
  /** The share of the letters to draw, from 0 to 1. Each is where it is in the whole text. Default: 1. */
  readonly reveal?: number;
}

/** Where everything in a text goes, measured from its top left corner. */
export interface TextLayout {
  readonly glyphs: readonly PlacedBitmap[];
  /** The lines, without the spacing around them. */
  readonly box: Readonly<Box>;
  /** What the text's bitmap covers. */
  readonly bounds: Readonly<Box>;
}

/** A letter's glyph, how far to the right it is drawn, and the distance to the next letter. */
interface Letter {
  readonly glyph: Glyph | undefined;
  readonly x: number;
  readonly advance: number;
}

/** In a fixed-width font, lines are aligned by whole letters, unless `alignByPixel` is set. */
export function layOutText(
  content: string | number,
  font: Font,
  options: TextOptions,
  alignByPixel = false,
): TextLayout {
  const { wrap = Infinity, kerning = font.kerning, linespacing = font.linespacing, alignment = 'left' } = options;
  if (!Object.hasOwn(ALIGNMENTS, alignment)) {
    throw new UserError(`there is no alignment ${quote(alignment)}. ${suggest(alignment, Object.keys(ALIGNMENTS))}`);
  }
  const [cellWidth, lineHeight] = [font.width + kerning, font.height + linespacing];
  if (!(Number.isInteger(cellWidth) && Number.isInteger(lineHeight) && cellWidth > 0 && lineHeight > 0)) {
    throw new UserError('kerning and linespacing must be whole numbers that leave each letter at least one pixel.');
  }
  const onePixel = { x: 0, y: 0, width: 1, height: 1 };
  if (content === '') return { glyphs: [], box: onePixel, bounds: onePixel };

  const lines = breakIntoLines(String(content), font, kerning, wrap);

  const step = font.proportional || alignByPixel ? 1 : cellWidth;
  const widths = lines.map(widthOf);
  const room = wrap < Infinity ? step * Math.floor(wrap / step) : Math.max(...widths);
  const indents = widths.map(
    (width) => step * Math.max(0, Math.floor(((room - width) / step) * ALIGNMENTS[alignment])),
  );
  // One row of the line spacing is above the glyphs.
  const top = linespacing > 0 ? 1 : 0;
  const glyphs = lines.flatMap((line, row) => placeLine(line, indents[row]!, top + row * lineHeight));

  const [left, right] = [Math.min(...indents), Math.max(...widths.map((width, row) => indents[row]! + width))];
  const bottom = lines.length * lineHeight;
  // With negative spacing, the last glyphs reach past their cells.
  const size = { width: Math.max(1, right - Math.min(0, kerning)), height: bottom - Math.min(0, linespacing) };
  const box = { x: left, y: top, width: right - kerning - left, height: bottom - linespacing };
  const shown = glyphs.slice(0, Math.max(0, Math.round(checkNumber(options.reveal ?? 1, 'reveal') * glyphs.length)));
  return { glyphs: shown, box, bounds: boundsOf({ x: 0, y: 0, ...size }, glyphs, options) };
}

function breakIntoLines(text: string, font: Font, kerning: number, wrap: number): Letter[][] {
  // A game may keep a text's size or pixels in its state, so an old replay needs the lines that it had.
  const isOld = (wrap < Infinity || /[^\n -~]/.test(text)) && hasOldRules();
  const split = (line: string): string[] => lettersOf(line, (letter) => letter in font.glyphs);
  const measure = (letters: readonly string[]): Letter[] =>
    (isOld ? letters : visibleLetters(font, letters)).map((letter, at, shown) => {
      const { glyph, x, advance } = measureLetter(font, letter, kerning);
      return { glyph, x, advance: advance + (glyph?.pairs?.[shown[at + 1]!] ?? 0) };
    });
  const width: Measure = (letters) => widthOf(measure(letters));
  const wrapped = (line: string): string[][] => {
    if (wrap === Infinity) return [split(line)];
    return isOld
      ? wrapLine(line, wrap, (part) => width(split(part))).map(split)
      : wrapLetters(split(line), wrap, width);
  };
  noticeMissingGlyphs(font, text);
  return linesOf(isOld ? text : text.replace(LINE_END, '\n'))
    .flatMap(wrapped)
    .flatMap((line) => (font.proportional && wrap < Infinity ? breakAnywhere(line, wrap, width) : [line]))
    .map(measure);
}

function measureLetter(font: Font, letter: string, kerning: number): Letter {
  const glyph = findGlyph(font, letter);
  if (!font.proportional) return { glyph, x: 0, advance: font.width + kerning };
  if (glyph?.advance !== undefined) return { glyph, x: 0, advance: glyph.advance + kerning };
  if (!glyph && letter.trim() !== '') return { glyph, x: 0, advance: font.width + kerning };
  let [first, last] = [Infinity, -1];
  glyph?.pixels.forEach((pixel, at) => {
    if (pixel) [first, last] = [Math.min(first, at % glyph.width), Math.max(last, at % glyph.width)];
  });
  // A space is half as wide as the font's cell.
  if (last < 0) return { glyph, x: 0, advance: Math.ceil(font.width / 2) + kerning };
  return { glyph, x: -first, advance: last + 1 - first + kerning };
}

function widthOf(letters: readonly Letter[]): number {
  return letters.reduce((sum, { advance }) => sum + advance, 0);
}

function placeLine(letters: readonly Letter[], left: number, top: number): PlacedBitmap[] {
  const placed: PlacedBitmap[] = [];
  let pen = left;
  for (const { glyph, x, advance } of letters) {
    if (glyph) placed.push({ bitmap: glyph, x: pen + x + (glyph.left ?? 0), y: top + (glyph.top ?? 0) });
    pen += advance;
  }
  return placed;
}

/** The lines' cells, grown to hold the outline, the shadow, and glyphs that have a position of their own. */
function boundsOf(cells: Box, glyphs: readonly PlacedBitmap[], { outline, shadow }: TextOptions): Box {
  let [left, top, right, bottom] = [0, 0, cells.width, cells.height];
  for (const { bitmap, x, y } of glyphs) {
    if ('left' in bitmap) [left, right] = [Math.min(left, x), Math.max(right, x + bitmap.width)];
    if ('top' in bitmap) [top, bottom] = [Math.min(top, y), Math.max(bottom, y + bitmap.height)];
  }
  const before = outline === undefined ? 0 : 1;
  const extra = 2 * before + (shadow === undefined ? 0 : 1);
  return { x: left - before, y: top - before, width: right - left + extra, height: bottom - top + extra };
}

/** Breaks a line only at spaces, as a terminal's lines and replays of formats 1 and 2 need. */
export function wrapLine(line: string, limit: number, measure = (part: string): number => [...part].length): string[] {
  const lines: string[] = [];
  for (const word of line.split(' ')) {
    const joined = `${lines.at(-1)} ${word}`;
    if (lines.length > 0 && measure(joined) <= limit) lines[lines.length - 1] = joined;
    else if (word !== '' || lines.length === 0) lines.push(word);
  }
  return lines;
}
