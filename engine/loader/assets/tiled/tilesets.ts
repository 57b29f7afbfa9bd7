import { dirname, resolve } from 'node:path';
import { locate, quote, UserError } from '../../../../common/errors.js';
import type { Size } from '../../../helpers/size.js';
import { type Bitmap, MAX_SIDE } from '../../../render/bitmap.js';
import type { Sprite } from '../../../render/sprite.js';
import type { TileDetails, TiledTile, TiledTileset } from '../../../render/tiled.js';
import { copy, sheet } from '../../../render/transform.js';
import type { ImportJob } from '../common/import-job.js';
import { inherit, unhashed } from '../common/unhashed.js';
import { propertiesOf, readDocument } from './document.js';
import { readImage, resampled } from './images.js';
import { type ObjectTile, objectOf, scaleToFill } from './objects.js';
import { type MapData, type TileData, type TilesetData, tilesetSchema } from './schema.js';

const MAX_TILE_NUMBER = 1_000_000;

/** The tiles of one map, under the numbers that the map gives them. */
export class Tilesets {
  readonly summaries: TiledTileset[] = [];
  readonly #tiles: TiledTile[] = [];
  readonly #objectTiles: ObjectTile[] = [];
  readonly #firstTiles = new Map<string, number>();
  readonly #mapPath: string;
  readonly #job: ImportJob;
  readonly #cell: Size;

  constructor(mapPath: string, job: ImportJob, { tilesets, tilewidth, tileheight }: MapData) {
    this.#mapPath = mapPath;
    this.#job = job;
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
    const bitmaps = tileset.image ? cutSheet(tileset, path, this.#job, warn) : readCollection(tileset, path, this.#job);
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
      const inCell = locate(path, () => placeInCell(bitmap, frames, size, tileset));
      const isOrdinary = !entry && !inCell.sprite;
      const details = (isOrdinary && ordinary) || unhashed({ ...describe(entry, warn), inCell });
      if (isOrdinary) ordinary = details;
      const tile = inherit(details, bitmap);
      const { type, properties, width, height } = tile;
      const sprite = size === bitmap ? inCell.sprite : spriteOf(bitmap, frames, bitmap, tileset);
      this.#tiles[firstTile - 1 + id] = tile;
      this.#objectTiles[firstTile - 1 + id] = { type, properties, width, height, sprite: sprite ?? tile, tileset };
    }
  }
}

type Warn = (message: string) => void;

interface Frame {
  readonly bitmap: Bitmap;
  readonly duration: number;
}

function cutSheet(tileset: TilesetData, path: string, job: ImportJob, warn: Warn): Map<number, Bitmap> {
  const { tilewidth, tileheight = tilewidth, imagewidth, margin, spacing } = tileset;
  const image = readImage(path, job, tileset.image!, tileset.transparentcolor);
  if (tilewidth * tileheight === 0) throw new UserError(`${path}: tileset ${quote(tileset.name)} has no tile size.`);
  const fitting = (length: number, size: number): number => Math.floor((length - margin + spacing) / (size + spacing));
  if (fitting(image.width, tilewidth) * fitting(image.height, tileheight) > MAX_TILE_NUMBER) {
    throw new UserError(`${path}: a tileset may have ${MAX_TILE_NUMBER} tiles at most.`);
  }
  if (imagewidth && fitting(imagewidth, tilewidth) !== fitting(image.width, tilewidth)) {
    warn('its image has changed width, which renumbers its tiles. Open the map in Tiled and save it again.');
  }
  return new Map(sheet(image, tilewidth, tileheight, { margin, spacing }).entries());
}

/** Each tile of a collection has an image, or a rectangle of one. */
function readCollection({ tiles }: TilesetData, path: string, job: ImportJob): Map<number, Bitmap> {
  const atlases = new Map<string, Bitmap>();
  const bitmaps = new Map<number, Bitmap>();
  for (const { id, image, transparentcolor, x, y, width, height } of tiles) {
    if (!image) continue;
    const whole = atlases.get(image) ?? readImage(path, job, image, transparentcolor);
    const part = { x, y, width: width || whole.width, height: height || whole.height };
    if (Math.max(part.width, part.height) > MAX_SIDE) {
      throw new UserError(`${path}: tile ${id} is too large: a side may be ${MAX_SIDE} pixels at most.`);
    }
    // Tiles that use a whole image share nothing, because the hash counts what is shared.
    const isWhole = x === 0 && y === 0 && part.width === whole.width && part.height === whole.height;
    if (!isWhole) atlases.set(image, whole);
    bitmaps.set(id, isWhole ? whole : copy(whole, part));
  }
  return bitmaps;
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

function placeInCell(bitmap: Bitmap, frames: Frame[], size: Size, tileset: TilesetData): TileDetails['inCell'] {
  const { width, height } = size;
  if (Math.max(width, height) > MAX_SIDE) throw new UserError(`a tile's side may be ${MAX_SIDE} pixels at most.`);
  const scale = scaleToFill(size, bitmap, tileset);
  const [x, y] = [Math.round(tileset.tileoffset.x * scale.x), Math.round(tileset.tileoffset.y * scale.y)];
  const sprite = spriteOf(bitmap, frames, size, tileset);
  return { x, y, width, height, ...(sprite && { sprite }) };
}

/** What is drawn for a tile at a size, or undefined if that is the tile's own bitmap. */
function spriteOf(bitmap: Bitmap, frames: Frame[], size: Size, tileset: TilesetData): Sprite | undefined {
  const fit = (frame: Bitmap): Bitmap => {
    if (frame.width === size.width && frame.height === size.height) return frame;
    const scale = scaleToFill(size, frame, tileset);
    return resampled(frame, size, (x, y) => ({
      x: (x - size.width / 2) / scale.x + frame.width / 2,
      y: (y - size.height / 2) / scale.y + frame.height / 2,
    }));
  };
  // Tiled stops an animation at a frame that has no duration.
  const stop = frames.findIndex(({ duration }) => duration === 0);
  if (frames.length === 0 || stop === 0) {
    const still = fit(frames[0]?.bitmap ?? bitmap);
    return still === bitmap ? undefined : still;
  }
  const played = stop < 0 ? frames : frames.slice(0, stop + 1);
  return { frames: played.map((it) => fit(it.bitmap)), durations: played.map((it) => it.duration), loop: stop < 0 };
}
