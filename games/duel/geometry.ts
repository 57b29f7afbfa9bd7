import { type Box, math } from 'rcade';

export interface Point {
  x: number;
  y: number;
}

export function centreOf({ x, y, width, height }: Box): Point {
  return { x: x + width / 2, y: y + height / 2 };
}

export function distance(a: Point, b: Point): number {
  return math.hypot(a.x - b.x, a.y - b.y);
}

/** Angles are in radians, clockwise from the right. `math` gives the same bits on every machine, unlike `Math`. */
export function ahead(from: Point, angle: number, length: number): Point {
  return { x: from.x + length * math.cos(angle), y: from.y + length * math.sin(angle) };
}

/** The shorter turn from one angle to another, from -π to π. */
export function turnBetween(from: number, to: number): number {
  const circle = 2 * Math.PI;
  return to - from - circle * Math.round((to - from) / circle);
}
