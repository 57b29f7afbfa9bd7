import type { Glyph } from '../../render/text/font.js';

export const MAX_GLYPH_SIDE = 256;
export const MAX_PIXELS = 1 << 26;

/** What the reader of each format gives. */
export interface FontFile {
  readonly width: number;
  readonly height: number;
  readonly glyphs: ReadonlyMap<string, PlacedGlyph>;
}

export type PlacedGlyph = Glyph & Required<Pick<Glyph, 'advance' | 'left' | 'top'>>;

/** Says whether the game needs a character's glyph. */
export type Subset = (character: string) => boolean;
