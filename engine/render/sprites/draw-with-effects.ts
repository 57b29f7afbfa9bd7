import { cos, sin } from '../../../common/math/trigonometry.js';
import { type Bitmap, overlay, TRANSPARENT } from '../raster/bitmap.js';
import { ditherOf, isShown, OPAQUE } from '../raster/dither.js';
import { checkNumber, checkPair, type Effects, originIn } from '../raster/effects.js';
import type { DrawCall } from '../raster/layers.js';
import type { Pixel } from '../raster/point.js';
import type { PlacedBitmap } from './sprite.js';

/**
 * A screen pixel shows the sprite pixel that is under its centre. Sampling slightly before the centre keeps a
 * rounding error from deciding between two sprite pixels, which makes quarter turns and whole scales exact.
 */
const SAMPLE = 0.5 - 1 / 65536;

/** How a sprite lies on the screen. Its origin is at the screen's point `pivotX`, `pivotY`. */
interface Pose {
  readonly originX: number;
  readonly originY: number;
  readonly pivotX: number;
  readonly pivotY: number;
  readonly scaleX: number;
  readonly scaleY: number;
  readonly sine: number;
  readonly cosine: number;
  readonly opacity: number;
}

/** Draws a frame scaled, turned and dithered, with its origin at a pixel of the screen. */
export function drawWithEffects({ bitmap, x, y }: PlacedBitmap, at: Pixel, effects: Effects): DrawCall {
  const { scale = 1, angle = 0, origin = 'top-left', opacity = 1 } = effects;
  const [scaleX, scaleY] = typeof scale === 'object' ? checkPair(scale, 'scale') : [checkNumber(scale, 'scale'), scale];
  const [boxX, boxY] = originIn({ x: 0, y: 0, width: bitmap.width, height: bitmap.height }, origin);
  // An animation's offset is scaled and turned with its frames.
  const originX = boxX - Math.floor(x);
  const originY = boxY - Math.floor(y);
  // A sprite that has only an origin is copied as it is.
  if (scaleX === 1 && scaleY === 1 && angle === 0 && opacity === 1) {
    return (onto, left, top) =>
      overlay(onto, bitmap, at[0] - Math.floor(originX) - left, at[1] - Math.floor(originY) - top);
  }
  const pose: Pose = {
    originX,
    originY,
    // The centre of a 5×5 sprite is in the middle of a pixel, so it turns about the middle of a screen pixel.
    pivotX: at[0] + fractionOf(originX * Math.round(scaleX)),
    pivotY: at[1] + fractionOf(originY * Math.round(scaleY)),
    scaleX,
    scaleY,
    sine: sin(checkNumber(angle, 'angle')),
    cosine: cos(angle),
    opacity: checkNumber(opacity, 'opacity'),
  };
  return (onto, left, top) => resample(bitmap, pose, onto, left, top);
}

function fractionOf(value: number): number {
  return value - Math.floor(value);
}

function resample({ width, height, pixels }: Bitmap, pose: Pose, onto: Bitmap, left: number, top: number): void {
  const { originX, originY, pivotX, pivotY, scaleX, scaleY, sine, cosine } = pose;
  const centreY = pivotY - top + (width / 2 - originX) * scaleX * sine + (height / 2 - originY) * scaleY * cosine;
  const reachY = (Math.abs(width * scaleX * sine) + Math.abs(height * scaleY * cosine)) / 2;
  const endY = clamp(Math.ceil(centreY + reachY), onto.height);
  const dither = ditherOf(pose.opacity, left, top);
  const { pixels: target, width: stride } = onto;

  // u, v is the point of the sprite that a screen pixel shows. With a scale of 0 it is not finite, and nothing is drawn.
  const uPerX = cosine / scaleX;
  const vPerX = -sine / scaleY;
  const offsetX = left - pivotX + SAMPLE;
  for (let y = clamp(centreY - reachY, onto.height); y < endY; y++) {
    const dy = y + top - pivotY + SAMPLE;
    const rowU = originX + (dy * sine) / scaleX;
    const rowV = originY + (dy * cosine) / scaleY;
    // The row crosses the sprite where both u and v are inside it.
    const from = Math.max(entryOf(rowU, uPerX, width), entryOf(rowV, vPerX, height));
    const to = Math.min(-entryOf(rowU, -uPerX, width), -entryOf(rowV, -vPerX, height));
    const endX = clamp(to - offsetX + 1, stride);
    for (let x = clamp(from - offsetX, stride); x < endX; x++) {
      const u = rowU + (x + offsetX) * uPerX;
      const v = rowV + (x + offsetX) * vPerX;
      if (!(u >= 0 && v >= 0 && u < width && v < height)) continue;
      const pixel = pixels[(v | 0) * width + (u | 0)]!;
      if (pixel !== TRANSPARENT && (dither === OPAQUE || isShown(dither, x, y))) target[y * stride + x] = pixel;
    }
  }
}

/** The number of steps after which `start + steps * step` enters the range from 0 to `size`. */
function entryOf(start: number, step: number, size: number): number {
  return step === 0 ? -Infinity : ((step > 0 ? 0 : size) - start) / step;
}

/** Rounds down to a whole number from 0 to `max`. The `| 0` lets the JS engine run the loops on integers. */
function clamp(value: number, max: number): number {
  return Math.max(0, Math.min(max, value)) | 0;
}
