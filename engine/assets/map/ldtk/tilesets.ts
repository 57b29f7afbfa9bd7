import { quote, UserError } from '../../../../common/errors.js';
import { TILE_NUMBER } from '../../../helpers/tilemap.js';
import type { TileDetails, TiledProperties, TiledTile, TiledTileset } from '../../../render/maps/tiled-map.js';
import { type Bitmap, createBitmap } from '../../../render/raster/bitmap.js';
import type { ImportJob } from '../../common/import-job.js';
import { inherit, unhashed } from '../../common/unhashed.js';
import { type Images, MAX_TILE_NUMBER, type MapImage } from '../images.js';
import type { Rect, TilesetData } from './schema.js';

/**
 * The one list of tiles that a project's levels share. It starts with every tile of the tilesets that layers use, in
 * LDtk's order. After those come the other rectangles that entities and fields show, and the squares of IntGrids.
 */
export class Tilesets {
  readonly tiles: TiledTile[] = [];
  readonly summaries: TiledTileset[] = [];
  readonly #numbers = new Map<string, number>();
  readonly #opened = new Map<TilesetData, MapImage>();
  readonly #plainDetails = new Map<string, TileDetails>();
  readonly #path: string;
  readonly #job: ImportJob;
  readonly #images: Images;
  readonly #tilesets: readonly TilesetData[];

  constructor(path: string, job: ImportJob, images: Images, tilesets: TilesetData[], inLayers: ReadonlySet<unknown>) {
    this.#path = path;
    this.#job = job;
    this.#images = images;
    this.#tilesets = tilesets;
    for (const tileset of tilesets) if (inLayers.has(tileset.uid) && tileset.relPath) this.#addAll(tileset);
  }

  /** The tile of a number that this has given out. Flip bits are ignored. */
  find(tile: number): TiledTile {
    return this.tiles[(tile & TILE_NUMBER) - 1]!;
  }

  /** The number of the tile whose corner is at this point of a tileset, or 0 if that has no image. */
  numberAt(tilesetUid: number, x: number, y: number): number {
    const size = this.#tilesetOf(tilesetUid)?.tileGridSize ?? 1;
    return this.numberOf({ tilesetUid, x, y, w: size, h: size });
  }

  /** The number of the tile that shows this rectangle, or 0 if its tileset has no image. */
  numberOf(rect: Rect): number {
    const known = this.#numbers.get(keyOf(rect));
    if (known) return known;
    const tileset = this.#tilesetOf(rect.tilesetUid);
    if (tileset?.relPath) return this.#add(tileset, rect, {});
    const cause = tileset?.embedAtlas ? 'is built into LDtk' : 'has no image';
    this.#job.warn(
      this.#path,
      `tileset ${quote(tileset?.identifier ?? rect.tilesetUid)} ${cause}, so its tiles were left out.`,
    );
    return 0;
  }

  /** The number of a tile that is a square of one colour, for a value of an IntGrid. */
  squareOf(size: number, color: string, type: string): number {
    const key = `${size} ${color} ${type}`;
    if (!this.#numbers.has(key)) {
      const dot = { ...createBitmap(1, 1, 1), palette: Object.freeze(['#000000', color, color]) };
      const square = this.#images.resample(dot, { width: size, height: size }, () => ({ x: 0, y: 0 }));
      this.#numbers.set(key, this.tiles.push(this.#tileOf(square, type, {})));
    }
    return this.#numbers.get(key)!;
  }

  /** A bitmap as a tile. Those of one size that have no type or properties share their prototype. */
  #tileOf(bitmap: Bitmap, type: string, properties: TiledProperties): TiledTile {
    const { width, height } = bitmap;
    const details = unhashed({ type, properties, shapes: [], inCell: { x: 0, y: 0, width, height } });
    if (type || Object.keys(properties).length > 0) return inherit(details, bitmap);
    const size = `${width} ${height}`;
    if (!this.#plainDetails.has(size)) this.#plainDetails.set(size, details);
    return inherit(this.#plainDetails.get(size)!, bitmap);
  }

  #addAll(tileset: TilesetData): void {
    const { uid, identifier, tileGridSize: size, spacing, padding, enumTags, customData } = tileset;
    this.summaries.push({ name: identifier, type: '', properties: {}, firstTile: this.tiles.length + 1 });
    const { width, height } = this.#open(tileset);
    if (width !== (tileset.pxWid ?? width)) {
      const advice = 'Open the project in LDtk and save it again.';
      this.#job.warn(this.#path, `tileset ${quote(identifier)}: its image has changed width. ${advice}`);
    }
    const properties: Record<number, TiledProperties> = {};
    for (const { enumValueId, tileIds } of enumTags) {
      for (const id of tileIds) properties[id] = { ...properties[id], [enumValueId]: true };
    }
    for (const { tileId, data } of customData) properties[tileId] = { ...properties[tileId], data };
    // LDtk counts a tile that the image's edge cuts off.
    let id = 0;
    for (let y = padding; y < height - padding; y += size + spacing) {
      for (let x = padding; x < width - padding; x += size + spacing) {
        this.#add(tileset, { tilesetUid: uid, x, y, w: size, h: size }, properties[id++] ?? {});
      }
    }
  }

  #add(tileset: TilesetData, rect: Rect, properties: TiledProperties): number {
    if (this.tiles.length === MAX_TILE_NUMBER) {
      throw new UserError(`${this.#path}: it has more than ${MAX_TILE_NUMBER} tiles, which is the limit.`);
    }
    const bitmap = this.#open(tileset).cut({ x: rect.x, y: rect.y, width: rect.w, height: rect.h });
    this.#numbers.set(keyOf(rect), this.tiles.push(this.#tileOf(bitmap, '', properties)));
    return this.tiles.length;
  }

  #tilesetOf(uid: number): TilesetData | undefined {
    return this.#tilesets.find((tileset) => tileset.uid === uid);
  }

  #open(tileset: TilesetData): MapImage {
    if (!this.#opened.has(tileset)) this.#opened.set(tileset, this.#images.read(this.#path, tileset.relPath!));
    return this.#opened.get(tileset)!;
  }
}

function keyOf({ tilesetUid, x, y, w, h }: Rect): string {
  return `${tilesetUid} ${x} ${y} ${w} ${h}`;
}
