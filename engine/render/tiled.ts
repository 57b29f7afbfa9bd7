import type { Box } from '../helpers/box.js';
import type { Tilemap } from '../helpers/tilemap.js';
import type { Bitmap } from './bitmap.js';

export type TiledProperties = Readonly<Record<string, string | number | boolean>>;

/** Something placed on an object layer. Its box is in pixels, from its top left corner. */
export interface TiledObject extends Readonly<Box> {
  readonly name: string;
  /** What Tiled calls its class. */
  readonly type: string;
  readonly layer: string;
  /** Its tile number, or 0 if it is only a shape. */
  readonly tile: number;
  readonly properties: TiledProperties;
}

/** What importing a `.tmj` file gives. */
export interface TiledMap extends Omit<Tilemap, 'tiles'> {
  /** The tile layers by name, from the bottom one up. */
  readonly layers: Readonly<Record<string, Tilemap>>;
  readonly objects: readonly TiledObject[];
  /** The tiles of all of its tilesets, ready for `scene.tilemap`. */
  readonly tileset: readonly (Bitmap | null)[];
  readonly properties: TiledProperties;
}
