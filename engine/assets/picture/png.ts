import { inflateSync } from 'node:zlib';
import { decode } from 'fast-png';
import { locate, messageOf, UserError } from '../../../common/errors.js';
import { type Bitmap, MAX_SIDE } from '../../render/raster/bitmap.js';
import type { ImportJob } from '../common/import-job.js';
import { isSrgbProfile, PROFILE_WARNING } from './color-profile.js';
import { dithered } from './dither.js';
import { deinterlace, type Layout, type Samples, sampleAt, toRgba } from './png-samples.js';
import { type RgbaPicture, toBitmap } from './to-bitmap.js';

/** A file's chunks by type, each with its length, type and checksum. */
type Chunks = ReadonlyMap<string, readonly Buffer[]>;

const SIGNATURE = Buffer.from('\x89PNG\r\n\x1a\n', 'latin1');
const END = Buffer.from('\0\0\0\0IEND\xaeB`\x82', 'latin1');
const INDEXED = 3;
const BLACK = [0, 0, 0, 255];
const CHANNELS_BY_COLOR_TYPE = [1, 0, 3, 1, 2, 0, 4];
/** A gAMA chunk holds 100,000 divided by the gamma. */
const SRGB_GAMMA = 45_455;
/** An EXIF orientation entry with any value but 1, which is upright, in either byte order. */
const EXIF_ROTATION = /0112000300000001000[2-8]|12010300010000000[2-8]00/;
const MAX_PROFILE_BYTES = 1 << 24;

/** Reads a PNG file as a bitmap with a palette of its own. */
export function readPng(path: string, job: ImportJob): Required<Bitmap> {
  const bytes = job.readBytes(path);
  const changes: string[] = [];
  const warn = (message: string): void => void changes.push(message);
  const bitmap = locate(path, () => toBitmap(dithered(decodePng(bytes, warn), job, warn), warn));
  if (changes.length > 0) job.warn(path, changes.join(' Also, '));
  return bitmap;
}

export function decodePng(bytes: Buffer, warn: (message: string) => void): RgbaPicture {
  if (bytes.length < 24 || !SIGNATURE.equals(bytes.subarray(0, 8))) {
    throw new UserError('this is not a PNG file. Export it as PNG from your image editor.');
  }
  const [width, height] = [bytes.readUInt32BE(16), bytes.readUInt32BE(20)];
  if (width * height > MAX_SIDE * MAX_SIDE) {
    throw new UserError(
      `it is ${width}x${height}, and a picture may have ${MAX_SIDE}² pixels at most. Split it into several files.`,
    );
  }
  try {
    const chunks = chunksOf(bytes);
    if (chunks.has('acTL')) warn('this PNG is animated, and only its still picture is imported. Use a sprite sheet.');
    if (!isSrgb(chunks)) warn(PROFILE_WARNING);
    if (!hasSquarePixels(chunks)) warn('its pixel aspect ratio is not applied, so its pixels are drawn square.');
    if (EXIF_ROTATION.test(dataOf(chunks, 'eXIf')?.toString('hex') ?? ''))
      warn('its EXIF orientation is not applied. Turn the picture in your image editor.');
    return decodeChunks(chunks, warn);
  } catch (error) {
    throw new UserError(`this PNG cannot be read: ${messageOf(error)}`);
  }
}

function chunksOf(bytes: Buffer): Chunks {
  const chunks = new Map<string, Buffer[]>();
  for (let at = 8; !chunks.has('IEND'); at += 12 + bytes.readUInt32BE(at)) {
    // Browsers show a file that lacks only its closing chunk. If pixels are missing too, unpacking them fails.
    if (at === bytes.length) return chunksOf(Buffer.concat([bytes, END]));
    if (at + 8 > bytes.length || at + 8 + bytes.readUInt32BE(at) > bytes.length) throw new Error('it is cut short.');
    const type = bytes.toString('latin1', at + 4, at + 8);
    if (!chunks.has(type)) chunks.set(type, []);
    chunks.get(type)!.push(bytes.subarray(at, at + 12 + bytes.readUInt32BE(at)));
  }
  if (bytes.toString('latin1', 12, 16) !== 'IHDR' || !chunks.has('IDAT'))
    throw new Error('it has no header or pixels.');
  return chunks;
}

