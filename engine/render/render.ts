import { shareMembers } from '../state/marks.js';
import { inPalette } from './palette/palette.js';
import { sharedPalette } from './palette/shared-palette.js';
import { matrix } from './raster/bitmap.js';
import { bitmapTools } from './raster/bitmap-tools.js';
import { copy, sheet, transform } from './raster/transform.js';
import { asepriteSheet } from './sprites/aseprite-sheet.js';
import { atlas } from './sprites/atlas.js';
import { makeSprite } from './sprites/sprite.js';
import { fonts } from './text/built-in-fonts.js';
import { makeFont } from './text/font.js';
import { measureText, text } from './text/text.js';

/** The members of the public `render` that need no RAM. */
export const renderTools = shareMembers({
  makeSprite,
  makeFont,
  text,
  measureText,
  matrix,
  fonts,
  copy,
  sheet,
  transform,
  inPalette,
  palette: sharedPalette,
  aseprite: asepriteSheet,
  atlas,
  ...bitmapTools,
});
