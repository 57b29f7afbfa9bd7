import { quote, UserError } from '../../common/errors.js';
import { hasOldRules, nameValues, shareMembers } from '../state/marks.js';
import { type Cell, placedShapes, type ShapedTile, type TileShape } from './tile-shapes.js';
import { FLIP_DIAGONAL, FLIP_X, FLIP_Y, type Tilemap, tilemap, type Vector } from './tilemap.js';

/** A rectangle that covers x up to, but not including, x + width, and likewise for y. */
export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

export type Side = 'left' | 'right' | 'up' | 'down';

/** Says whether a tile stops a box that is moving in this direction. */
export type Solid = (tile: number, moving: Side, column: number, row: number) => boolean;

/** The tiles that a box covers on one axis. For a box of no size on the border of two tiles, `last` is `first - 1`. */
type Range = readonly [first: number, last: number];

/** A box that reaches no further than this into a tile is not in it, so that rounding errors cause no collisions. */
const EPSILON = 1e-6;

function covered(start: number, length: number, tileSize: number): Range {
  return [Math.floor((start + EPSILON) / tileSize), Math.ceil((start + length - EPSILON) / tileSize) - 1];
}

/**
 * A box of no size can lie exactly between two tiles, and would then slip between them. So it counts as being in the
 * second, unless only the first is free, as when it rests on a floor. `lines` are its places on the other axis.
 */
function atLeastOneTile(range: Range, lines: Range, isSolid: (index: number, line: number) => boolean): Range {
  const [first, last] = range;
  if (last !== first - 1) return range;
  for (const line of lines) {
    for (const index of range) if (!isSolid(index, line)) return [index, index];
  }
  return [first, first];
}

/**
 * Where a box stops on one axis, or undefined if nothing is in its way. `across` is what it covers on the other axis.
 * Every line of tiles on the way is tested, so a fast box cannot pass through a wall.
 */
function sweep(
  [start, length, tileSize]: readonly [start: number, length: number, tileSize: number],
  by: number,
  across: Range,
  isSolid: (index: number, line: number) => boolean,
): number | undefined {
  const [first, last] = covered(start, length, tileSize);
  const [newFirst, newLast] = covered(start + by, length, tileSize);
  const [from, to] = atLeastOneTile(across, by < 0 ? [first, last] : [last, first], isSolid);
  const blocks = (line: number): boolean => {
    for (let index = from; index <= to; index++) if (isSolid(index, line)) return true;
    return false;
  };
  for (let line = last + 1; line <= newLast; line++) if (blocks(line)) return line * tileSize - length;
  for (let line = first - 1; line >= newFirst; line--) if (blocks(line)) return (line + 1) * tileSize;
  return undefined;
}

/** Where a map's first cell is. In replays of format 1 and 2, a layer's offset did not count. */
function cornerOf({ layerOffset, cellGrid }: Tilemap): Vector {
  if (cellGrid) {
    throw new UserError(
      `box needs an orthogonal map, but this one is ${cellGrid.orientation}. Use tilemap.get and tilemap.position.`,
    );
  }
  return layerOffset && !hasOldRules() ? layerOffset : { x: 0, y: 0 };
}

function cellAt(map: Tilemap, column: number, row: number): Cell {
  const cell = { column, row, tile: tilemap.get(map, column, row) };
  const bits = map.tiles[row * map.width + column]!;
  // A game may keep a cell in its RAM, and in replays of format 1 and 2 it had no more fields than these.
  if (!(bits & (FLIP_X | FLIP_Y | FLIP_DIAGONAL)) || hasOldRules()) return cell;
  return {
    ...cell,
    flipX: (bits & FLIP_X) !== 0,
    flipY: (bits & FLIP_Y) !== 0,
    flipDiagonal: (bits & FLIP_DIAGONAL) !== 0,
  };
}

export const box = Object.freeze({
  /** Says whether two boxes overlap. Boxes that only touch do not. */
  overlaps(a: Readonly<Box>, b: Readonly<Box>): boolean {
    return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
  },

  /** Lists every tile that a box covers, row by row, including the empty ones. */
  tiles({ x, y, width, height }: Readonly<Box>, map: Tilemap): Cell[] {
    const corner = cornerOf(map);
    const [columns, rows] = [
      covered(x - corner.x, width, map.tileWidth),
      covered(y - corner.y, height, map.tileHeight),
    ];
    const isTaken = (column: number, row: number): boolean => tilemap.get(map, column, row) !== 0;
    const [left, right] = atLeastOneTile(columns, rows, isTaken);
    const [top, bottom] = atLeastOneTile(rows, [left, right], (row, column) => isTaken(column, row));
    const found = [];
    for (let row = Math.max(0, top); row <= Math.min(map.height - 1, bottom); row++) {
      for (let column = Math.max(0, left); column <= Math.min(map.width - 1, right); column++) {
        found.push(cellAt(map, column, row));
      }
    }
    return found;
  },

  /** Lists the collision shapes of the tiles that a box covers, each flipped with its tile and placed on the map. */
  shapes<Shape extends TileShape>(
    area: Readonly<Box>,
    map: Tilemap,
    tileset: readonly (ShapedTile<Shape> | null)[],
  ): Shape[] {
    return box.tiles(area, map).flatMap((cell) => {
      const tile = tileset[cell.tile - 1];
      return tile ? placedShapes(tile, cell, map) : [];
    });
  },

  /** Moves a box in place, first in x and then in y, up to the first solid tile. Returns the sides that were stopped. */
  move(moved: Box, dx: number, dy: number, map: Tilemap, solid: Solid = (tile) => tile !== 0): Record<Side, boolean> {
    const wrong = [moved.x, moved.y, moved.width, moved.height, dx, dy].filter((value) => !(Math.abs(value) < 1e7));
    if (wrong.length > 0)
      throw new UserError(
        `box.move needs x, y, width, height, dx and dy to be numbers, but one is ${quote(wrong[0])}.`,
      );
    const stops = (column: number, row: number, side: Side): boolean =>
      solid(tilemap.get(map, column, row), side, column, row);
    const corner = cornerOf(map);
    const rows = covered(moved.y - corner.y, moved.height, map.tileHeight);
    const x = sweep([moved.x - corner.x, moved.width, map.tileWidth], dx, rows, (row, column) =>
      stops(column, row, dx < 0 ? 'left' : 'right'),
    );
    moved.x = x === undefined ? moved.x + dx : x + corner.x;
    const columns = covered(moved.x - corner.x, moved.width, map.tileWidth);
    const y = sweep([moved.y - corner.y, moved.height, map.tileHeight], dy, columns, (column, row) =>
      stops(column, row, dy < 0 ? 'up' : 'down'),
    );
    moved.y = y === undefined ? moved.y + dy : y + corner.y;
    return {
      left: x !== undefined && dx < 0,
      right: x !== undefined && dx > 0,
      up: y !== undefined && dy < 0,
      down: y !== undefined && dy > 0,
    };
  },
});

// A game may keep these functions in its RAM.
shareMembers(box);
nameValues({ box });
