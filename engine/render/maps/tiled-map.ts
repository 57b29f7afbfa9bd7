// What importing a map gives. Games keep these values in the RAM, so the fields of the `...Details`
// interfaces are inherited from a prototype, where the hash does not count them.
import type { Box } from '../../helpers/box.js';
import type { Size } from '../../helpers/size.js';
import type { TileGrid, Tilemap } from '../../helpers/tilemap.js';
import type { Bitmap } from '../raster/bitmap.js';
import type { Sprite } from '../sprites/sprite.js';

/** A property of a custom class holds an object, and a list holds an array. Cast those to their types. */
export type TiledProperties = Readonly<Record<string, string | number | boolean>>;

export interface TiledPoint {
  readonly x: number;
  readonly y: number;
}

export interface TiledMap extends Omit<Tilemap, 'tiles' | 'layerOffset' | 'cellGrid'>, MapDetails {
  /** The tile layers, by name. */
  readonly layers: Readonly<Record<string, Tilemap>>;
  readonly objects: readonly TiledObject[];
  /** The tiles of all of its tilesets. Tile n is `tileset[n - 1]`. */
  readonly tileset: readonly (TiledTile | null)[];
  readonly properties: TiledProperties;
}

export interface MapDetails {
  /** What Tiled calls its class. */
  readonly type: string;
  readonly orientation: 'orthogonal' | TileGrid['orientation'];
  /** The layers of every kind, from the bottom one up. A group comes before its members. */
  readonly allLayers: readonly TiledLayer[];
  readonly tilesets: readonly TiledTileset[];
  /** As `#rrggbb`. */
  readonly backgroundColor: string | null;
  /** Where the editor shows the map's top left corner, in pixels. It is 0, 0 unless the map is infinite. */
  readonly origin: TiledPoint;
  readonly parallaxOrigin: TiledPoint;
  readonly renderOrder: 'right-down' | 'right-up' | 'left-down' | 'left-up';
}

/** A layer's `visible`, `opacity`, `offset` and `parallax` include those of its groups. */
export interface TiledLayer {
  readonly kind: 'tiles' | 'image' | 'objects' | 'group';
  readonly name: string;
  readonly type: string;
  readonly properties: TiledProperties;
  /** The names of the groups that it is in, from the outermost one. */
  readonly groups: readonly string[];
  readonly visible: boolean;
  readonly opacity: number;
  readonly offset: TiledPoint;
  readonly parallax: TiledPoint;
  /** What its tile numbers stand for, if not the map's tiles: those in its tint, or an IntGrid's coloured squares. */
  readonly tileset?: TiledMap['tileset'];
  /** What is drawn for an LDtk layer whose tiles do not simply fill its cells. */
  readonly placed?: PlacedTiles;
  /** The picture of an image layer, or those of an object layer's visible tile objects, from back to front. */
  readonly pictures: readonly TiledPicture[];
}

/** Tiles that may be stacked, translucent or off the grid. Each has an entry in every list, from back to front. */
export interface PlacedTiles {
  /** Numbers in the map's tileset, with their flip bits. */
  readonly tiles: Uint32Array;
  /** The index of the cell that the tile belongs to, and how many pixels it is from that cell's top left corner. */
  readonly cells: Uint32Array;
  readonly x: readonly number[];
  readonly y: readonly number[];
  readonly opacities: readonly number[];
  /** The factor by which the whole layer is scaled. */
  readonly scale: number;
}

/** A sprite, with its position in its layer and the style in which to draw it. */
export interface TiledPicture extends TiledPoint {
  readonly sprite: Sprite;
  /** The distance at which it repeats, across and down. */
  readonly repeatX?: number;
  readonly repeatY?: number;
  readonly flipX?: boolean;
  readonly flipY?: boolean;
  readonly scale?: TiledPoint;
  readonly angle?: number;
  readonly opacity?: number;
}

export interface TiledTileset {
  readonly name: string;
  readonly type: string;
  readonly properties: TiledProperties;
  /** The number that the map gives to its first tile. */
  readonly firstTile: number;
}

export interface TiledTile extends Bitmap, TileDetails {}

export interface TileDetails {
  readonly type: string;
  readonly properties: TiledProperties;
  /** What was drawn in Tiled's collision editor, from the tile's top left corner. */
  readonly shapes: readonly TiledObject[];
  /**
   * How a tile layer draws it: at this size, and this far from the bottom left corner of its cell.
   * `sprite` takes its place if it is animated, or scaled to the grid.
   */
  readonly inCell: TiledPoint & Size & { readonly sprite?: Sprite };
}

/** Something placed on an object layer. Its box is in pixels, and surrounds the object if that is rotated. */
export interface TiledObject extends Readonly<Box>, ObjectDetails {
  readonly name: string;
  /** What Tiled calls its class. */
  readonly type: string;
  readonly layer: string;
  /** Its tile number, or 0 if it is only a shape. */
  readonly tile: number;
  readonly properties: TiledProperties;
}

export interface ObjectDetails {
  readonly id: number;
  readonly shape: 'rectangle' | 'ellipse' | 'capsule' | 'point' | 'polygon' | 'polyline' | 'text' | 'tile';
  /** The corners of a polygon, a polyline, a rotated object or an isometric shape, relative to its x and y. */
  readonly points: readonly TiledPoint[];
  /** In degrees, clockwise. */
  readonly rotation: number;
  readonly flipX: boolean;
  readonly flipY: boolean;
  /** False if the object or its layer is hidden. */
  readonly visible: boolean;
  readonly opacity: number;
  /** A text object's words, and its other settings under Tiled's names. */
  readonly text?: string;
  readonly textStyle?: TiledProperties;
}
