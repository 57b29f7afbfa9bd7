import { quote, UserError } from '../../common/errors.js';
import { isKnownConstant, shareMembers } from '../state/marks.js';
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
}

/** The bits of a tile that hold its number, without those that flip it. */
export const TILE_NUMBER = 0x0fffffff;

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
    return { ...map, tiles: map.tiles.slice() };
  },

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
