import { isKnownConstant } from '../snapshot/constants.js';
import { type Bitmap, INK, recolored } from './bitmap.js';
import type { Font } from './font.js';
import { fonts } from './fonts.js';
import { type TextOptions, text } from './text.js';

const MAX_LABELS = 256;
const BUILT_IN: readonly Font[] = Object.values(fonts);
const labels = new WeakMap<Font, Map<string, Bitmap>>();

/** Text in a colour, for a scene. Most of a frame's was in the last one too, so it is kept. Nobody may draw into it. */
export function labelOf(
  content: string | number,
  font: Font = fonts.small,
  color: number,
  options: TextOptions,
): Bitmap {
  const make = (): Bitmap => recolored(text(content, font, options), { [INK]: color });
  // A font that is no constant may be changed between frames.
  if (!BUILT_IN.includes(font) && !isKnownConstant(font)) return make();
  let known = labels.get(font);
  if (!known || known.size > MAX_LABELS) {
    known = new Map();
    labels.set(font, known);
  }
  const key = `${color} ${options.wrap} ${options.kerning} ${options.linespacing} ${options.alignment} ${content}`;
  if (!known.has(key)) known.set(key, make());
  return known.get(key)!;
}
