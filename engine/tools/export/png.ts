import { encode } from 'fast-png';
import type { Bitmap } from '../../render/bitmap.js';
import { channelsOf, colorsOf } from '../../render/palette.js';
import { scaled } from '../../render/scale.js';

export function encodePng(bitmap: Bitmap, palette: readonly string[], scale: number): Uint8Array {
  const { width, height, pixels } = scaled(bitmap, scale);
  return encode({ width, height, data: pixels, depth: 8, channels: 1, palette: colorsOf(palette).map(channelsOf) });
}
