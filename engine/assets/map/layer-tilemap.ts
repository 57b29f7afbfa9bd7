import type { TileGrid, Tilemap } from '../../helpers/tilemap.js';
import type { TiledPoint } from '../../render/maps/tiled-map.js';
import { inherit, unhashed } from '../common/unhashed.js';

export const MAX_CELLS = 4096 * 4096;
export const MAX_CELLS_IN_ALL_LAYERS = 4 * MAX_CELLS;

/** A layer's tilemap, which knows where its cells are drawn. */
export function layerTilemap(tilemap: Tilemap, { x, y }: TiledPoint, grid?: TileGrid): Tilemap {
  if (!x && !y && !grid) return tilemap;
  return inherit(
    unhashed({ layerOffset: { x: Math.round(x), y: Math.round(y) }, ...(grid && { cellGrid: grid }) }),
    tilemap,
  );
}
