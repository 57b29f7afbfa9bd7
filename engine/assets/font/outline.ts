import type { Path } from 'fontkit';
import { type Bitmap, INK } from '../../render/raster/bitmap.js';

export type Point = readonly [x: number, y: number];
/** Closed polygons. */
export type Outline = readonly (readonly Point[])[];

const LINES_PER_CURVE = 8;
/** In pixels. Anything thinner is more likely the tip of a curve. */
const THINNEST_STROKE = 0.25;

/** A glyph's path, with straight lines in place of its curves. */
export function outlineOf({ commands }: Path): Outline {
  const polygons: Point[][] = [];
  for (const { command, args } of commands) {
    if (command === 'moveTo') polygons.push([]);
    const polygon = polygons.at(-1)!;
    const points = args.flatMap((x, at): Point[] => (at % 2 === 0 ? [[x, args[at + 1]!]] : []));
    if (points.length < 2) polygon?.push(...points);
    else {
      const curve = [polygon.at(-1)!, ...points];
      for (let step = 1; step <= LINES_PER_CURVE; step++) polygon.push(pointOn(curve, step / LINES_PER_CURVE));
    }
  }
  return polygons;
}

/** De Casteljau's algorithm for a Bézier curve. */
function pointOn(curve: readonly Point[], t: number): Point {
  const along = (axis: 0 | 1, first: number, last: number): number =>
    first === last ? curve[first]![axis] : (1 - t) * along(axis, first, last - 1) + t * along(axis, first + 1, last);
  return [along(0, 0, curve.length - 1), along(1, 0, curve.length - 1)];
}

/**
 * Sets each pixel whose centre is inside an outline. With `keepsThinStrokes`, a stroke that passes between two
 * centres sets the nearer pixel, which TrueType calls dropout control.
 */
export function fillOutline({ width, height, pixels }: Bitmap, outline: Outline, keepsThinStrokes: boolean): void {
  const isThin = (from: number, to: number): boolean =>
    keepsThinStrokes && Math.round(from) === Math.round(to) && to - from > THINNEST_STROKE;
  for (let y = 0; y < height; y++) {
    for (const [from, to] of spansAt(outline, y + 0.5)) {
      pixels.fill(INK, y * width + Math.round(from), y * width + Math.round(to));
      if (isThin(from, to)) pixels[y * width + Math.floor((from + to) / 2)] = INK;
    }
  }
  if (!keepsThinStrokes) return;
  const transposed = outline.map((polygon) => polygon.map(([x, y]): Point => [y, x]));
  for (let x = 0; x < width; x++) {
    for (const [from, to] of spansAt(transposed, x + 0.5)) {
      if (isThin(from, to)) pixels[Math.floor((from + to) / 2) * width + x] = INK;
    }
  }
}

/** The parts of a horizontal line that are inside, by the nonzero winding rule. */
function spansAt(outline: Outline, y: number): [from: number, to: number][] {
  const crossings: { x: number; direction: number }[] = [];
  for (const polygon of outline) {
    let from = polygon.at(-1)!;
    for (const to of polygon) {
      if (from[1] < y !== to[1] < y) {
        const x = from[0] + ((y - from[1]) * (to[0] - from[0])) / (to[1] - from[1]);
        crossings.push({ x, direction: from[1] < y ? 1 : -1 });
      }
      from = to;
    }
  }
  const spans: [number, number][] = [];
  let winding = 0;
  for (const { x, direction } of crossings.sort((a, b) => a.x - b.x)) {
    if (winding === 0) spans.push([x, x]);
    spans.at(-1)![1] = x;
    winding += direction;
  }
  return spans;
}
