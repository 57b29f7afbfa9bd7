/** Checks that only report notices. Nothing depends on them, so a built page can leave them out. */
import { quote } from '../../../common/errors.js';
import { lettersOf } from '../../helpers/art.js';
import { colorsOf, distance, nearestIndices } from '../palette/palette.js';
import type { Bitmap } from '../raster/bitmap.js';
import { isUnreported, noticeNew } from '../raster/notices.js';
import type { Font } from './font.js';
import { findGlyph } from './glyphs.js';

/** Two colours that are further apart than this look different. It is a change of 24 in every channel. */
const VISIBLE_DISTANCE = distance(0x000000, 0x181818);

/** For each result of `nearestIndices`, the old indices whose colour changes visibly. */
const visibleChanges = new WeakMap<readonly number[], Set<number>>();

/** Gives one notice for a ROM's palette that visibly changes any picture. */
export function noticeChangedColors({ pixels, palette: own }: Bitmap, palette: readonly string[]): void {
  if (!own || own === palette || !isUnreported(palette)) return;
  const indices = nearestIndices(own, palette);
  if (!visibleChanges.has(indices)) {
    const [before, after] = [colorsOf(own), colorsOf(palette)];
    const isChanged = (index: number): boolean => distance(before[index]!, after[indices[index]!]!) > VISIBLE_DISTANCE;
    visibleChanges.set(indices, new Set([...own.keys()].slice(1, 256).filter(isChanged)));
  }
  const changed = visibleChanges.get(indices)!;
  const index = changed.size > 0 ? pixels.find((pixel) => changed.has(pixel)) : undefined;
  if (index === undefined) return;
  noticeNew(
    [palette],
    () =>
      `the ROM's palette changes the art: ${own[index]} is drawn as ${palette[indices[index]!]}. ` +
      'To keep its colours, pass all imported art to render.palette, as in palette: render.palette(hero, level).',
  );
}

export function noticeMissingGlyphs(font: Font, content: string): void {
  const letters = lettersOf(content, (letter) => letter in font.glyphs);
  noticeNew(
    letters.filter((letter) => isUnreported(letter) && letter.trim() !== '' && !findGlyph(font, letter)),
    (missing) =>
      `the font has no glyph for ${quote(missing.join(''))}, so it is left blank. ` +
      'render.fonts.plain has the Latin letters, and an imported BDF font can have any script.',
  );
}
