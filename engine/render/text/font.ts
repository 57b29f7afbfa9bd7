import { quote, UserError } from '../../../common/errors.js';
import { lettersOf } from '../../helpers/art.js';
import { type Bitmap, INK, isBitmap, TRANSPARENT } from '../raster/bitmap.js';
import { copy } from '../raster/transform.js';
import { makeSprite, type SpriteOptions } from '../sprites/sprite.js';

export interface Glyph extends Bitmap {
  /** In a proportional font, how far the next letter is from this one, before `kerning`. Default: its visible width. */
  readonly advance?: number;
  /** Where the bitmap is drawn, from the top left corner of the letter's place. Default: 0. */
  readonly left?: number;
  readonly top?: number;
  /** What is added to `advance` before certain letters, as -1 may be between A and V. */
  readonly pairs?: Readonly<Record<string, number>>;
}

export interface Font {
  /** The size of one letter. In a proportional font, only a missing letter has this width. */
  readonly width: number;
  readonly height: number;
  /** The space between letters and between lines, in pixels. */
  readonly kerning: number;
  readonly linespacing: number;
  /** If true, each letter takes only the width that it needs. */
  readonly proportional?: boolean;
  readonly glyphs: Readonly<Record<string, Glyph>>;
}

export interface FontOptions extends Pick<SpriteOptions, 'lookup'>, Pick<Font, 'proportional'> {
  /** The width of one glyph. */
  readonly width: number;
  /** The height of one glyph, for art with several rows of them. Default: the height of the art. */
  readonly height?: number;
  /** The pixels between two glyphs in the art. Default: 1 in text art, and 0 in a picture. */
  readonly gap?: number;
  /** Default: 1. */
  readonly kerning?: number;
  /** Default: 1. */
  readonly linespacing?: number;
}

/** Cuts a font from text art or from a picture, which shows `characters` from left to right, row by row. */
export function makeFont(art: string | readonly string[] | Bitmap, characters: string, options: FontOptions): Font {
  const isPicture = isBitmap(art);
  const { width, gap = isPicture ? 0 : 1, kerning = 1, linespacing = 1, lookup, proportional } = options ?? {};
  if (!(Number.isInteger(width) && width > 0)) {
    throw new UserError('render.makeFont needs the width of one glyph, as in makeFont(strip, "abc", { width: 3 }).');
  }
  const strip = isPicture ? inkIfOneColor(art) : makeSprite(art, { lookup });
  const { height = strip.height } = options;
  if (!(Number.isInteger(height) && height + gap > 0 && width + gap > 0)) {
    throw new UserError(`a font cannot be cut with a height of ${quote(height)} and a gap of ${quote(gap)}.`);
  }
  const cells: Bitmap[] = [];
  for (let y = 0; y < strip.height - Math.max(0, -gap); y += height + gap) {
    for (let x = 0; x < strip.width; x += width + gap) {
      const cell = copy(strip, { x, y, width, height });
      const isMargin = isPicture && x + width > strip.width && isBlank(cell);
      if (!isMargin) cells.push(cell);
    }
  }
  // Art may give an accent or half of a flag a glyph of its own.
  const names = [...characters].length === cells.length ? [...characters] : lettersOf(characters);
  if (names.length > cells.length || !cells.slice(names.length).every(isBlank)) {
    throw new UserError(
      `the strip shows ${cells.length} glyphs of width ${width}, but ${names.length} characters are named.`,
    );
  }
  const glyphs = Object.fromEntries(names.map((name, index) => [name, cells[index]!]));
  // The hash covers a font in the RAM, so a font that is not proportional does not get the field.
  return { width, height, kerning, linespacing, glyphs, ...(proportional && { proportional }) };
}

function isBlank({ pixels }: Bitmap): boolean {
  return pixels.every((pixel) => pixel === TRANSPARENT);
}

/** A font of one colour is drawn in the text's colour, whatever colour its picture has. */
export function inkIfOneColor(picture: Bitmap): Bitmap {
  const { width, height, pixels, palette } = picture;
  if (!palette || new Set(pixels).add(TRANSPARENT).size > 2) return picture;
  return { width, height, pixels: pixels.map((pixel) => pixel && INK) };
}

/** Says whether any glyph has a colour other than ink. */
export function hasColors({ glyphs }: Font): boolean {
  return Object.values(glyphs).some(({ pixels }) => pixels.some((pixel) => pixel > INK));
}
