import { encode } from 'fast-png';
import { channelsOf, colorsOf } from '../../render/palette/palette.js';
import type { Bitmap } from '../../render/raster/bitmap.js';
import { scaled } from '../../render/raster/scale.js';

export function encodePng(bitmap: Bitmap, palette: readonly string[], scale: number): Uint8Array {
  const { width, height, pixels } = scaled(bitmap, scale);
  return encode({ width, height, data: pixels, depth: 8, channels: 1, palette: colorsOf(palette).map(channelsOf) });
}
