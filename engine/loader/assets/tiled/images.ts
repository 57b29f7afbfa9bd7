import { dirname, resolve } from 'node:path';
import type { Size } from '../../../helpers/size.js';
import { type Bitmap, createBitmap } from '../../../render/bitmap.js';
import type { TiledPoint } from '../../../render/tiled.js';
import { readAseprite } from '../aseprite/sprite.js';
import type { ImportJob } from '../common/import-job.js';
import { readPng } from '../picture/png.js';
import { parseColor } from './document.js';

/** Reads the image of a tileset, a tile or a layer, which was declared in the file `from`. */
export function readImage(from: string, job: ImportJob, image: string, transparentColor?: string): Required<Bitmap> {
  const path = resolve(dirname(from), image);
  const key = transparentColor === undefined ? undefined : parseColor(transparentColor).rgb;
  return /\.ase(prite)?$/i.test(path) ? readAseprite(path, job, key).frames[0]! : readPng(path, job, key);
}

/** A bitmap of a new size, which takes each pixel from the point of the old one that `sourceOf` gives. */
export function resampled(
  bitmap: Bitmap,
  { width, height }: Size,
  sourceOf: (x: number, y: number) => TiledPoint,
): Bitmap {
  const { pixels } = createBitmap(width, height);
  for (let at = 0; at < pixels.length; at++) {
    const { x, y } = sourceOf((at % width) + 0.5, Math.floor(at / width) + 0.5);
    const isInside = x >= 0 && y >= 0 && x < bitmap.width && y < bitmap.height;
    if (isInside) pixels[at] = bitmap.pixels[Math.floor(y) * bitmap.width + Math.floor(x)]!;
  }
  return { width, height, pixels, palette: bitmap.palette };
}
