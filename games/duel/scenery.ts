import { type Animation, type Bitmap, box, render, type Tilemap, tilemap } from 'rcade';
import { ARENA_SIZE, ARENAS, TILE_SIZE, WALL } from './arenas.js';
import { COLOR } from './art.js';

interface Theme {
  floor: number;
  check: number;
  wall: number;
  edge: number;
}

/** In the order of `ARENAS`. */
const THEMES: Theme[] = [
  { floor: COLOR.yardFloor, check: COLOR.yardCheck, wall: COLOR.yardWall, edge: COLOR.yardEdge },
  { floor: COLOR.dunesFloor, check: COLOR.dunesCheck, wall: COLOR.dunesWall, edge: COLOR.dunesEdge },
  { floor: COLOR.gardenFloor, check: COLOR.gardenCheck, wall: COLOR.gardenWall, edge: COLOR.gardenEdge },
  { floor: COLOR.depotFloor, check: COLOR.depotCheck, wall: COLOR.depotWall, edge: COLOR.depotEdge },
];

/** Floors and walls never change, so they are painted once and not on every frame. */
export const SCENERY = ARENAS.map(({ map }, index) => ({
  floor: paintFloor(map, THEMES[index]!),
  walls: paintWalls(map, THEMES[index]!),
}));

export const LAVA: Animation = { frames: [0, 1, 2, 3].map(paintLava), framerate: 5 };

function cellsOf(map: Tilemap): { column: number; row: number; tile: number; x: number; y: number }[] {
  const cells = box.tiles({ x: 0, y: 0, ...ARENA_SIZE }, map);
  return cells.map((cell) => ({ ...cell, x: cell.column * TILE_SIZE, y: cell.row * TILE_SIZE }));
}

function paintFloor(map: Tilemap, { floor, check }: Theme): Bitmap {
  const bitmap = render.makeBitmap(ARENA_SIZE.width, ARENA_SIZE.height, floor);
  for (const { column, row, x, y } of cellsOf(map)) {
    if ((column + row) % 2 === 0) render.rect(bitmap, x, y, TILE_SIZE, TILE_SIZE, { color: check });
  }
  for (const { tile, x, y } of cellsOf(map)) {
    if (tile === WALL) render.rect(bitmap, x + 1, y + 1, TILE_SIZE, TILE_SIZE, { color: COLOR.paper });
  }
  return bitmap;
}

function paintWalls(map: Tilemap, { wall, edge }: Theme): Bitmap {
  const bitmap = render.makeBitmap(ARENA_SIZE.width, ARENA_SIZE.height);
  for (const { column, row, tile, x, y } of cellsOf(map)) {
    if (tile !== WALL) continue;
    render.rect(bitmap, x, y, TILE_SIZE, TILE_SIZE, { color: wall });
    if (tilemap.get(map, column, row - 1) !== WALL) render.rect(bitmap, x, y, TILE_SIZE, 1, { color: edge });
    if (tilemap.get(map, column - 1, row) !== WALL) render.rect(bitmap, x, y, 1, TILE_SIZE, { color: edge });
    if ((column + row) % 2 === 0) render.pixel(bitmap, x + 2, y + 2, { color: edge });
  }
  return bitmap;
}

function paintLava(frame: number): Bitmap {
  const bitmap = render.makeBitmap(ARENA_SIZE.width, ARENA_SIZE.height, COLOR.lava);
  for (let y = 0; y < bitmap.height; y += 3) {
    for (let x = (y * 5) % 8; x < bitmap.width + 8; x += 8) {
      render.rect(bitmap, x + frame * 2 - 8, y, 2, 1, { color: y % 2 === 0 ? COLOR.orange : COLOR.darkRed });
    }
  }
  return bitmap;
}
