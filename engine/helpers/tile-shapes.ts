import type { Size } from './size.js';
import { positionOf, type Tilemap, type Vector } from './tilemap.js';

/** A cell of a map. It has the three flips only if its tile is flipped. The diagonal one applies first. */
export interface Cell {
  column: number;
  row: number;
  tile: number;
  flipX?: boolean;
  flipY?: boolean;
  flipDiagonal?: boolean;
}

/** A box in a tile. The `points` of a polygon are relative to its x and y. */
export interface TileShape extends Vector, Size {
  readonly points: readonly Vector[];
}

/** The parts of an imported tile that place its shapes. */
export interface ShapedTile<Shape> extends Size {
  readonly shapes: readonly Shape[];
  readonly inCell: Vector & Size;
}

/** Copies of a tile's shapes, where they are drawn when the tile is in this cell. */
export function placedShapes<Shape extends TileShape>(tile: ShapedTile<Shape>, cell: Cell, map: Tilemap): Shape[] {
  const { inCell } = tile;
  const [width, height] = cell.flipDiagonal ? [inCell.height, inCell.width] : [inCell.width, inCell.height];
  const corner = positionOf(map, cell.column, cell.row);
  const [left, top] = [corner.x + inCell.x, corner.y + inCell.y + map.tileHeight - height];
  const place = (x: number, y: number): Vector => {
    const scaled = [(x * inCell.width) / tile.width, (y * inCell.height) / tile.height] as [number, number];
    const [across, down] = cell.flipDiagonal ? [scaled[1], scaled[0]] : scaled;
    return { x: left + (cell.flipX ? width - across : across), y: top + (cell.flipY ? height - down : down) };
  };
  return tile.shapes.map((shape) => {
    const [a, b] = [place(shape.x, shape.y), place(shape.x + shape.width, shape.y + shape.height)];
    const [x, y] = [Math.min(a.x, b.x), Math.min(a.y, b.y)];
    const points = shape.points
      .map((it) => place(shape.x + it.x, shape.y + it.y))
      .map((it) => ({ x: it.x - x, y: it.y - y }));
    const placed = { x, y, width: Math.abs(a.x - b.x), height: Math.abs(a.y - b.y), points };
    return Object.assign(Object.create(Object.getPrototypeOf(shape)), shape, placed);
  });
}
