import type { Box } from '../../../helpers/box.js';
import type { TileGrid } from '../../../helpers/tilemap.js';
import type { TiledPoint } from '../../../render/maps/tiled-map.js';
import type { MapData } from './schema.js';

/** Where a map's cells and objects are in its picture. */
export interface Projection {
  /** An orthogonal map has none. */
  readonly grid?: TileGrid;
  /** Where the editor shows the top left corner of the picture, in pixels. */
  readonly origin: TiledPoint;
  /** For an isometric map, whose objects are stored along its slanted axes: where the editor shows such a point. */
  readonly project?: (point: TiledPoint) => TiledPoint;
}

/** `bounds` is the area of the map that is used, in tiles. */
export function projectionOf(map: MapData, bounds: Box): Projection {
  if (map.orientation === 'orthogonal')
    return { origin: { x: bounds.x * map.tilewidth, y: bounds.y * map.tileheight } };
  return map.orientation === 'isometric' ? isometric(map, bounds) : staggered(map, bounds);
}

function isometric({ tilewidth, tileheight, height }: MapData, bounds: Box): Projection {
  const [x, y] = [tilewidth / 2, tileheight / 2];
  const topOf = (column: number, row: number) => ({ x: (column - row + height) * x, y: (column + row) * y });
  const first = { x: (bounds.height - 1) * x, y: 0 };
  return {
    grid: { orientation: 'isometric', first, across: { x, y }, down: { x: -x, y }, stagger: { x: 0, y: 0 } },
    origin: { x: topOf(bounds.x, bounds.y + bounds.height).x, y: topOf(bounds.x, bounds.y).y },
    // Both axes are measured in the height of a tile.
    project: (point) => topOf(point.x / tileheight, point.y / tileheight),
  };
}

/** A staggered map is a hexagonal one whose straight sides have no length. Every second row or column is shifted. */
function staggered(map: MapData, bounds: Box): Projection {
  const orientation = map.orientation as TileGrid['orientation'];
  const shiftsRows = map.staggeraxis === 'y';
  const side = orientation === 'hexagonal' ? map.hexsidelength : 0;
  const [sideX, sideY] = shiftsRows ? [0, side] : [side, 0];
  const [slopeX, slopeY] = [Math.trunc((map.tilewidth - sideX) / 2), Math.trunc((map.tileheight - sideY) / 2)];
  const across = shiftsRows ? 2 * slopeX : slopeX + sideX;
  const down = shiftsRows ? slopeY + sideY : 2 * slopeY;
  const shift = shiftsRows ? { x: slopeX, y: 0 } : { x: 0, y: slopeY };
  const isFirstShifted = ((shiftsRows ? bounds.y : bounds.x) & 1) === Number(map.staggerindex === 'odd');
  // Tiled may round a cell's height down, and tiles stand on the bottom of that cell.
  const rounding = 2 * slopeY + sideY - map.tileheight;
  return {
    grid: {
      orientation,
      first: isFirstShifted ? { x: shift.x, y: shift.y + rounding } : { x: 0, y: rounding },
      across: { x: across, y: 0 },
      down: { x: 0, y: down },
      stagger: isFirstShifted ? { x: -shift.x, y: -shift.y } : shift,
    },
    origin: { x: bounds.x * across, y: bounds.y * down },
  };
}
