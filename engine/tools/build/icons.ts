import { encode } from 'fast-png';
import type { AnyROM } from '../../core/rom.js';
import { type IconOptions, iconOf } from '../../render/palette/icon.js';
import type { Bitmap } from '../../render/raster/bitmap.js';

export function iconPng(picture: Bitmap, palette: readonly string[], options: IconOptions): Uint8Array {
  return encode({ width: options.size, height: options.size, data: iconOf(picture, palette, options) });
}

/** A data URL for a browser's tab, if the game has an icon. A whole frame would be too small to make out there. */
export function tabIconOf({ icon, palette }: AnyROM): string | undefined {
  return icon && `data:image/png;base64,${Buffer.from(iconPng(icon, palette, { size: 32 })).toString('base64')}`;
}
