import { inflateSync } from 'node:zlib';
import { type DecodedPng, decode } from 'fast-png';
import { messageOf, UserError } from '../../../common/errors.js';
import { type Bitmap, MAX_SIDE } from '../../render/bitmap.js';
import { brightnessOf, colorsOf, DEFAULT_PALETTE } from '../../render/palette.js';
import type { ImportJob } from './import-job.js';

const CLEAR = -1;

/** A PNG file as a bitmap with a palette of its own. A pixel that is less than half opaque is transparent. */
export function readPicture(path: string, job: ImportJob): Required<Bitmap> {
  const png = decodeFile(path, job.readBytes(path));
  const colors = pixelColors(png);
  const used = new Set<number>();
  for (const color of colors) {
    if (color !== CLEAR && used.add(color).size > 255) {
      throw new UserError(`${path}: it has more than 255 colours. Reduce them in your image editor.`);
    }
  }
  const palette = paletteFor(png, [...used]);
  const indexOf = new Map(palette.map((color, index) => [index === 0 ? CLEAR : color, index] as const).reverse());
  const pixels = new Uint8Array(colors.map((color) => indexOf.get(color)!));
  return {
    width: png.width,
    height: png.height,
    pixels,
    palette: palette.map((color) => `#${color.toString(16).padStart(6, '0')}`),
  };
}

function decodeFile(path: string, bytes: Buffer): DecodedPng {
  if (bytes.length < 24 || bytes.toString('latin1', 1, 4) !== 'PNG')
    throw new UserError(`${path}: this is not a PNG file.`);
  const [width, height] = [bytes.readUInt32BE(16), bytes.readUInt32BE(20)];
  if (Math.max(width, height) > MAX_SIDE)
    throw new UserError(`${path}: it is ${width}x${height}, and a side may be ${MAX_SIDE} pixels at most.`);
  try {
    // A small file can unpack to gigabytes, and the decoder would let it.
    inflateSync(packedPixelsOf(bytes), { maxOutputLength: (8 * width + 8) * (height + 1) });
    return decode(bytes);
  } catch (error) {
    throw new UserError(`${path}: this PNG cannot be read: ${messageOf(error)}`);
  }
}

function packedPixelsOf(bytes: Buffer): Buffer {
  const parts: Buffer[] = [];
  for (let at = 8; at + 8 <= bytes.length; at += 12 + bytes.readUInt32BE(at)) {
    if (bytes.toString('latin1', at + 4, at + 8) === 'IDAT')
      parts.push(bytes.subarray(at + 8, at + 8 + bytes.readUInt32BE(at)));
  }
  return Buffer.concat(parts);
}

/** 0xrrggbb, or CLEAR, for each pixel. */
function pixelColors(png: DecodedPng): Int32Array {
  const { width, height, depth, channels, data, palette, transparency } = png;
  const top = (1 << depth) - 1;
  const rowLength = Math.ceil((width * channels * depth) / 8);
  const sampleAt = (x: number, y: number, channel: number): number => {
    if (depth >= 8) return data[(y * width + x) * channels + channel]!;
    // Below 8 bits, pixels share a byte, the first in its highest bits.
    return (data[y * rowLength + ((x * depth) >> 3)]! >> (8 - depth - ((x * depth) & 7))) & top;
  };
  const indexed = channels === 1 ? palette?.map(colorOf) : undefined;
  const colorOfSamples = (samples: readonly number[]): number => {
    if (indexed) return indexed[samples[0]!] ?? 0;
    if (transparency && samples.every((sample, channel) => sample === transparency[channel])) return CLEAR;
    const levels = samples.map((sample) => Math.round((255 * sample) / top));
    return colorOf(channels > 2 ? levels : [levels[0]!, levels[0]!, ...levels]);
  };
  const colors = new Int32Array(width * height);
  const samples = new Array<number>(channels).fill(0);
  for (let at = 0; at < colors.length; at++) {
    for (let channel = 0; channel < channels; channel++)
      samples[channel] = sampleAt(at % width, Math.floor(at / width), channel);
    colors[at] = colorOfSamples(samples);
  }
  return colors;
}

function colorOf([red = 0, green = 0, blue = 0, alpha = 255]: readonly number[]): number {
  return alpha < 128 ? CLEAR : (red << 16) | (green << 8) | blue;
}

/**
 * An indexed picture whose first colour is transparent keeps its indices, and one drawn in the default
 * colours gets theirs. In any other, the lightest colour becomes the ink and the darkest the paper.
 */
function paletteFor(png: DecodedPng, used: readonly number[]): number[] {
  const own = png.channels === 1 ? png.palette?.map(colorOf) : undefined;
  if (own && own[0] === CLEAR && own.length >= 3) return own.map((color) => Math.max(0, color));
  const standard = colorsOf(DEFAULT_PALETTE).slice(0, DEFAULT_PALETTE.length);
  if (used.every((color) => standard.includes(color))) return [0, ...standard.slice(1)];
  const [lightest, ...rest] = [...used].sort((a, b) => brightnessOf(b) - brightnessOf(a) || a - b);
  return [0, lightest!, ...(rest.length > 0 ? rest.reverse() : [0])];
}
