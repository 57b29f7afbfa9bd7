import { inflateSync } from 'node:zlib';
import { quote, UserError } from '../../../../common/errors.js';
import { MAX_SIDE } from '../../../render/raster/bitmap.js';
import type { RgbaPicture } from '../to-bitmap.js';
import { damaged } from './byte-reader.js';
import type { AsepriteFile, Cel, CelImage, FileFrame, FileLayer } from './file.js';

/** In the order of their numbers in a file. */
const BLEND_MODES =
  `Normal, Multiply, Screen, Overlay, Darken, Lighten, Color Dodge, Color Burn, Hard Light, Soft Light,
  Difference, Exclusion, Hue, Saturation, Color, Luminosity, Addition, Subtract, Divide`.split(/,\s+/);

const MAX_PIXELS = MAX_SIDE * MAX_SIDE;
const MAX_PIXELS_IN_LAYERS = 16 * MAX_PIXELS;
const MAX_GROUP_DEPTH = 100;

/** The pixels of one frame, or of a group in it. */
interface FramePixels {
  readonly rgba: Uint8Array;
  /** In an indexed file, the index of the last colour that was drawn on each pixel. */
  readonly indices: Uint8Array;
}

/** Flattens the visible layers of each frame as Aseprite does, and returns the frames one below the other. */
export function composeFrames(file: AsepriteFile): RgbaPicture {
  const { width, height, frames, layers } = file;
  const area = width * height;
  if (Math.max(width, height) > MAX_SIDE || area * frames.length > MAX_PIXELS) {
    throw new UserError(
      `it has ${frames.length} frames of ${width}x${height}. A side may be ${MAX_SIDE} pixels, and the frames together ${MAX_PIXELS}.`,
    );
  }
  for (const { name, isShown, blendMode, depth } of layers) {
    if (depth > MAX_GROUP_DEPTH) throw new UserError(`its groups are nested more than ${MAX_GROUP_DEPTH} deep.`);
    if (!isShown || blendMode === 0) continue;
    throw new UserError(
      `the layer ${quote(name)} has the blend mode ${BLEND_MODES[blendMode] ?? blendMode}, and only Normal is supported. Merge the layer down, or export a sprite sheet.`,
    );
  }

  const { rgba, indices } = createCanvas(area * frames.length);
  const composer = new Composer(file);
  frames.forEach((frame, at) => {
    const [start, end] = [at * area, (at + 1) * area];
    composer.drawFrame(frame, { rgba: rgba.subarray(4 * start, 4 * end), indices: indices.subarray(start, end) });
  });

  const picture = { width, height: height * frames.length, rgba };
  const palette = Array.from(frames[0]!.palette, (color = [0, 0, 0, 0], index) => {
    return index === file.transparentIndex ? [...color.slice(0, 3), 0] : color;
  });
  // Blending, a background or a change of palette can leave colours that the indices do not describe.
  const isDescribed = (index: number, at: number): boolean =>
    rgba[4 * at + 3] === 0 || palette[index]?.every((level, channel) => level === rgba[4 * at + channel]) === true;
  return file.bytesPerPixel === 1 && indices.every(isDescribed) ? { ...picture, palette, indices } : picture;
}

interface PlacedCel extends Cel {
  readonly layer: FileLayer;
  readonly order: number;
}

class Composer {
  readonly #file: AsepriteFile;
  readonly #tilesetPixels = new Map<CelImage, Buffer>();
  #pixelsLeft = MAX_PIXELS_IN_LAYERS;

  constructor(file: AsepriteFile) {
    this.#file = file;
  }

