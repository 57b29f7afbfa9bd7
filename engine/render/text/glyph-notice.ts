import { quote } from '../../../common/errors.js';
import { lettersOf } from '../../helpers/art.js';
import { isUnreported, noticeNew } from '../raster/notices.js';
import type { Font } from './font.js';
import { findGlyph, visibleLetters } from './glyphs.js';

/** Names each letter that a font cannot draw, once. */
export function noticeMissingGlyphs(font: Font, content: string): void {
  const letters = visibleLetters(
    font,
    lettersOf(content, (letter) => letter in font.glyphs),
  );
  noticeNew(
    letters.filter((letter) => isUnreported(letter) && letter.trim() !== '' && !findGlyph(font, letter)),
    (missing) =>
      `the font has no glyph for ${quote(missing.join(''))}, so it is left blank. ` +
      'render.fonts.plain has the Latin letters, and an imported font can have any script.',
  );
}
