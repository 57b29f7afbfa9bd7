import { quote, UserError } from '../../common/errors.js';
import { isKnownConstant } from '../snapshot/constants.js';
import { type Bitmap, checkColor, createBitmap, INK, isBitmap, MAX_SIDE, overlay, TRANSPARENT } from './bitmap.js';
import { type Corner, drawCircle, drawLine, drawRect, drawTriangle, type Pen } from './shapes.js';

export interface PenStyle {
  /** A palette index. Default: ink. */
  readonly color?: number;
  /** `false` draws only the outline. */
  readonly fill?: boolean;
}

export function penOf({ color = INK, fill = true }: PenStyle): Pen {
  return { color: checkColor(color, 'color'), fill };
}

export function cornerOf(x: number, y: number): Corner {
  if (typeof x === 'number' && typeof y === 'number') return [Math.floor(x), Math.floor(y)];
  throw new UserError(`x and y must be numbers, but they are ${quote(x)} and ${quote(y)}.`);
}

function writable(bitmap: Bitmap): Bitmap {
  if (!isBitmap(bitmap)) throw new UserError(`the first argument is the bitmap to draw into, not ${quote(bitmap)}.`);
  if (!isKnownConstant(bitmap.pixels)) return bitmap;
  throw new UserError(
    "this bitmap is one of the ROM's constants. Keep a render.copy of it in ram.objects, and draw into that.",
  );
}

/** Reading and drawing into a bitmap, such as a terrain in the RAM. Here colour 0 erases. */
export const canvas = {
  makeBitmap(width: number, height: number, color: number = TRANSPARENT): Bitmap {
    if ([width, height].every((side) => Number.isInteger(side) && side >= 0) && width * height <= MAX_SIDE * MAX_SIDE) {
      return createBitmap(width, height, checkColor(color, 'color'));
    }
    throw new UserError(
      `a bitmap cannot be ${quote(width)} by ${quote(height)}: it has whole sides, and at most ${MAX_SIDE}² pixels.`,
    );
  },

  /** 0 outside the bitmap. */
  pixelAt({ width, height, pixels }: Bitmap, x: number, y: number): number {
    return x >= 0 && y >= 0 && x < width && y < height ? pixels[Math.floor(y) * width + Math.floor(x)]! : TRANSPARENT;
  },

  /** Draws a sprite onto a background, in place and clipped. With `invert`, ink and paper swap places under it. */
  overlay(background: Bitmap, sprite: Bitmap, x = 0, y = 0, options: { readonly invert?: boolean } = {}): Bitmap {
    return overlay(writable(background), sprite, x, y, options);
  },

  pixel(bitmap: Bitmap, x: number, y: number, style: PenStyle = {}): void {
    drawRect(writable(bitmap), cornerOf(x, y), 1, 1, penOf(style));
  },

  line(bitmap: Bitmap, x1: number, y1: number, x2: number, y2: number, style: PenStyle = {}): void {
    drawLine(writable(bitmap), cornerOf(x1, y1), cornerOf(x2, y2), penOf(style).color);
  },

  rect(bitmap: Bitmap, x: number, y: number, width: number, height: number, style: PenStyle = {}): void {
    drawRect(writable(bitmap), cornerOf(x, y), Math.floor(width), Math.floor(height), penOf(style));
  },

  circle(bitmap: Bitmap, x: number, y: number, radius: number, style: PenStyle = {}): void {
    drawCircle(writable(bitmap), cornerOf(x, y), Math.floor(radius), penOf(style));
  },

  // biome-ignore format: three corners
  triangle(bitmap: Bitmap, x1: number, y1: number, x2: number, y2: number, x3: number, y3: number, style: PenStyle = {}): void {
    drawTriangle(writable(bitmap), [cornerOf(x1, y1), cornerOf(x2, y2), cornerOf(x3, y3)], penOf(style));
  },
};
