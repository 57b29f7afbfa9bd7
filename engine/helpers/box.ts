import { quote, UserError } from '../../common/errors.js';
import { type Tilemap, tilemap } from './tilemap.js';

/** It covers x up to, but not including, x + width. */
export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

export type Side = 'left' | 'right' | 'up' | 'down';

/** Whether a tile stops a box that is moving this way. */
export type Solid = (tile: number, moving: Side, column: number, row: number) => boolean;

/** A box that ends this near a tile's edge is not yet in it, whatever rounding has done to its fractions. */
const HAIR = 1e-6;

/** The first and last tile that a stretch covers. */
function covered(start: number, length: number, tileSize: number): [first: number, last: number] {
  return [Math.floor((start + HAIR) / tileSize), Math.ceil((start + length - HAIR) / tileSize) - 1];
}

/** Where a stretch stops on one axis, or undefined if nothing is in its way. Every line of tiles is tried, so nothing is skipped. */
function sweep(
  start: number,
  length: number,
  by: number,
  tileSize: number,
  blocks: (line: number) => boolean,
): number | undefined {
  const [first, last] = covered(start, length, tileSize);
  const [newFirst, newLast] = covered(start + by, length, tileSize);
  for (let line = last + 1; line <= newLast; line++) if (blocks(line)) return line * tileSize - length;
  for (let line = first - 1; line >= newFirst; line--) if (blocks(line)) return (line + 1) * tileSize;
  return undefined;
}

function someBetween([first, last]: readonly [number, number], test: (index: number) => boolean): boolean {
  for (let index = first; index <= last; index++) if (test(index)) return true;
  return false;
}

export const box = Object.freeze({
  /** Boxes that only touch do not overlap. */
  overlaps(a: Readonly<Box>, b: Readonly<Box>): boolean {
    return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
  },

  /** Every tile that a box covers, row by row, with the empty ones. */
  tiles({ x, y, width, height }: Readonly<Box>, map: Tilemap): { column: number; row: number; tile: number }[] {
    const [[left, right], [top, bottom]] = [covered(x, width, map.tileWidth), covered(y, height, map.tileHeight)];
    const found = [];
    for (let row = Math.max(0, top); row <= Math.min(map.height - 1, bottom); row++) {
      for (let column = Math.max(0, left); column <= Math.min(map.width - 1, right); column++) {
        found.push({ column, row, tile: tilemap.get(map, column, row) });
      }
    }
    return found;
  },

  /** Moves a box across and then down, in place, up to the first solid tile. Returns the sides on which it was stopped. */
  move(moved: Box, dx: number, dy: number, map: Tilemap, solid: Solid = (tile) => tile !== 0): Record<Side, boolean> {
    const wrong = [moved.x, moved.y, moved.width, moved.height, dx, dy].filter((value) => !(Math.abs(value) < 1e7));
    if (wrong.length > 0)
      throw new UserError(
        `box.move needs x, y, width, height, dx and dy to be numbers, but one is ${quote(wrong[0])}.`,
      );
    const stops = (column: number, row: number, side: Side): boolean =>
      solid(tilemap.get(map, column, row), side, column, row);
    const rows = covered(moved.y, moved.height, map.tileHeight);
    const x = sweep(moved.x, moved.width, dx, map.tileWidth, (column) =>
      someBetween(rows, (row) => stops(column, row, dx < 0 ? 'left' : 'right')),
    );
    moved.x = x ?? moved.x + dx;
    const columns = covered(moved.x, moved.width, map.tileWidth);
    const y = sweep(moved.y, moved.height, dy, map.tileHeight, (row) =>
      someBetween(columns, (column) => stops(column, row, dy < 0 ? 'up' : 'down')),
    );
    moved.y = y ?? moved.y + dy;
    return {
      left: x !== undefined && dx < 0,
      right: x !== undefined && dx > 0,
      up: y !== undefined && dy < 0,
      down: y !== undefined && dy > 0,
    };
  },
});
