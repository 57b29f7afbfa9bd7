import { type Bitmap, createBitmap } from './bitmap.js';

/** Enlarges a bitmap by a whole factor. */
export function scaled(bitmap: Bitmap, scale: number): Bitmap {
  const large = createBitmap(bitmap.width * scale, bitmap.height * scale);
  for (let row = 0; row < bitmap.height; row++) {
    const start = row * scale * large.width;
    for (let x = 0; x < large.width; x++)
      large.pixels[start + x] = bitmap.pixels[row * bitmap.width + Math.floor(x / scale)]!;
    for (let copy = 1; copy < scale; copy++)
      large.pixels.copyWithin(start + copy * large.width, start, start + large.width);
  }
  return large;
}

/** The factor that makes a screenshot about 640 pixels on its longer side. */
export function screenshotScale({ width, height }: Bitmap): number {
  return Math.max(1, Math.floor(640 / Math.max(width, height)));
}
