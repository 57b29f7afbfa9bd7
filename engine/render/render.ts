import { shareMembers } from '../snapshot/runtime/functions.js';
import { asepriteSheet } from './aseprite-sheet.js';
import { matrix } from './bitmap.js';
import { canvas } from './canvas.js';
import { makeFont } from './font.js';
import { fonts } from './fonts.js';
import { inPalette } from './palette.js';
import { sharedPalette } from './shared-palette.js';
import { makeSprite } from './sprite.js';
import { measureText, text } from './text.js';
import { copy, sheet, transform } from './transform.js';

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
  ...canvas,
});
