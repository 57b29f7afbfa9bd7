import { quote, UserError } from '../../common/errors.js';
import { isKnownConstant } from '../snapshot/constants.js';
import { rowsOfArt } from './art.js';

/** A grid of tile numbers. 0 is empty, and n is the nth sprite of a tileset. */
export interface Tilemap {
  /** In tiles. */
  readonly width: number;
  readonly height: number;
  /** In pixels. */
  readonly tileWidth: number;
  readonly tileHeight: number;
  /** Row by row. As in Tiled, the top three bits flip a tile: across, down, and over its diagonal. */
  readonly tiles: Uint32Array;
}

export const TILE_NUMBER = 0x0fffffff;

export interface TilemapOptions {
  /** Character to tile number. Space and `.` are 0. */
  readonly lookup: Readonly<Record<string, number>>;
  /** Default: 8. */
  readonly tileWidth?: number;
  /** Default: the width. */
  readonly tileHeight?: number;
}

function indexOf({ width, height }: Tilemap, column: number, row: number): number {
  return column >= 0 && row >= 0 && column < width && row < height ? Math.floor(row) * width + Math.floor(column) : -1;
}

export const tilemap = Object.freeze({
  /** A map from text art, or from a list of rows. */
  make(art: string | readonly string[], { lookup, tileWidth = 8, tileHeight = tileWidth }: TilemapOptions): Tilemap {
    if (![tileWidth, tileHeight].every((side) => Number.isInteger(side) && side > 0)) {
      throw new UserError(`a tile's size is in whole pixels, not ${quote(tileWidth)} by ${quote(tileHeight)}.`);
    }
    const numbers = new Map(Object.entries({ ' ': 0, '.': 0, ...lookup }));
    const rows = rowsOfArt(art);
    const width = Math.max(0, ...rows.map((row) => row.length));
    const tiles = new Uint32Array(width * rows.length);
    rows.forEach((row, y) => {
      row.forEach((character, x) => {
        const tile = numbers.get(character);
        if (tile === undefined)
          throw new UserError(`row ${y} of the map has ${quote(character)}, which is not in its lookup.`);
        tiles[y * width + x] = tile;
      });
    });
    return { width, height: rows.length, tileWidth, tileHeight, tiles };
  },

  /** A map that the game can keep in the RAM, and change. */
  copy(map: Tilemap): Tilemap {
    return { ...map, tiles: map.tiles.slice() };
  },

  /** The tile's number without its flips, and 0 outside the map. */
  get(map: Tilemap, column: number, row: number): number {
    return (map.tiles[indexOf(map, column, row)] ?? 0) & TILE_NUMBER;
  },

  /** Does nothing outside the map. */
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
