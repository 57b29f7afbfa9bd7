import { isKnownConstant } from '../../state/marks.js';
import type { Bitmap } from '../raster/bitmap.js';
import { noticeChangedColors } from './color-notice.js';
import { inPalette, nearestIndices } from './palette.js';

const converted = new WeakMap<Bitmap, { readonly palette: readonly string[]; readonly bitmap: Bitmap }>();

/** A picture in the ROM's palette, for a scene. It may be the picture itself or a shared copy, so do not draw into it. */
export function cachedPicture(picture: Bitmap, palette: readonly string[]): Bitmap {
  if (!picture.palette || picture.palette === palette) return picture;
  const known = converted.get(picture);
  if (known?.palette === palette) return known.bitmap;
  noticeChangedColors(picture, palette);
  const bitmap = keepsIndices(picture.palette, palette) ? picture : inPalette(picture, palette);
  // A picture that is not a constant may be changed between frames.
  if (isKnownConstant(picture)) converted.set(picture, { palette, bitmap });
  return bitmap;
}

function keepsIndices(own: readonly string[], palette: readonly string[]): boolean {
  const indices = nearestIndices(own, palette);
  for (let index = 0; index < own.length; index++) if (indices[index] !== index) return false;
  return true;
}
