import { quote, UserError } from '../../common/errors.js';
import { isKnownConstant, nameValues, shareMembers } from '../state/marks.js';
import { readArt } from './art.js';

/** A grid of tile numbers. 0 is empty, and n is the nth sprite of a tileset. */
export interface Tilemap {
  /** The size of the map, in tiles. */
  readonly width: number;
  readonly height: number;
  /** The size of one tile, in pixels. */
  readonly tileWidth: number;
  readonly tileHeight: number;
  /** The tiles, row by row. As in Tiled, the top three bits flip a tile horizontally, vertically and diagonally. */
  readonly tiles: Uint32Array;
  /** How far an imported layer is shifted, in whole pixels. Like `cellGrid`, it is inherited, so the hash leaves it out. */
  readonly layerOffset?: Vector;
  /** How the cells lie, if the map is not orthogonal. */
  readonly cellGrid?: TileGrid;
}

export type Vector = { readonly x: number; readonly y: number };

/** The first cell's top left corner is at `first`. Each column adds `across` to that, and each row adds `down`. */
export interface TileGrid {
  readonly orientation: 'isometric' | 'staggered' | 'hexagonal';
  readonly first: Vector;
  readonly across: Vector;
  readonly down: Vector;
  /** Its x is added in odd rows, and its y in odd columns. */
  readonly stagger: Vector;
}

/** The bits of a tile that hold its number, without those that flip it. */
export const TILE_NUMBER = 0x0fffffff;

export const FLIP_X = 0x80000000;
export const FLIP_Y = 0x40000000;
export const FLIP_DIAGONAL = 0x20000000;

export interface TilemapOptions {
  /** Maps characters to tile numbers. Space and `.` are 0. */
  readonly lookup: Readonly<Record<string, number>>;
  /** Default: 8. */
  readonly tileWidth?: number;
  /** Default: `tileWidth`. */
  readonly tileHeight?: number;
}

function indexOf({ width, height }: Tilemap, column: number, row: number): number {
  return column >= 0 && row >= 0 && column < width && row < height ? Math.floor(row) * width + Math.floor(column) : -1;
}

/** The top left corner of the rectangle around a cell, in pixels. */
export function positionOf(
  { tileWidth, tileHeight, layerOffset, cellGrid }: Tilemap,
  column: number,
  row: number,
): Vector {
  const { x, y } = layerOffset ?? { x: 0, y: 0 };
  if (!cellGrid) return { x: x + column * tileWidth, y: y + row * tileHeight };
  const { first, across, down, stagger } = cellGrid;
  return {
    x: x + first.x + column * across.x + row * down.x + (row & 1) * stagger.x,
    y: y + first.y + column * across.y + row * down.y + (column & 1) * stagger.y,
  };
}

export const tilemap = Object.freeze({
  /** Makes a map from text art, or from a list of rows. */
  make(art: string | readonly string[], { lookup, tileWidth = 8, tileHeight = tileWidth }: TilemapOptions): Tilemap {
    if (![tileWidth, tileHeight].every((side) => Number.isInteger(side) && side > 0)) {
      throw new UserError(`a tile's size is in whole pixels, not ${quote(tileWidth)} by ${quote(tileHeight)}.`);
    }
    const rows = readArt(art, { ' ': 0, '.': 0, ...lookup }, (letter, y) => {
      throw new UserError(`row ${y} of the map has ${quote(letter)}, which is not in its lookup.`);
    });
    const width = Math.max(0, ...rows.map((row) => row.length));
    const tiles = new Uint32Array(width * rows.length);
    for (const [y, row] of rows.entries()) tiles.set(row, y * width);
    return { width, height: rows.length, tileWidth, tileHeight, tiles };
  },

  /** Makes a copy that the game can keep in the RAM and change. */
  copy(map: Tilemap): Tilemap {
    const copy = { ...map, tiles: map.tiles.slice() };
    return map.layerOffset ? Object.assign(Object.create(Object.getPrototypeOf(map)), copy) : copy;
  },

  position: positionOf,

  /** The tile's number without its flip bits, or 0 outside the map. */
  get(map: Tilemap, column: number, row: number): number {
    return (map.tiles[indexOf(map, column, row)] ?? 0) & TILE_NUMBER;
  },

  /** Changes one tile. Outside the map it does nothing. */
  set(map: Tilemap, column: number, row: number, tile: number): void {
    if (isKnownConstant(map.tiles)) {
      throw new UserError(
        "this map is one of the ROM's constants. Keep a tilemap.copy of it in ram.objects, and change that.",
      );
    }
    const index = indexOf(map, column, row);
    if (index >= 0) map.tiles[index] = tile;
  },
});

// A game may keep these functions in its RAM.
shareMembers(tilemap);
nameValues({ tilemap });