  drawFrame({ cels, palette }: FileFrame, canvas: FramePixels): void {
    const placed = Array.from(cels, ([at, cel]) => ({ ...cel, layer: this.#file.layers[at]!, order: at + cel.zIndex }));
    const shown = placed.filter(({ layer }) => layer.isShown).sort((a, b) => a.order - b.order || a.zIndex - b.zIndex);
    this.#drawGroup(undefined, shown, palette, canvas);
  }

  /** A blended group is flattened on a canvas of its own, and drawn where its first cel would be. */
  #drawGroup(
    group: FileLayer | undefined,
    cels: readonly PlacedCel[],
    palette: FileFrame['palette'],
    canvas: FramePixels,
  ): void {
    const members = new Map<FileLayer, PlacedCel[]>();
    for (const cel of cels) {
      let member = cel.layer;
      for (let outer = member.group; outer && outer !== group; outer = outer.group) if (outer.isBlended) member = outer;
      if (!members.get(member)?.push(cel)) members.set(member, [cel]);
    }
    for (const [member, inside] of members) {
      if (member === inside[0]!.layer) {
        this.#drawCel(inside[0]!, palette, canvas);
        continue;
      }
      const flat = createCanvas(this.#spend(canvas.indices.length));
      this.#drawGroup(member, inside, palette, flat);
      flat.indices.forEach((index, at) => {
        if (blend(canvas.rgba, at, flat.rgba, 4 * at, member.opacity)) canvas.indices[at] = index;
      });
    }
  }

  #drawCel(
    { x: left, y: top, opacity: celOpacity, image, layer }: PlacedCel,
    palette: FileFrame['palette'],
    canvas: FramePixels,
  ): void {
    const { width, height, bytesPerPixel, transparentIndex } = this.#file;
    const source = image.masks ? this.#tilemapSource(image, layer) : this.#imageSource(image);
    const { pixels } = source;
    const opacity = multiply(celOpacity, layer.opacity);
    const [right, bottom] = [Math.min(width, left + source.width), Math.min(height, top + source.height)];
    const color = new Uint8Array(4);
    this.#spend(Math.max(0, right - Math.max(0, left)) * Math.max(0, bottom - Math.max(0, top)));
    for (let y = Math.max(0, top); y < bottom; y++) {
      for (let x = Math.max(0, left); x < right; x++) {
        const from = bytesPerPixel * source.pixelAt(x - left, y - top);
        const [at, first] = [y * width + x, pixels[from]];
        if (first === undefined) continue;
        if (bytesPerPixel === 4) {
          blend(canvas.rgba, at, pixels, from, opacity);
        } else if (bytesPerPixel === 2) {
          color.fill(first)[3] = pixels[from + 1]!;
          blend(canvas.rgba, at, color, 0, opacity);
        } else if ((first !== transparentIndex || layer.isBackground) && palette[first]) {
          if (blend(canvas.rgba, at, palette[first], 0, opacity)) canvas.indices[at] = first;
        }
      }
    }
  }

  #imageSource(image: CelImage): CelPixels {
    const { width, height } = image;
    return { width, height, pixels: this.#unpack(image, this.#file.bytesPerPixel), pixelAt: (x, y) => y * width + x };
  }

  #tilemapSource(grid: CelImage, layer: FileLayer): CelPixels {
    const tileset = this.#file.tilesets.get(layer.tileset!);
    if (!tileset) throw damaged(`the layer ${quote(layer.name)} has no tileset`);
    const { name, width, height, image } = tileset;
    if (!image) throw new UserError(`the tileset ${quote(name)} is in another file, which is not supported. Embed it.`);
    if (!this.#tilesetPixels.has(image)) this.#tilesetPixels.set(image, this.#unpack(image, this.#file.bytesPerPixel));
    const [tiles, masks] = [this.#unpack(grid, 4), grid.masks!];
    const pixelAt = (x: number, y: number): number => {
      const tile = tiles.readUInt32LE(4 * (Math.floor(y / height) * grid.width + Math.floor(x / width)));
      const across = tile & masks.flipX ? width - 1 - (x % width) : x % width;
      const down = tile & masks.flipY ? height - 1 - (y % height) : y % height;
      const [column, row] = tile & masks.diagonal ? [down, across] : [across, down];
      return column < width && row < height ? ((tile & masks.id) * height + row) * width + column : -1;
    };
    return {
      width: grid.width * width,
      height: grid.height * height,
      pixels: this.#tilesetPixels.get(image)!,
      pixelAt,
    };
  }

  #unpack({ width, height, bytes, isCompressed }: CelImage, bytesPerPixel: number): Buffer {
    const length = this.#spend(width * height) * bytesPerPixel;
    let pixels = bytes;
    try {
      if (isCompressed) pixels = inflateSync(bytes, { maxOutputLength: length + 1 });
    } catch {
      throw damaged('the pixels of a cel or a tileset cannot be unpacked');
    }
    if (pixels.length < length) throw damaged('some pixels of a cel or a tileset are missing');
    return pixels;
  }

  /** A small file can repeat a large cel without end, so the work is counted. */
  #spend(pixels: number): number {
    this.#pixelsLeft -= pixels;
    if (this.#pixelsLeft >= 0) return pixels;
    throw new UserError('its layers have too many pixels. Flatten them, or split the animation into several files.');
  }
}

/** The pixels of a cel. `pixelAt` gives a position in `pixels`, or one outside of it where the cel is empty. */
interface CelPixels {
  readonly width: number;
  readonly height: number;
  readonly pixels: Buffer;
  pixelAt(x: number, y: number): number;
}

function createCanvas(area: number): FramePixels {
  return { rgba: new Uint8Array(4 * area), indices: new Uint8Array(area) };
}

/** Multiplies two fractions of 255. */
function multiply(a: number, b: number): number {
  return Math.round((a * b) / 255);
}

/** Draws the colour at `colors[from]` over one pixel, with Aseprite's rounding. Returns false if it had no effect. */
function blend(rgba: Uint8Array, pixel: number, colors: ArrayLike<number>, from: number, opacity: number): boolean {
  const at = 4 * pixel;
  const alpha = multiply(colors[from + 3]!, opacity);
  if (alpha === 0) return false;
  const total = alpha + rgba[at + 3]! - multiply(rgba[at + 3]!, alpha);
  for (let channel = 0; channel < 3; channel++) {
    rgba[at + channel]! += Math.trunc(((colors[from + channel]! - rgba[at + channel]!) * alpha) / total);
  }
  rgba[at + 3] = total;
  return true;
}
