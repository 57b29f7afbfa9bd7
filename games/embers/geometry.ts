import { math } from 'rcade';

export interface Point {
  x: number;
  y: number;
}

export interface Circle extends Point {
  radius: number;
}

export const TURN = 2 * Math.PI;

export function clamp(value: number, low: number, high: number): number {
  return Math.max(low, Math.min(high, value));
}

export function distance(a: Point, b: Point): number {
  const x = b.x - a.x;
  const y = b.y - a.y;
  return Math.sqrt(x * x + y * y);
}

export function touches(a: Circle, b: Circle): boolean {
  return distance(a, b) < a.radius + b.radius;
}

export function angleTo(from: Point, to: Point): number {
  return math.atan2(to.y - from.y, to.x - from.x);
}

/** The point that lies `length` away from `from`, in the direction of `angle`. */
export function along(angle: number, length: number, from: Point = { x: 0, y: 0 }): Point {
  return { x: from.x + length * math.cos(angle), y: from.y + length * math.sin(angle) };
}

export function nearest<T extends Point>(to: Point, others: readonly T[]): T | undefined {
  let best = others[0];
  for (const other of others) if (distance(to, other) < distance(to, best!)) best = other;
  return best;
}
