import { dirname, resolve } from 'node:path';
import { unzipSync } from 'node:zlib';
import { locate, messageOf, quote, UserError } from '../../../common/errors.js';
import { TILE_NUMBER, type Tilemap } from '../../helpers/tilemap.js';
import type { Bitmap } from '../../render/bitmap.js';
import type { TiledMap, TiledObject, TiledProperties } from '../../render/tiled.js';
import { sheet } from '../../render/transform.js';
import type { ImportJob } from './import-job.js';
import { readPicture } from './png.js';

/** The fields that we read, of any of the kinds of object in Tiled's JSON. */
interface Json
  extends Partial<
      Record<
        'width' | 'height' | 'x' | 'y' | 'tilewidth' | 'tileheight' | 'margin' | 'spacing' | 'firstgid' | 'gid' | 'id',
        number
      >
    >,
    Partial<Record<'name' | 'type' | 'class' | 'orientation' | 'source' | 'image' | 'compression', string>>,
    Partial<Record<'layers' | 'objects' | 'tilesets' | 'tiles', Json[]>> {
  readonly infinite?: boolean;
  readonly data?: number[] | string;
  readonly properties?: { name: string; value: TiledProperties[string] }[];
}

const MAX_TILES = 4096 * 4096;
const HIGHEST_TILE = 1_000_000;

/** Reads a map with its tilesets and their pictures. Every file that it opens is added to `files`. */
export function readTiledMap(path: string, job: ImportJob): TiledMap {
  const map = readJson(path, job);
  const { width = 0, height = 0, tilewidth: tileWidth = 0, tileheight: tileHeight = 0 } = map;
  const size = { width, height, tileWidth, tileHeight };
  const layers: Record<string, Tilemap> = {};
  const objects: TiledObject[] = [];
  locate(path, () => {
    if (!Array.isArray(map.layers) || !Object.values(size).every((it) => Number.isInteger(it) && it > 0)) {
      throw new UserError("this is not a map in Tiled's JSON format.");
    }
    if (map.infinite) throw new UserError("infinite maps are not supported. Untick Infinite in the map's properties.");
    if ((map.orientation ?? 'orthogonal') !== 'orthogonal')
      throw new UserError(`only orthogonal maps are supported, not ${map.orientation} ones.`);
    if (width * height > MAX_TILES) throw new UserError(`a map may have ${MAX_TILES} tiles at most.`);
    for (const layer of flatten(map.layers)) {
      const { name = '' } = layer;
      for (const object of layer.objects ?? []) objects.push(objectOf(object, name));
      if (layer.type !== 'tilelayer') continue;
      if (Object.hasOwn(layers, name)) throw new UserError(`two tile layers are named ${quote(name)}. Rename one.`);
      layers[name] = { ...size, tiles: locate(`layer ${quote(name)}`, () => tilesOf(layer, width * height)) };
    }
  });
  const tileset: (Bitmap | null)[] = [];
  for (const reference of map.tilesets ?? []) {
    for (const [id, picture] of picturesOf(reference, path, job)) tileset[(reference.firstgid ?? 1) - 1 + id] = picture;
  }
  if (tileset.length > HIGHEST_TILE) throw new UserError(`${path}: a tile's number may be ${HIGHEST_TILE} at most.`);
  return {
    ...size,
    layers,
    objects,
    tileset: Array.from(tileset, (picture) => picture ?? null),
    properties: propertiesOf(map),
  };
}

function readJson(path: string, job: ImportJob): Json {
  const text = job.readText(path);
  if (text.trimStart().startsWith('<'))
    throw new UserError(`${path}: this is XML. In Tiled, save it as JSON, or embed the tileset in the map.`);
  try {
    return JSON.parse(text) ?? {};
  } catch (error) {
    const position = /position (\d+)/.exec(messageOf(error))?.[1];
    const line = position ? `:${text.slice(0, Number(position)).split('\n').length}` : '';
    throw new UserError(`${path}${line}: this is not JSON: ${messageOf(error)}`);
  }
}

function flatten(layers: readonly Json[]): Json[] {
  return layers.flatMap((layer) => (layer.layers ? flatten(layer.layers) : [layer]));
}

function tilesOf({ data = [], compression }: Json, count: number): Uint32Array {
  if (compression === 'zstd') throw new UserError("zstd is not supported. Choose CSV or zlib in the map's properties.");
  let tiles = typeof data === 'string' ? undefined : Uint32Array.from(data);
  if (typeof data === 'string') {
    const packed = Buffer.from(data, 'base64');
    const bytes = compression ? unzipSync(packed, { maxOutputLength: 4 * count }) : packed;
    tiles = Uint32Array.from({ length: bytes.length >> 2 }, (_, index) => bytes.readUInt32LE(4 * index));
  }
  if (tiles?.length === count) return tiles;
  throw new UserError(`it has ${tiles?.length} tiles, and the map has ${count}.`);
}

function objectOf(object: Json, layer: string): TiledObject {
  const { name = '', x = 0, y = 0, width = 0, height = 0, gid = 0 } = object;
  // Tiled places a tile object by its bottom left corner.
  const box = { x, y: gid ? y - height : y, width, height };
  return {
    name,
    type: object.type || object.class || '',
    layer,
    ...box,
    tile: gid & TILE_NUMBER,
    properties: propertiesOf(object),
  };
}

function propertiesOf({ properties = [] }: Json): TiledProperties {
  return Object.fromEntries(properties.map(({ name, value }) => [name, value]));
}

/** A tileset is one sheet, or a picture for each tile. */
function picturesOf(reference: Json, mapPath: string, job: ImportJob): (readonly [id: number, picture: Bitmap])[] {
  const path = reference.source ? resolve(dirname(mapPath), reference.source) : mapPath;
  const {
    image,
    tilewidth = 0,
    tileheight,
    margin,
    spacing,
    tiles = [],
  } = reference.source ? readJson(path, job) : reference;
  const pictureAt = (name: string): Bitmap => {
    const file = resolve(dirname(path), name);
    return readPicture(file, job);
  };
  if (image) return [...sheet(pictureAt(image), tilewidth, tileheight, { margin, spacing }).entries()];
  return tiles.flatMap((tile) => (tile.image ? [[tile.id ?? 0, pictureAt(tile.image)] as const] : []));
}
