import type { Box } from '../../helpers/box.js';
import { TILE_NUMBER, type Tilemap } from '../../helpers/tilemap.js';
import type { Sprite } from '../sprites/sprite.js';
import type { MapDetails, TileDetails } from './tiled-map.js';

export type Tileset = readonly (string | Sprite | null | undefined)[];

/** `flips` is the top three bits of the cell. */
type VisitTile = (sprite: string | Sprite, x: number, y: number, flips: number) => void;

const DIAGONAL_FLIP = 1;

/**
 * Visits each tile that may show in `view`, with its top left corner. `view` and the corners are in pixels from the
 * map's top left corner. A tile from Tiled is aligned with the bottom of its cell, and any other with the top.
 */
export function forEachTile(
  { width, height, tileWidth, tileHeight, tiles }: Tilemap,
  tileset: Tileset,
  view: Readonly<Box>,
  visit: VisitTile,
  order: MapDetails['renderOrder'] = 'right-down',
): void {
  const margin = Math.max(0, reachOf(tileset) - Math.min(tileWidth, tileHeight));
  const cellsOver = (start: number, length: number, size: number, count: number, isReversed: boolean): number[] => {
    const cells: number[] = [];
    const end = Math.min(count, (start + length + margin) / size);
    for (let cell = Math.max(0, Math.floor((start - margin) / size)); cell < end; cell++) cells.push(cell);
    return isReversed ? cells.reverse() : cells;
  };
  const columns = cellsOver(view.x, view.width, tileWidth, width, order.startsWith('left'));
  for (const row of cellsOver(view.y, view.height, tileHeight, height, order.endsWith('up'))) {
    for (const column of columns) {
      const cell = tiles[row * width + column]!;
      const tile = cell !== 0 && tileset[(cell & TILE_NUMBER) - 1];
      if (!tile) continue;
      const flips = cell >>> 29;
      const { inCell } = tile as Partial<TileDetails>;
      const down = inCell ? inCell.y + tileHeight - (flips & DIAGONAL_FLIP ? inCell.width : inCell.height) : 0;
      visit(inCell?.sprite ?? tile, column * tileWidth + (inCell?.x ?? 0), row * tileHeight + down, flips);
    }
  }
}

const reaches = new WeakMap<Tileset, number>();

/** How far any tile reaches from the corner of its cell, in pixels. */
function reachOf(tileset: Tileset): number {
  let reach = reaches.get(tileset) ?? 0;
  if (reaches.has(tileset)) return reach;
  for (const tile of tileset) {
    const { x = 0, y = 0, width = 0, height = 0 } = (tile as Partial<TileDetails> | null)?.inCell ?? {};
    reach = Math.max(reach, Math.max(Math.abs(x), Math.abs(y)) + Math.max(width, height));
  }
  reaches.set(tileset, reach);
  return reach;
}
