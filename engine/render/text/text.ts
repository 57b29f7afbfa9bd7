import type { Box } from '../../helpers/box.js';
import type { Size } from '../../helpers/size.js';
import { inPalette } from '../palette/palette.js';
import { type Bitmap, checkColor, createBitmap, overlay } from '../raster/bitmap.js';
import type { PlacedBitmap } from '../sprites/sprite.js';
import { fonts } from './built-in-fonts.js';
import { type Font, hasColors } from './font.js';
import { layOutText, type TextLayout, type TextOptions } from './layout.js';

/** The bitmap of a text, with its offset from the text's corner. `box` holds the letters without the space around them. */
export interface PaintedText extends PlacedBitmap {
  readonly box: Readonly<Box>;
}

/** Draws text into a new bitmap. */
export function text(content: string | number, font: Font = fonts.small, options: TextOptions = {}): Bitmap {
  const layout = layOutText(content, font, options);
  const own = layout.glyphs.find(({ bitmap }) => bitmap.palette)?.bitmap.palette;
  const palette = own && hasColors(font) ? own : undefined;
  const { bitmap } = paintText(layout, options, (glyph) => (palette ? inPalette(glyph, palette) : glyph));
  // The palette is inherited, because a field of its own would change the hash of a game that keeps text in the RAM.
  return palette ? Object.assign(Object.create(prototypeWith(palette)), bitmap) : bitmap;
}

/** The size of the bitmap that `text` makes from the same arguments. */
export function measureText(content: string | number, font: Font = fonts.small, options: TextOptions = {}): Size {
  const { width, height } = layOutText(content, font, options).bounds;
  return { width, height };
}

/** `colored` gives the pixels to draw for a glyph. The outline goes behind the letters, and the shadow behind both. */
export function paintText(
  { glyphs, bounds, box }: TextLayout,
  { outline, shadow }: TextOptions,
  colored: (glyph: Bitmap) => Bitmap,
): PaintedText {
  let bitmap = createBitmap(bounds.width, bounds.height);
  for (const glyph of glyphs) overlay(bitmap, colored(glyph.bitmap), glyph.x - bounds.x, glyph.y - bounds.y);
  if (outline !== undefined) bitmap = withSilhouette(bitmap, checkColor(outline, 'outline'), [-1, 0, 1]);
  if (shadow !== undefined) bitmap = withSilhouette(bitmap, checkColor(shadow, 'shadow'), [1]);
  return { bitmap, x: bounds.x, y: bounds.y, box };
}

/** Puts the shape of a bitmap behind it in one colour, moved right and down by every pair of the offsets. */
function withSilhouette(bitmap: Bitmap, color: number, offsets: readonly number[]): Bitmap {
  const silhouette = { ...bitmap, pixels: bitmap.pixels.map((pixel) => pixel && color) };
  const result = createBitmap(bitmap.width, bitmap.height);
  for (const y of offsets) for (const x of offsets) overlay(result, silhouette, x, y);
  return overlay(result, bitmap);
}

const prototypes = new WeakMap<readonly string[], object>();

function prototypeWith(palette: readonly string[]): object {
  if (!prototypes.has(palette)) prototypes.set(palette, Object.freeze({ palette }));
  return prototypes.get(palette)!;
}
