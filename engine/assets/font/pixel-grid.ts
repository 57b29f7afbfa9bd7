import type { Outline, Point } from './outline.js';

/** The grid that a pixel font was drawn on, in the font's units. */
export interface PixelGrid {
  /** Of one pixel. */
  readonly side: number;
  /** The corner of a pixel that is nearest to the origin. */
  readonly corner: Point;
}

/** No pixel font has more pixels to the em. Any font has a grid of one unit, which this rules out. */
const MAX_NATURAL_SIZE = 64;
/** In pixels. A font's units are whole numbers, and its pixels need not be. Some fonts also have slightly fat pixels. */
const TOLERANCES = [0.08, 0.22];
const POINTS_PER_GLYPH = 100;
const SHARE_ON_GRID = 0.9;

/** Returns undefined if the outlines follow no grid. */
export function findPixelGrid(outlines: readonly Outline[], unitsPerEm: number): PixelGrid | undefined {
  const glyphs = outlines.map((outline) => outline.flat().slice(0, POINTS_PER_GLYPH));
  const side = TOLERANCES.map((tolerance) => findSide(glyphs, unitsPerEm, tolerance)).find(Boolean);
  return side ? { side, corner: cornerOf(glyphs.flat(), side) } : undefined;
}

/** The largest side of which nearly all lengths are multiples. */
function findSide(glyphs: readonly (readonly Point[])[], unitsPerEm: number, tolerance: number): number | undefined {
  const lengths = glyphs
    .flatMap((points) => points.flatMap(([x, y]) => [x - points[0]![0], y - points[0]![1]]))
    .map(Math.abs)
    .filter((length) => length > 0);
  const smallest = unitsPerEm / MAX_NATURAL_SIZE;
  const fits = (side: number): boolean => {
    const isOnGrid = (length: number): boolean =>
      length < smallest || Math.abs(length / side - Math.max(1, Math.round(length / side))) <= tolerance;
    return side >= smallest && lengths.filter(isOnGrid).length > SHARE_ON_GRID * lengths.length;
  };
  const wholeSizes = Array.from({ length: MAX_NATURAL_SIZE }, (_, at) => unitsPerEm / (at + 1));
  // A few fonts have no whole number of pixels to the em.
  const shortest = [...new Set(lengths)].sort((a, b) => a - b).slice(0, MAX_NATURAL_SIZE);
  const [whole, other] = [wholeSizes.find(fits), shortest.reverse().find(fits)];
  return whole && whole > 0.9 * (other ?? 0) ? whole : other;
}

/** A corner of the pixels that these points were drawn on. It is `usual` if that fits, since few glyphs have a grid of their own. */
export function cornerOf(points: readonly Point[], side: number, usual: Point = [0, 0]): Point {
  const along = (axis: 0 | 1): number => {
    const errorAt = (offset: number): number =>
      points.reduce((sum, point) => {
        const pixels = (point[axis] - offset) / side;
        return sum + (pixels - Math.round(pixels)) ** 2;
      }, 0);
    if (errorAt(usual[axis]) <= 0.02 * points.length) return usual[axis];
    const offsets = Array.from({ length: 16 }, (_, at) => usual[axis] + ((at - 8) * side) / 16);
    const errors = offsets.map(errorAt);
    return offsets[errors.indexOf(Math.min(...errors))]!;
  };
  return [along(0), along(1)];
}
