import { UserError } from '../../common/errors.js';
import { type Bitmap, createBitmap, overlay } from './bitmap.js';
import { makeSprite, type SpriteOptions } from './sprite.js';

export interface Glyph extends Bitmap {
  /** In a proportional font, how far the next letter is from this one, before `kerning`. Default: its visible width. */
  readonly advance?: number;
  /** Where the bitmap is drawn, from the top left corner of the letter's place. Default: 0. */
  readonly left?: number;
  readonly top?: number;
}

export interface Font {
  /** The size of every glyph. */
  readonly width: number;
  readonly height: number;
  /** Pixels between letters, and between lines. */
  readonly kerning: number;
  readonly linespacing: number;
  /** If true, each letter takes only the width that it needs. */
  readonly proportional?: boolean;
  readonly glyphs: Readonly<Record<string, Glyph>>;
}

export interface FontOptions extends Pick<SpriteOptions, 'lookup'> {
  /** The width of one glyph. Its height is that of the strip. */
  readonly width: number;
  /** Columns between two glyphs in the strip. Default: 1. */
  readonly gap?: number;
  /** Default: 1. */
  readonly kerning?: number;
  /** Default: 1. */
  readonly linespacing?: number;
}

/** Cuts a font from one strip of text art, which shows `characters` from left to right. */
export function makeFont(strip: string | readonly string[], characters: string, options: FontOptions): Font {
  const { width, gap = 1, kerning = 1, linespacing = 1, lookup } = options ?? {};
  if (!(Number.isInteger(width) && width > 0)) {
    throw new UserError('render.makeFont needs the width of one glyph, as in makeFont(strip, "abc", { width: 3 }).');
  }
  const art = makeSprite(strip, { lookup });
  const names = [...characters];
  const shown = Math.ceil(art.width / (width + gap));
  if (shown !== names.length) {
    throw new UserError(`the strip shows ${shown} glyphs of width ${width}, but ${names.length} characters are named.`);
  }
  const cut = (index: number): Bitmap => overlay(createBitmap(width, art.height), art, -index * (width + gap), 0);
  const glyphs = Object.fromEntries(names.map((name, index) => [name, cut(index)]));
  return { width, height: art.height, kerning, linespacing, glyphs };
}
