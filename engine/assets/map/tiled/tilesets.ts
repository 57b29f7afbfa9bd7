import { dirname, resolve } from 'node:path';
import { quote, UserError } from '../../../../common/errors.js';
import type { Size } from '../../../helpers/size.js';
import type { TileDetails, TiledTile, TiledTileset } from '../../../render/maps/tiled-map.js';
import type { Bitmap } from '../../../render/raster/bitmap.js';
import type { Sprite } from '../../../render/sprites/sprite.js';
import type { ImportJob } from '../../common/import-job.js';
import { inherit, unhashed } from '../../common/unhashed.js';
import { type Images, MAX_TILE_NUMBER } from '../images.js';
import { propertiesOf, readDocument } from './document.js';
import { type ObjectTile, objectOf, scaleToFill } from './objects.js';
import { type MapData, type TileData, type TilesetData, tilesetSchema } from './schema.js';
import { bitmapsOf } from './tile-bitmaps.js';

/** The tiles of one map, under the numbers that the map gives them. */
export class Tilesets {
  readonly summaries: TiledTileset[] = [];
  readonly #tiles: TiledTile[] = [];
  readonly #objectTiles: ObjectTile[] = [];
  readonly #firstTiles = new Map<string, number>();
  readonly #mapPath: string;
  readonly #job: ImportJob;
  readonly #images: Images;
  readonly #cell: Size;

  constructor(mapPath: string, job: ImportJob, images: Images, { tilesets, tilewidth, tileheight }: MapData) {
    this.#mapPath = mapPath;
    this.#job = job;
    this.#images = images;
    this.#cell = { width: tilewidth, height: tileheight };
    for (const tileset of tilesets) {
      if (tileset.source) this.#addFile(resolve(dirname(mapPath), tileset.source), tileset.firstgid);
      else this.#add(tileset, mapPath, tileset.firstgid);
    }
  }

  /** Tile n is at index n - 1. */
  list(): (TiledTile | null)[] {
    return Array.from(this.#tiles, (tile) => tile ?? null);
  }

  find(tileNumber: number): ObjectTile | undefined {
    return this.#objectTiles[tileNumber - 1];
  }

  /** The number of the first tile of an external tileset. One that only a template uses is added after the others. */
  firstTileOf(path: string): number {
    if (!this.#firstTiles.has(path)) this.#addFile(path, this.#tiles.length + 1);
    return this.#firstTiles.get(path)!;
  }

  #addFile(path: string, firstTile: number): void {
    this.#firstTiles.set(path, firstTile);
    this.#add(readDocument(path, this.#job, 'tileset', tilesetSchema), path, firstTile);
  }

  #add(tileset: TilesetData, path: string, firstTile: number): void {
    this.summaries.push({ name: tileset.name, type: tileset.class, properties: propertiesOf(tileset), firstTile });
    const warn = (message: string): void => this.#job.warn(path, `tileset ${quote(tileset.name)}: ${message}`);
    const bitmaps = bitmapsOf(tileset, path, this.#images, warn);
    const entries = new Map(tileset.tiles.map((tile) => [tile.id, tile]));
    // The tiles of a sheet that the tileset says nothing about share one prototype.
    let ordinary: TileDetails | undefined;
    for (const [id, bitmap] of bitmaps) {
      if (firstTile + id > MAX_TILE_NUMBER) {
        throw new UserError(`${this.#mapPath}: a tile's number may be ${MAX_TILE_NUMBER} at most.`);
      }
      const entry = entries.get(id);
      const frames = (entry?.animation ?? []).flatMap(({ tileid, duration }) => {
        if (!bitmaps.has(tileid)) warn(`the animation of tile ${id} uses tile ${tileid}, which does not exist.`);
        return bitmaps.has(tileid) ? [{ bitmap: bitmaps.get(tileid)!, duration }] : [];
      });
      const size = tileset.tilerendersize === 'grid' ? this.#cell : bitmap;
      const spriteAt = (size: Size): Sprite => spriteOf(bitmap, frames, (it) => this.#fit(it, size, tileset));
      const sprite = spriteAt(size);
      const inCell = { ...placeInCell(bitmap, size, tileset), ...(sprite !== bitmap && { sprite }) };
      const isOrdinary = !entry && sprite === bitmap;
      const details = (isOrdinary && ordinary) || unhashed({ ...describe(entry, warn), inCell });
      if (isOrdinary) ordinary = details;
      const tile = inherit(details, bitmap);
      const { type, properties, width, height } = tile;
      const unscaled = size === bitmap ? sprite : spriteAt(bitmap);
      this.#tiles[firstTile - 1 + id] = tile;
      this.#objectTiles[firstTile - 1 + id] = { type, properties, width, height, sprite: unscaled, tileset };
    }
    this.#job.share(Array.from(bitmaps.keys(), (id) => this.#tiles[firstTile - 1 + id]!));
  }

  #fit(bitmap: Bitmap, size: Size, tileset: TilesetData): Bitmap {
    if (bitmap.width === size.width && bitmap.height === size.height) return bitmap;
    const scale = scaleToFill(size, bitmap, tileset);
    return this.#images.resample(bitmap, size, (x, y) => ({
      x: (x - size.width / 2) / scale.x + bitmap.width / 2,
      y: (y - size.height / 2) / scale.y + bitmap.height / 2,
    }));
  }
}

type Warn = (message: string) => void;

interface TileFrame {
  readonly bitmap: Bitmap;
  readonly duration: number;
}

function describe(entry: TileData | undefined, warn: Warn): Omit<TileDetails, 'inCell'> {
  if (!entry) return { type: '', properties: {}, shapes: [] };
  const shapes = entry.objectgroup?.objects ?? [];
  if (shapes.some(({ template }) => template))
    warn(`templates in the collision shapes of tile ${entry.id} are not read.`);
  const layer = { name: '', offset: { x: 0, y: 0 }, visible: true };
  const type = entry.type || entry.class;
  return { type, properties: propertiesOf(entry), shapes: shapes.map((shape) => objectOf(shape, layer)) };
}

function placeInCell(bitmap: Bitmap, { width, height }: Size, tileset: TilesetData): TileDetails['inCell'] {
  const scale = scaleToFill({ width, height }, bitmap, tileset);
  return {
    x: Math.round(tileset.tileoffset.x * scale.x),
    y: Math.round(tileset.tileoffset.y * scale.y),
    width,
    height,
  };
}

/** A tile's animation, or else its bitmap, with `fit` applied to each frame. */
function spriteOf(bitmap: Bitmap, frames: readonly TileFrame[], fit: (frame: Bitmap) => Bitmap): Sprite {
  // Tiled stops an animation at a frame that has no duration.
  const stop = frames.findIndex(({ duration }) => duration === 0);
  if (frames.length === 0 || stop === 0) return fit(frames[0]?.bitmap ?? bitmap);
  const played = stop < 0 ? frames : frames.slice(0, stop + 1);
  return { frames: played.map((it) => fit(it.bitmap)), durations: played.map((it) => it.duration), loop: stop < 0 };
}
