import { quote, UserError } from '../../../common/errors.js';
import { isKnownConstant } from '../../state/marks.js';
import { type Bitmap, checkColor, createBitmap, INK, isBitmap, MAX_SIDE, overlay, TRANSPARENT } from './bitmap.js';
import { OPAQUE } from './dither.js';
import { type Point, pixelOf, pixelsOf } from './point.js';
import { drawEllipse, drawLine, drawPolygon, drawRect, type Pen } from './shapes.js';

export interface PenStyle {
  /** A palette index. Default: ink. */
  readonly color?: number;
  /** With `false`, only the outline is drawn. */
  readonly fill?: boolean;
}

export function penOf({ color = INK, fill = true }: PenStyle): Pen {
  return { color: checkColor(color, 'color'), fill, dither: OPAQUE };
}

function writable(bitmap: Bitmap): Bitmap {
  if (!isBitmap(bitmap)) throw new UserError(`the first argument is the bitmap to draw into, not ${quote(bitmap)}.`);
  if (!isKnownConstant(bitmap.pixels)) return bitmap;
  throw new UserError(
    "this bitmap is one of the ROM's constants. Keep a render.copy of it in ram.objects, and draw into that.",
  );
}

/** Functions that read a bitmap or draw into it, such as a terrain in the RAM. A shape in colour 0 erases. */
export const bitmapTools = {
  makeBitmap(width: number, height: number, color: number = TRANSPARENT): Bitmap {
    if ([width, height].every((side) => Number.isInteger(side) && side >= 0) && width * height <= MAX_SIDE * MAX_SIDE) {
      return createBitmap(width, height, checkColor(color, 'color'));
    }
    throw new UserError(
      `a bitmap cannot be ${quote(width)} by ${quote(height)}. Its sides must be whole numbers, and it can have at most ${MAX_SIDE}² pixels.`,
    );
  },

  /** The palette index of a pixel, or 0 outside the bitmap. */
  pixelAt({ width, height, pixels }: Bitmap, x: number, y: number): number {
    return x >= 0 && y >= 0 && x < width && y < height ? pixels[Math.floor(y) * width + Math.floor(x)]! : TRANSPARENT;
  },

  /** Draws a sprite onto a background, in place and clipped. With `invert`, it swaps ink and paper where it would draw. */
  overlay(background: Bitmap, sprite: Bitmap, x = 0, y = 0, options: { readonly invert?: boolean } = {}): Bitmap {
    return overlay(writable(background), sprite, x, y, options);
  },

  pixel(bitmap: Bitmap, x: number, y: number, style: PenStyle = {}): void {
    bitmapTools.rect(bitmap, x, y, 1, 1, style);
  },

  line(bitmap: Bitmap, x1: number, y1: number, x2: number, y2: number, style: PenStyle = {}): void {
    drawLine(writable(bitmap), pixelOf(x1, y1), pixelOf(x2, y2), penOf(style));
  },

  rect(bitmap: Bitmap, x: number, y: number, width: number, height: number, style: PenStyle = {}): void {
    drawRect(writable(bitmap), pixelOf(x, y), Math.floor(width), Math.floor(height), penOf(style));
  },

  circle(bitmap: Bitmap, x: number, y: number, radius: number, style: PenStyle = {}): void {
    bitmapTools.ellipse(bitmap, x, y, radius, radius, style);
  },

  ellipse(bitmap: Bitmap, x: number, y: number, radiusX: number, radiusY: number, style: PenStyle = {}): void {
    drawEllipse(writable(bitmap), pixelOf(x, y), Math.floor(radiusX), Math.floor(radiusY), penOf(style));
  },

  // biome-ignore format: three corners
  triangle(bitmap: Bitmap, x1: number, y1: number, x2: number, y2: number, x3: number, y3: number, style: PenStyle = {}): void {
    bitmapTools.polygon(bitmap, [[x1, y1], [x2, y2], [x3, y3]], style);
  },

  polygon(bitmap: Bitmap, points: readonly Point[], style: PenStyle = {}): void {
    drawPolygon(writable(bitmap), pixelsOf(points), penOf(style));
  },
};
