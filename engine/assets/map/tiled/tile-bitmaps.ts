import { quote, UserError } from '../../../../common/errors.js';
import type { Bitmap } from '../../../render/raster/bitmap.js';
import { type Images, MAX_TILE_NUMBER, type MapImage } from '../images.js';
import { keyOf } from './document.js';
import type { TilesetData } from './schema.js';

type Warn = (message: string) => void;

/** The bitmaps of a tileset that is in the file `from`, by their id. */
export function bitmapsOf(tileset: TilesetData, from: string, images: Images, warn: Warn): Map<number, Bitmap> {
  return tileset.image ? cutSheet(tileset, from, images, warn) : readCollection(tileset, from, images);
}

function cutSheet(tileset: TilesetData, from: string, images: Images, warn: Warn): Map<number, Bitmap> {
  const { tilewidth: width, tileheight: height = width, imagewidth, margin, spacing } = tileset;
  const name = `tileset ${quote(tileset.name)}`;
  const image = images.read(from, tileset.image!, keyOf(tileset));
  if (width * height === 0) throw new UserError(`${from}: ${name} has no tile size.`);
  const fitting = (length: number, size: number): number =>
    Math.max(0, Math.floor((length - margin + spacing) / (size + spacing)));
  const [columns, rows] = [fitting(image.width, width), fitting(image.height, height)];
  if (columns * rows > MAX_TILE_NUMBER) {
    throw new UserError(`${from}: ${name} has more than ${MAX_TILE_NUMBER} tiles, which is the limit.`);
  }
  if (imagewidth && fitting(imagewidth, width) !== columns) {
    warn('its image has changed width, which renumbers its tiles. Open the map in Tiled and save it again.');
  }
  const tiles = Array.from({ length: columns * rows }, (_, id) => {
    const [column, row] = [id % columns, Math.floor(id / columns)];
    return image.cut({ x: margin + column * (width + spacing), y: margin + row * (height + spacing), width, height });
  });
  return new Map(tiles.entries());
}

/** Each tile of a collection has an image, or a rectangle of one. */
function readCollection({ tiles }: TilesetData, from: string, images: Images): Map<number, Bitmap> {
  const atlases = new Map<string, MapImage>();
  const bitmaps = new Map<number, Bitmap>();
  for (const tile of tiles) {
    if (!tile.image) continue;
    const image = atlases.get(tile.image) ?? images.read(from, tile.image, keyOf(tile));
    const part = { x: tile.x, y: tile.y, width: tile.width || image.width, height: tile.height || image.height };
    // Tiles that use a whole image each get their own copy, because the hash counts what is shared.
    const isWhole = part.x === 0 && part.y === 0 && part.width === image.width && part.height === image.height;
    if (!isWhole) atlases.set(tile.image, image);
    bitmaps.set(tile.id, isWhole ? image.whole() : image.cut(part));
  }
  return bitmaps;
}
