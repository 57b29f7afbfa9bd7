import { quote, UserError } from '../../../common/errors.js';

/** A point as game code may write it. */
export type Point = { readonly x: number; readonly y: number } | readonly [x: number, y: number];

/** The position of one pixel, in whole numbers. */
export type Pixel = readonly [x: number, y: number];

export function pixelOf(x: number, y: number): Pixel {
  if (typeof x === 'number' && typeof y === 'number') return [Math.floor(x), Math.floor(y)];
  throw new UserError(`x and y must be numbers, but they are ${quote(x)} and ${quote(y)}.`);
}

export function pairOf(point: Point): readonly [x: number, y: number] {
  const { x, y } = (point ?? {}) as { x: number; y: number };
  return Array.isArray(point) ? [point[0], point[1]] : [x, y];
}

export function pixelsOf(points: readonly Point[]): Pixel[] {
  if (Array.isArray(points)) return points.map((point) => pixelOf(...pairOf(point)));
  throw new UserError(`a polygon is a list of points, each { x, y } or [x, y], but it is ${quote(points)}.`);
}
