import type { Box } from '../../helpers/box.js';
import { positionOf, TILE_NUMBER, type TileGrid, type Tilemap } from '../../helpers/tilemap.js';
import type { Sprite } from '../sprites/sprite.js';
import type { MapDetails, TileDetails } from './tiled-map.js';

export type Tileset = readonly (string | Sprite | null | undefined)[];

/** `flips` is an index in TILE_FLIPS. */
type VisitTile = (sprite: string | Sprite, x: number, y: number, flips: number) => void;

type VisitCell = (column: number, row: number, x: number, y: number) => void;

const DIAGONAL_FLIP = 1;

/**
 * Visits each tile that may show in `view`, with the point at which to draw it. `view` and the points are in pixels
 * from the map's top left corner. A tile from Tiled is aligned with the bottom of its cell, and any other with the top.
 */
export function forEachTile(
  map: Tilemap,
  tileset: Tileset,
  view: Readonly<Box>,
  visit: VisitTile,
  order: MapDetails['renderOrder'] = 'right-down',
): void {
  const { width, tileWidth, tileHeight, tiles, cellGrid: grid } = map;
  const atTop: TileDetails['inCell'] = { x: 0, y: 0, width: tileHeight, height: tileHeight };
  const visitCell: VisitCell = (column, row, left, top) => {
    const cell = tiles[row * width + column]!;
    const tile = cell !== 0 && tileset[(cell & TILE_NUMBER) - 1];
    if (!tile) return;
    const { inCell = atTop } = tile as Partial<TileDetails>;
    const sprite = inCell.sprite ?? tile;
    const x = left + inCell.x;
    const bottom = top + inCell.y + tileHeight;
    const flips = cell >>> 29;
    // On a hexagonal map, the diagonal bit turns a tile by 60° about its centre, and the next bit by 120°.
    const sixths = grid?.orientation === 'hexagonal' ? (flips & DIAGONAL_FLIP) + ((cell >>> 27) & 2) : 0;
    if (sixths) visit(sprite, x + inCell.width / 2, bottom - inCell.height / 2, 4 + 4 * sixths + (flips >> 1));
    else visit(sprite, x, bottom - (flips & DIAGONAL_FLIP ? inCell.width : inCell.height), flips);
  };
  const margin = grid
    ? reachOf(tileset) + tileWidth + tileHeight
    : Math.max(0, reachOf(tileset) - Math.min(tileWidth, tileHeight));
  const area = {
    x: view.x - margin,
    y: view.y - margin,
    width: view.width + 2 * margin,
    height: view.height + 2 * margin,
  };
  if (grid) forEachSlantedCell(map, grid, area, visitCell);
  else forEachSquareCell(map, area, order, visitCell);
}

function forEachSquareCell(map: Tilemap, area: Box, order: MapDetails['renderOrder'], visit: VisitCell): void {
  const { width, height, tileWidth, tileHeight } = map;
  const { x, y } = positionOf(map, 0, 0);
  const columns = between((area.x - x) / tileWidth, (area.x + area.width - x) / tileWidth, width);
  const rows = between((area.y - y) / tileHeight, (area.y + area.height - y) / tileHeight, height);
  if (order.startsWith('left')) columns.reverse();
  if (order.endsWith('up')) rows.reverse();
  for (const row of rows)
    for (const column of columns) visit(column, row, x + column * tileWidth, y + row * tileHeight);
}

/** Visits the cells whose corners are in `area`, from the top of the picture down, as Tiled draws them. */
function forEachSlantedCell(map: Tilemap, { across, down }: TileGrid, area: Box, visit: VisitCell): void {
  const first = positionOf(map, 0, 0);
  const [left, top, right, bottom] = [area.x, area.y, area.x + area.width, area.y + area.height];
  const corners = [left, right].flatMap((x) => [top, bottom].map((y) => ({ x: x - first.x, y: y - first.y })));
  const cellArea = across.x * down.y - across.y * down.x;
  const over = (places: number[], count: number): number[] => between(Math.min(...places), Math.max(...places), count);
  const columns = over(
    corners.map(({ x, y }) => (x * down.y - y * down.x) / cellArea),
    map.width,
  );
  const rows = over(
    corners.map(({ x, y }) => (y * across.x - x * across.y) / cellArea),
    map.height,
  );
  const cells = rows
    .flatMap((row) => columns.map((column) => ({ column, row, ...positionOf(map, column, row) })))
    .filter(({ x, y }) => x >= left && x < right && y >= top && y < bottom)
    .sort((a, b) => a.y - b.y || a.x - b.x);
  for (const { column, row, x, y } of cells) visit(column, row, Math.round(x), Math.round(y));
}

/** The indices of the cells from one place to another, out of `count` in all. */
function between(start: number, end: number, count: number): number[] {
  const cells: number[] = [];
  for (let cell = Math.max(0, Math.floor(start)); cell < Math.min(count, end); cell++) cells.push(cell);
  return cells;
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
