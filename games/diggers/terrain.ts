import { type Bitmap, render } from 'rcade';
import { FIELD_BOTTOM, FIELD_TOP, type Point, screen } from './layout.js';
import { COLOR } from './palette.js';

/** Each character of a map stands for a square of this many pixels. */
const CELL = 4;
const STEEL = [COLOR.steel, COLOR.steelLight, COLOR.steelDark];

/** The terrain is its own collision map: whatever can be seen can be stood on. */
export function isSolid(terrain: Bitmap, x: number, y: number): boolean {
  return render.pixelAt(terrain, x, y) !== COLOR.clear;
}

/** Erases a rectangle, unless there is steel in it. Says whether it did. */
export function cut(terrain: Bitmap, x: number, y: number, width: number, height: number): boolean {
  const { pixels } = render.copy(terrain, { x, y, width, height });
  if (pixels.some((color) => STEEL.includes(color))) return false;
  render.rect(terrain, x, y, width, height, { color: COLOR.clear });
  return true;
}

/** Where a walker stands in the cell that holds this character. */
export function locate(map: readonly string[], character: string): Point {
  const row = map.findIndex((line) => line.includes(character));
  return { x: map[row]!.indexOf(character) * CELL + CELL / 2, y: FIELD_TOP + row * CELL + CELL - 1 };
}

/** In a map, `#` is earth, `<` and `>` are its slopes, and `=` is steel. */
export function makeTerrain(map: readonly string[]): Bitmap {
  const terrain = render.makeBitmap(screen.width, FIELD_BOTTOM);
  for (let x = 0; x < terrain.width; x++) {
    let depth = 0;
    for (let y = FIELD_TOP; y < terrain.height; y++) {
      const cell = map[Math.floor((y - FIELD_TOP) / CELL)]?.[Math.floor(x / CELL)];
      const [across, down] = [x % CELL, y % CELL];
      const earth = cell === '#' || (cell === '<' && across + down >= CELL - 1) || (cell === '>' && across <= down);
      depth = earth || cell === '=' ? depth + 1 : 0;
      if (depth > 0) render.pixel(terrain, x, y, { color: earth ? earthColor(x, y, depth) : steelColor(across, down) });
    }
  }
  return terrain;
}

function earthColor(x: number, y: number, depth: number): number {
  const speck = speckle(x, y);
  if (depth === 1) return COLOR.grass;
  if (depth === 2 || (depth === 3 && speck < 40)) return COLOR.moss;
  if (speck < 2) return COLOR.pebble;
  const stratum = (y + Math.abs((Math.floor(x / 5) % 6) - 3)) % 7;
  return stratum < 2 || speck > 92 ? COLOR.soilDark : COLOR.soil;
}

function steelColor(across: number, down: number): number {
  if (across === CELL - 1 || down === CELL - 1) return COLOR.steelDark;
  return across === 0 || down === 0 ? COLOR.steelLight : COLOR.steel;
}

/** From 0 to 99. It is a hash and not `ram.rng`, so that a level looks the same at every try, and `draw` can use it. */
export function speckle(x: number, y: number): number {
  const mixed = Math.imul(x, 374761393) + Math.imul(y, 668265263);
  return (Math.imul(mixed ^ (mixed >>> 13), 1274126177) >>> 8) % 100;
}