function dataOf(chunks: Chunks, type: string): Buffer | undefined {
  return chunks.has(type) ? Buffer.concat(chunks.get(type)!.map((chunk) => chunk.subarray(8, -4))) : undefined;
}

function hasSquarePixels(chunks: Chunks): boolean {
  const density = dataOf(chunks, 'pHYs');
  return density?.length !== 9 || density.readUInt32BE(0) === density.readUInt32BE(4);
}

function isSrgb(chunks: Chunks): boolean {
  const [profile, gamma] = [dataOf(chunks, 'iCCP'), dataOf(chunks, 'gAMA')];
  if (!profile) return chunks.has('sRGB') || gamma?.length !== 4 || Math.abs(gamma.readUInt32BE() - SRGB_GAMMA) < 1000;
  try {
    const packed = profile.subarray(profile.indexOf(0) + 2);
    return isSrgbProfile(inflateSync(packed, { maxOutputLength: MAX_PROFILE_BYTES }));
  } catch {
    return false;
  }
}

function decodeChunks(chunks: Chunks, warn: (message: string) => void): RgbaPicture {
  const header = dataOf(chunks, 'IHDR')!;
  const [width, height, depth, colorType] = [header.readUInt32BE(0), header.readUInt32BE(4), header[8]!, header[9]!];
  const layout = { width, height, depth, channels: CHANNELS_BY_COLOR_TYPE[colorType] ?? 0 };
  const samples = samplesOf(chunks, layout, header[12] === 1);
  const transparency = dataOf(chunks, 'tRNS');
  if (colorType !== INDEXED) return { width, height, rgba: toRgba(samples, layout, transparency) };

  const levels = dataOf(chunks, 'PLTE')?.subarray(0, 3 * 256);
  if (!levels) throw new Error('it has no palette.');
  const palette = Array.from({ length: Math.floor(levels.length / 3) }, (_, index) => [
    ...levels.subarray(3 * index, 3 * index + 3),
    transparency?.[index] ?? 255,
  ]);
  const indices = Uint8Array.from(samples);
  const rgba = new Uint8Array(4 * indices.length).map((_, at) => (palette[indices[at >> 2]!] ?? BLACK)[at & 3]!);
  if (indices.every((index) => index < palette.length)) return { width, height, rgba, palette, indices };
  warn('some pixels have an index that is not in its palette.');
  return { width, height, rgba, palette };
}

/** One number for each channel of each pixel. */
function samplesOf(chunks: Chunks, layout: Layout, isInterlaced: boolean): Samples {
  const { width, height, depth, channels } = layout;
  // The decoder would let a small file unpack to gigabytes, and would fill in for pixels that are missing.
  const rows = inflateSync(dataOf(chunks, 'IDAT')!, { maxOutputLength: (8 * width + 8) * (height + 1) });
  const rowLength = Math.ceil((width * depth * channels) / 8);
  if (rowLength * height === 0 || rows.length < (1 + rowLength) * height)
    throw new Error('some of its pixels are missing.');
  if (![1, 2, 4, 8, 16].includes(depth) || (depth < 8 && channels > 1)) throw new Error(`its bit depth is ${depth}.`);
  if (depth < 8 && isInterlaced) return deinterlace(rows, layout);
  // It is shown only the pixels, because it refuses some valid tRNS chunks, and unpacks a profile of any size.
  const { data } = decode(Buffer.concat([SIGNATURE, ...['IHDR', 'IDAT', 'IEND'].flatMap((type) => chunks.get(type)!)]));
  if (depth >= 8) return data;
  return new Uint8Array(width * height).map((_, at) =>
    sampleAt(data, Math.floor(at / width) * rowLength, at % width, depth),
  );
}
