import type { Outline } from './outline.js';

/** No pixel font has more pixels to the em. Any font has a grid of one unit, which this rules out. */
const MAX_NATURAL_SIZE = 64;
/** In pixels. A font's units are whole numbers, and its pixels need not be. */
const TOLERANCE = 0.08;
const POINTS_PER_GLYPH = 100;
const SHARE_ON_GRID = 0.9;

/** The side of a pixel font's pixels, in the font's units. It is undefined if the outlines follow no grid. */
export function findPixelSide(outlines: readonly Outline[], unitsPerEm: number): number | undefined {
  // Glyphs may be shifted by part of a pixel, so each is measured from one of its own corners.
  const lengths = outlines
    .map((outline) => outline.flat().slice(0, POINTS_PER_GLYPH))
    .flatMap((points) => points.flatMap(([x, y]) => [x - points[0]![0], y - points[0]![1]]))
    .map(Math.abs)
    .filter((length) => length > 0);
  const fits = (side: number): boolean => {
    const onGrid = lengths.filter((length) => Math.abs(length / side - Math.round(length / side)) <= TOLERANCE);
    return side >= unitsPerEm / MAX_NATURAL_SIZE && side > 1 && onGrid.length > SHARE_ON_GRID * lengths.length;
  };
  const wholeSizes = Array.from({ length: MAX_NATURAL_SIZE }, (_, at) => unitsPerEm / (at + 1));
  const shortest = [...new Set(lengths)].sort((a, b) => a - b).slice(0, MAX_NATURAL_SIZE);
  // A few fonts have no whole number of pixels to the em.
  const [whole, other] = [wholeSizes.find(fits), shortest.reverse().find(fits)];
  return whole && whole > 0.9 * (other ?? 0) ? whole : other;
}
