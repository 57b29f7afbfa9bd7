import { type Bitmap, TRANSPARENT } from '../raster/bitmap.js';
import { channelsOf, colorsOf } from './palette.js';

export interface IconOptions {
  /** The side of the square, in pixels. */
  readonly size: number;
  /** The share of the side that the picture may take. Default: 1. */
  readonly share?: number;
  /** Puts the paper's colour where the icon would be transparent. */
  readonly isOpaque?: boolean;
}

/** A picture in the middle of a square, as RGBA bytes. It is enlarged by a whole factor, so that its pixels stay even. */
export function iconOf(
  { width, height, pixels, palette: ownPalette }: Bitmap,
  palette: readonly string[],
  { size, share = 1, isOpaque = false }: IconOptions,
): Uint8Array {
  const fit = (size * share) / Math.max(width, height);
  const scale = fit < 1 ? fit : Math.floor(fit);
  const [colors, paper] = [colorsOf(ownPalette ?? palette), colorsOf(palette)[TRANSPARENT]!];
  const rgba = new Uint8Array(4 * size * size);
  for (let at = 0; at < size * size; at++) {
    const x = Math.floor(((at % size) - size / 2) / scale + width / 2);
    const y = Math.floor((Math.floor(at / size) - size / 2) / scale + height / 2);
    const index = x >= 0 && x < width && y >= 0 && y < height ? pixels[y * width + x]! : TRANSPARENT;
    if (index !== TRANSPARENT) rgba.set([...channelsOf(colors[index]!), 255], 4 * at);
    else if (isOpaque) rgba.set([...channelsOf(paper), 255], 4 * at);
  }
  return rgba;
}
