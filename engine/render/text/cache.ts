import { hasOldRules, isKnownConstant } from '../../state/marks.js';
import { noticeChangedColors } from '../palette/color-notice.js';
import { inPalette } from '../palette/palette.js';
import { type Bitmap, checkColor, INK, recolored } from '../raster/bitmap.js';
import { fonts } from './built-in-fonts.js';
import { type Font, hasColors } from './font.js';
import { layOutText } from './layout.js';
import type { TextStyle } from './style.js';
import { type PaintedText, paintText } from './text.js';

const MAX_CACHED_TEXTS = 256;
const caches = new WeakMap<
  Font['glyphs'],
  { readonly palette: readonly string[]; readonly texts: Map<string, PaintedText> }
>();

/** Text in the ROM's palette, for a scene. Most text is the same in every frame, so it is cached. Do not draw into it. */
export function cachedText(content: string | number, style: TextStyle, palette: readonly string[]): PaintedText {
  const { font = fonts.small, color, wrap, kerning, linespacing, alignment, outline, shadow, reveal, origin } = style;
  if (color !== undefined) checkColor(color, 'color');
  const paint = (): PaintedText =>
    paintText(layOutText(content, font, style, origin !== undefined), style, glyphPainter(font, color, palette));
  // Glyphs that are not constants may be changed between frames. A font such as `{ ...plain, kerning: 2 }` shares them.
  if (!isKnownConstant(font.glyphs) || hasOldRules()) return paint();
  let cache = caches.get(font.glyphs);
  if (cache?.palette !== palette || cache.texts.size > MAX_CACHED_TEXTS) {
    cache = { palette, texts: new Map() };
    caches.set(font.glyphs, cache);
  }
  const metrics = `${font.width} ${font.height} ${font.proportional} ${kerning ?? font.kerning} ${linespacing ?? font.linespacing}`;
  const key = `${metrics} ${color} ${wrap} ${alignment} ${outline} ${shadow} ${reveal} ${!origin} ${content}`;
  if (!cache.texts.has(key)) cache.texts.set(key, paint());
  return cache.texts.get(key)!;
}

/** Glyphs that were cut from a picture keep its colours, unless the whole font is ink. `color` replaces the ink. */
function glyphPainter(font: Font, color: number | undefined, palette: readonly string[]): (glyph: Bitmap) => Bitmap {
  let keepsColors: boolean | undefined;
  return (glyph) => {
    if (glyph.palette) keepsColors ??= hasColors(font);
    if (!glyph.palette || !keepsColors) return recolored(glyph, { [INK]: color ?? INK });
    noticeChangedColors(glyph, palette);
    const matched = inPalette(glyph, palette);
    if (color === undefined) return matched;
    return { ...matched, pixels: matched.pixels.map((pixel, at) => (glyph.pixels[at] === INK ? color : pixel)) };
  };
}
