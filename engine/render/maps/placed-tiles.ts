import type { Box } from '../../helpers/box.js';
import { TILE_NUMBER } from '../../helpers/tilemap.js';
import type { Bitmap } from '../raster/bitmap.js';
import type { TiledLayer, TiledMap, TiledPoint } from './tiled-map.js';

type Visit = (
  tile: Bitmap,
  x: number,
  y: number,
  flips: number,
  effects: { scale?: TiledPoint; opacity: number },
) => void;

/** Visits each of a layer's `placed` tiles that shows in `view` and whose cell `isKept`, from back to front. */
export function forEachPlacedTile(
  { layers, tileset }: TiledMap,
  { name, placed }: TiledLayer,
  view: Readonly<Box>,
  isKept: (cell: number) => boolean,
  visit: Visit,
): void {
  const { width, tileWidth, tileHeight } = layers[name]!;
  const { tiles, cells, x, y, opacities, scale } = placed!;
  // Both edges of a scaled tile are rounded, so that it meets its neighbours.
  const edge = (position: number): number => Math.round(position * scale);
  for (let at = 0; at < tiles.length; at++) {
    const cell = cells[at]!;
    const tile = tileset[(tiles[at]! & TILE_NUMBER) - 1]!;
    const across = (cell % width) * tileWidth + x[at]!;
    const down = Math.floor(cell / width) * tileHeight + y[at]!;
    const [left, top, right, bottom] = [edge(across), edge(down), edge(across + tile.width), edge(down + tile.height)];
    const isInView = right > view.x && left < view.x + view.width && bottom > view.y && top < view.y + view.height;
    if (!isInView || !isKept(cell)) continue;
    const stretch = scale === 1 ? undefined : { x: (right - left) / tile.width, y: (bottom - top) / tile.height };
    visit(tile, left, top, tiles[at]! >>> 29, { scale: stretch, opacity: opacities[at]! });
  }
}
