import { quote, suggest, UserError } from '../../../common/errors.js';
import type { Box } from '../../helpers/box.js';
import { type Point, pairOf } from './point.js';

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

export function checkPair(point: Point, what: string): readonly [x: number, y: number] {
  const [x, y] = pairOf(point);
  return [checkNumber(x, `${what}.x`), checkNumber(y, `${what}.y`)];
}
