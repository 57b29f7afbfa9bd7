import { dirname, resolve } from 'node:path';
import { quote, UserError } from '../../../../common/errors.js';
import type { Size } from '../../../helpers/size.js';
import type { TiledPoint } from '../../../render/maps/tiled-map.js';
import { type Bitmap, createBitmap, MAX_SIDE } from '../../../render/raster/bitmap.js';
import { copy, sheet } from '../../../render/raster/transform.js';
import type { ImportJob } from '../../common/import-job.js';
import { readAseprite } from '../../picture/aseprite/read-aseprite.js';
import { readPng } from '../../picture/png.js';
import { parseColor } from './document.js';
import type { TilesetData } from './schema.js';

export const MAX_TILE_NUMBER = 1_000_000;
const MAX_PIXELS = 8 * MAX_SIDE * MAX_SIDE;

/** Makes all of one map's bitmaps, and counts their pixels, since a short file can ask for any number of large ones. */
export class Images {
  readonly #mapPath: string;
  readonly #job: ImportJob;
  #pixels = 0;

  constructor(mapPath: string, job: ImportJob) {
    this.#mapPath = mapPath;
    this.#job = job;
  }

  /** Reads an image that the file `from` names. */
  read(from: string, image: string, transparentColor?: string): Bitmap {
    const path = resolve(dirname(from), image);
    const key = transparentColor === undefined ? undefined : parseColor(transparentColor).rgb;
    const isAseprite = /\.ase(prite)?$/i.test(path);
    const frames = isAseprite ? readAseprite(path, this.#job, key).frames : [readPng(path, this.#job, key)];
    if (frames.length > 1) this.#job.warn(path, 'a map uses only its first frame.');
    return this.#count(frames[0]!);
  }

  /** The bitmaps of a tileset that is in the file `from`, by their id. */
  tilesOf(tileset: TilesetData, from: string): Map<number, Bitmap> {
    return tileset.image ? this.#cutSheet(tileset, from) : this.#readCollection(tileset, from);
  }

  /** A bitmap of a new size, which takes each pixel from the point of the old one that `sourceOf` gives. */
  resample(bitmap: Bitmap, size: Size, sourceOf: (x: number, y: number) => TiledPoint): Bitmap {
    const { width, height } = this.#count(size);
    const { pixels } = createBitmap(width, height);
    for (let at = 0; at < pixels.length; at++) {
      const { x, y } = sourceOf((at % width) + 0.5, Math.floor(at / width) + 0.5);
      const isInside = x >= 0 && y >= 0 && x < bitmap.width && y < bitmap.height;
      if (isInside) pixels[at] = bitmap.pixels[Math.floor(y) * bitmap.width + Math.floor(x)]!;
    }
    return { width, height, pixels, palette: bitmap.palette };
  }

  #cutSheet(tileset: TilesetData, from: string): Map<number, Bitmap> {
    const { tilewidth, tileheight = tilewidth, imagewidth, margin, spacing } = tileset;
    const name = `tileset ${quote(tileset.name)}`;
    const image = this.read(from, tileset.image!, tileset.transparentcolor);
    if (tilewidth * tileheight === 0) throw new UserError(`${from}: ${name} has no tile size.`);
    const fitting = (length: number, size: number): number =>
      Math.floor((length - margin + spacing) / (size + spacing));
    if (fitting(image.width, tilewidth) * fitting(image.height, tileheight) > MAX_TILE_NUMBER) {
      throw new UserError(`${from}: ${name} has more than ${MAX_TILE_NUMBER} tiles, which is the limit.`);
    }
    if (imagewidth && fitting(imagewidth, tilewidth) !== fitting(image.width, tilewidth)) {
      const advice = 'Open the map in Tiled and save it again.';
      this.#job.warn(from, `${name}: its image has changed width, which renumbers its tiles. ${advice}`);
    }
    return new Map(sheet(image, tilewidth, tileheight, { margin, spacing }).entries());
  }

  /** Each tile of a collection has an image, or a rectangle of one. */
  #readCollection({ tiles }: TilesetData, from: string): Map<number, Bitmap> {
    const atlases = new Map<string, Bitmap>();
    const bitmaps = new Map<number, Bitmap>();
    for (const { id, image, transparentcolor, x, y, width, height } of tiles) {
      if (!image) continue;
      const whole = atlases.get(image) ?? this.read(from, image, transparentcolor);
      const part = { x, y, width: width || whole.width, height: height || whole.height };
      // Tiles that use a whole image each get their own copy, because the hash counts what is shared.
      const isWhole = x === 0 && y === 0 && part.width === whole.width && part.height === whole.height;
      if (!isWhole) atlases.set(image, whole);
      bitmaps.set(id, isWhole ? whole : copy(whole, this.#count(part)));
    }
    return bitmaps;
  }

  #count<Counted extends Size>(size: Counted): Counted {
    this.#pixels += size.width * size.height;
    if (this.#pixels <= MAX_PIXELS) return size;
    throw new UserError(
      `${this.#mapPath}: its images and tiles have more than ${MAX_PIXELS} pixels, which is the limit.`,
    );
  }
}
