import { quote, suggest, UserError } from '../../common/errors.js';
import type { Box } from '../helpers/box.js';
import { cos, sin } from '../helpers/math/trigonometry.js';
import { TRANSPARENT } from './bitmap.js';
import { ditherOf, isShown } from './dither.js';
import type { DrawCall } from './layers.js';
import { type Pixel, type Point, pairOf } from './point.js';
import type { PlacedBitmap } from './sprite.js';

/** The named points of a box, row by row. */
// biome-ignore format: laid out as on the box
const ORIGINS = [
  'top-left', 'top', 'top-right',
  'left', 'center', 'right',
  'bottom-left', 'bottom', 'bottom-right',
] as const;

export type Origin = Point | (typeof ORIGINS)[number];

export interface Effects {
  /** One factor, or one for each axis. A negative factor mirrors about the origin. Default: 1. */
  readonly scale?: number | Point;
  /** In radians, clockwise. Default: 0. */
  readonly angle?: number;
  /** The point of the sprite that is put at x, y, and that it is scaled and turned about. Default: `'top-left'`. */
  readonly origin?: Origin;
  /** From 0 to 1. An ordered dither leaves out some of the pixels. Default: 1. */
  readonly opacity?: number;
}

/**
 * A screen pixel shows the sprite pixel that is under its centre. Sampling slightly before the centre keeps a
 * rounding error from deciding between two sprite pixels, which makes quarter turns and whole scales exact.
 */
const SAMPLE = 0.5 - 1 / 65536;

export function hasEffects({ scale, angle, origin, opacity = 1 }: Effects): boolean {
  return scale !== undefined || angle !== undefined || origin !== undefined || opacity !== 1;
}

export function checkNumber(value: number, what: string): number {
  if (Number.isFinite(value)) return value;
  throw new UserError(`${what} must be a number, but it is ${quote(value)}.`);
}

/** The position of an origin. A name refers to a point of `box`. */
export function originIn({ x, y, width, height }: Readonly<Box>, origin: Origin): readonly [x: number, y: number] {
  if (typeof origin !== 'string') return checkPair(origin, 'origin');
  const index = ORIGINS.indexOf(origin);
  if (index < 0) throw new UserError(`there is no origin ${quote(origin)}. ${suggest(origin, ORIGINS)}`);
  return [x + (width * (index % 3)) / 2, y + (height * Math.floor(index / 3)) / 2];
}

function checkPair(point: Point, what: string): readonly [x: number, y: number] {
  const [x, y] = pairOf(point);
  return [checkNumber(x, `${what}.x`), checkNumber(y, `${what}.y`)];
}

/** Draws a frame scaled, turned and dithered, with its origin at a pixel of the screen. */
export function drawWithEffects(frame: PlacedBitmap, [screenX, screenY]: Pixel, effects: Effects): DrawCall {
  const { scale = 1, angle = 0, origin = 'top-left', opacity = 1 } = effects;
  const { width, height, pixels } = frame.bitmap;
  const factor = typeof scale === 'object' ? undefined : checkNumber(scale, 'scale');
  const [scaleX, scaleY] = factor === undefined ? checkPair(scale as Point, 'scale') : [factor, factor];
  // An animation's offset is scaled and turned with its frames.
  const [boxX, boxY] = originIn({ x: 0, y: 0, width, height }, origin);
  const [originX, originY] = [boxX - Math.floor(frame.x), boxY - Math.floor(frame.y)];
  const [sine, cosine] = [sin(checkNumber(angle, 'angle')), cos(angle)];
  checkNumber(opacity, 'opacity');
  // The centre of a 5×5 sprite is in the middle of a pixel, so it turns about the middle of a screen pixel.
  const pivotX = screenX + fractionOf(originX * Math.round(scaleX));
  const pivotY = screenY + fractionOf(originY * Math.round(scaleY));

  // The box on the screen that holds the turned sprite: its centre, and how far it reaches from there.
  const [toCentreX, toCentreY] = [(width / 2 - originX) * scaleX, (height / 2 - originY) * scaleY];
  const centreX = pivotX + toCentreX * cosine - toCentreY * sine;
  const centreY = pivotY + toCentreX * sine + toCentreY * cosine;
  const reachX = (Math.abs(width * scaleX * cosine) + Math.abs(height * scaleY * sine)) / 2;
  const reachY = (Math.abs(width * scaleX * sine) + Math.abs(height * scaleY * cosine)) / 2;

  return (onto, left, top) => {
    if (scaleX === 0 || scaleY === 0) return;
    const dither = ditherOf(opacity, left, top);
    const firstX = Math.max(0, Math.floor(centreX - reachX) - left);
    const endX = Math.min(onto.width, Math.ceil(centreX + reachX) - left);
    const endY = Math.min(onto.height, Math.ceil(centreY + reachY) - top);
    const [uPerX, uPerY, vPerX, vPerY] = [cosine / scaleX, sine / scaleX, -sine / scaleY, cosine / scaleY];
    const target = onto.pixels;
    for (let y = Math.max(0, Math.floor(centreY - reachY) - top); y < endY; y++) {
      const dy = y + top + SAMPLE - pivotY;
      const rowU = originX + dy * uPerY;
      const rowV = originY + dy * vPerY;
      for (let x = firstX; x < endX; x++) {
        // u, v is the point of the sprite that this screen pixel shows.
        const dx = x + left + SAMPLE - pivotX;
        const u = rowU + dx * uPerX;
        const v = rowV + dx * vPerX;
        if (!(u >= 0 && v >= 0 && u < width && v < height)) continue;
        const pixel = pixels[(v | 0) * width + (u | 0)]!;
        if (pixel !== TRANSPARENT && isShown(dither, x, y)) target[y * onto.width + x] = pixel;
      }
    }
  };
}

function fractionOf(value: number): number {
  return value - Math.floor(value);
}
