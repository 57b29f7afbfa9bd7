import { dirname, resolve } from 'node:path';
import { locate, UserError } from '../../../common/errors.js';
import type { Box } from '../../helpers/box.js';
import type { Size } from '../../helpers/size.js';
import type { TiledPoint } from '../../render/maps/tiled-map.js';
import { type Bitmap, createBitmap, MAX_SIDE } from '../../render/raster/bitmap.js';
import { copy } from '../../render/raster/transform.js';
import type { ImportJob } from '../common/import-job.js';
import { composeFrames } from '../picture/aseprite/compose.js';
import { parseAseprite } from '../picture/aseprite/parse.js';
import { dithered } from '../picture/dither.js';
import { decodePng } from '../picture/png.js';
import { MAX_COLORS } from '../picture/reduce-colors.js';
import { type RgbaPicture, toBitmap } from '../picture/to-bitmap.js';

export const MAX_TILE_NUMBER = 1_000_000;
const MAX_PIXELS = 8 * MAX_SIDE * MAX_SIDE;

/** An image file that a map names. */
export interface MapImage extends Size {
  /** Always the same bitmap. */
  whole(): Bitmap;
  cut(part: Readonly<Box>): Bitmap;
}

/** Makes all of one map's bitmaps, and counts their pixels, since a short file can ask for any number of large ones. */
export class Images {
  readonly #mapPath: string;
  readonly #job: ImportJob;
  #pixels = 0;

  constructor(mapPath: string, job: ImportJob) {
    this.#mapPath = mapPath;
    this.#job = job;
  }

  /** Reads an image that the file `from` names. Pixels of the colour `key` become transparent. */
  read(from: string, image: string, key?: number): MapImage {
    const path = resolve(dirname(from), image);
    const warn = (message: string): void => this.#job.warn(path, message);
    const bytes = this.#job.readBytes(path);
    const { picture: soft, ...size } = this.#count(locate(path, () => decode(path, bytes, warn)));
    const picture = dithered(soft, this.#job, warn);
    let bitmap: Bitmap | undefined;
    const whole = (): Bitmap => (bitmap ??= copy(toBitmap(picture, warn, key), size));
    // Each part of a colourful image gets its own palette, so that it loses no colour to the other parts.
    const isColorful = hasTooManyColors(picture);
    const cut = (part: Readonly<Box>): Bitmap => {
      this.#count(part);
      if (!isColorful || this.#job.usesOldRules()) return copy(whole(), part);
      return toBitmap(crop(picture, size, part), (message) => warn(`in some of its tiles, ${message}`), key);
    };
    return { ...size, whole, cut };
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

  #count<Counted extends Size>(size: Counted): Counted {
    this.#pixels += size.width * size.height;
    if (this.#pixels <= MAX_PIXELS) return size;
    throw new UserError(
      `${this.#mapPath}: its images and tiles have more than ${MAX_PIXELS} pixels, which is the limit.`,
    );
  }
}

/** The size is that of the first frame. An Aseprite file's picture has its other frames below that one. */
function decode(path: string, bytes: Buffer, warn: (message: string) => void): Size & { picture: RgbaPicture } {
  if (!/\.ase(prite)?$/i.test(path)) {
    const picture = decodePng(bytes, warn);
    return { width: picture.width, height: picture.height, picture };
  }
  const file = parseAseprite(bytes, warn);
  if (file.frames.length > 1) warn('a map uses only its first frame.');
  return { width: file.width, height: file.height, picture: composeFrames(file) };
}

function hasTooManyColors({ rgba }: RgbaPicture): boolean {
  const colors = new Set<number>();
  for (let at = 0; at < rgba.length && colors.size <= MAX_COLORS; at += 4) {
    if (rgba[at + 3]) colors.add((rgba[at]! << 16) | (rgba[at + 1]! << 8) | rgba[at + 2]!);
  }
  return colors.size > MAX_COLORS;
}

/** A part of a picture. What lies outside `size` is transparent. */
function crop({ rgba }: RgbaPicture, size: Size, { x, y, width, height }: Readonly<Box>): RgbaPicture {
  // Seen as a bitmap, the picture has four pixels for each of its own.
  const bytes = { width: 4 * size.width, height: size.height, pixels: rgba };
  return { width, height, rgba: copy(bytes, { x: 4 * x, y, width: 4 * width, height }).pixels };
}
