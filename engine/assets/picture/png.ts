import { inflateSync } from 'node:zlib';
import { PNG } from 'pngjs';
import { locate, messageOf, UserError } from '../../../common/errors.js';
import { type Bitmap, MAX_SIDE } from '../../render/raster/bitmap.js';
import type { ImportJob } from '../common/import-job.js';
import { type RgbaPicture, toBitmap } from './indexing.js';
import { isSrgbProfile, PROFILE_WARNING } from './profile.js';

/** The data of a file's chunks, by type. The chunks of one type are joined. */
type Chunks = ReadonlyMap<string, Buffer>;

const SIGNATURE = Buffer.from('\x89PNG\r\n\x1a\n', 'latin1');
const INDEXED = 3;
const CHANNELS_BY_COLOR_TYPE = [1, 0, 3, 1, 2, 0, 4];
/** A gAMA chunk holds 100,000 divided by the gamma. */
const SRGB_GAMMA = 45_455;
/** An EXIF orientation entry with any value but 1, which is upright, in either byte order. */
const EXIF_ROTATION = /0112000300000001000[2-8]|12010300010000000[2-8]00/;
const MAX_PROFILE_BYTES = 1 << 24;

/** The decoder gives colours and never indices, so it is handed this palette, in which a colour is its own index. */
const IDENTITY_PALETTE = Buffer.from(Array.from({ length: 3 * 256 }, (_, at) => Math.floor(at / 3)));

/** Reads a PNG file as a bitmap with a palette of its own. Pixels of the colour `key` become transparent. */
export function readPng(path: string, job: ImportJob, key?: number): Required<Bitmap> {
  const bytes = job.readBytes(path);
  const changes: string[] = [];
  const warn = (message: string): void => void changes.push(message);
  const bitmap = locate(path, () => toBitmap(decodePng(bytes, warn), warn, key));
  if (changes.length > 0) job.warn(path, changes.join(' Also, '));
  return bitmap;
}

function decodePng(bytes: Buffer, warn: (message: string) => void): RgbaPicture {
  if (bytes.length < 24 || !SIGNATURE.equals(bytes.subarray(0, 8))) {
    throw new UserError('this is not a PNG file. Export it as PNG from your image editor.');
  }
  const [width, height] = [bytes.readUInt32BE(16), bytes.readUInt32BE(20)];
  if (Math.max(width, height) > MAX_SIDE) {
    throw new UserError(`it is ${width}x${height}, and a side may be ${MAX_SIDE} pixels at most.`);
  }
  try {
    const chunks = chunksOf(bytes);
    if (chunks.has('acTL')) warn('this PNG is animated, and only its still picture is imported. Use a sprite sheet.');
    if (!isSrgb(chunks)) warn(PROFILE_WARNING);
    if (!hasSquarePixels(chunks)) warn('its pixel aspect ratio is not applied, so its pixels are drawn square.');
    if (EXIF_ROTATION.test(chunks.get('eXIf')?.toString('hex') ?? ''))
      warn('its EXIF orientation is not applied. Turn the picture in your image editor.');
    return decodeChunks(chunks, warn);
  } catch (error) {
    throw new UserError(`this PNG cannot be read: ${messageOf(error)}`);
  }
}

function chunksOf(bytes: Buffer): Chunks {
  const parts = new Map<string, Buffer[]>();
  for (let at = 8; !parts.has('IEND'); at += 12 + bytes.readUInt32BE(at)) {
    if (at + 8 > bytes.length || at + 8 + bytes.readUInt32BE(at) > bytes.length) throw new Error('it is cut short.');
    const type = bytes.toString('latin1', at + 4, at + 8);
    if (!parts.has(type)) parts.set(type, []);
    parts.get(type)!.push(bytes.subarray(at + 8, at + 8 + bytes.readUInt32BE(at)));
  }
  if (bytes.toString('latin1', 12, 16) !== 'IHDR' || !parts.has('IDAT')) throw new Error('it has no header or pixels.');
  return new Map(Array.from(parts, ([type, data]) => [type, Buffer.concat(data)]));
}

function hasSquarePixels(chunks: Chunks): boolean {
  const density = chunks.get('pHYs');
  return density?.length !== 9 || density.readUInt32BE(0) === density.readUInt32BE(4);
}

function isSrgb(chunks: Chunks): boolean {
  const [profile, gamma] = [chunks.get('iCCP'), chunks.get('gAMA')];
  if (!profile) return chunks.has('sRGB') || gamma?.length !== 4 || Math.abs(gamma.readUInt32BE() - SRGB_GAMMA) < 1000;
  try {
    const packed = profile.subarray(profile.indexOf(0) + 2);
    return isSrgbProfile(inflateSync(packed, { maxOutputLength: MAX_PROFILE_BYTES }));
  } catch {
    return false;
  }
}

function decodeChunks(chunks: Chunks, warn: (message: string) => void): RgbaPicture {
  const [header, packed, transparency] = [chunks.get('IHDR')!, chunks.get('IDAT')!, chunks.get('tRNS')];
  checkUnpackedSize(header, packed);
  const isIndexed = header[9] === INDEXED;
  const file = pngOf({
    IHDR: header,
    ...(isIndexed ? { PLTE: IDENTITY_PALETTE } : transparency && { tRNS: transparency }),
    IDAT: packed,
    IEND: Buffer.alloc(0),
  });
  const { width, height, data: rgba } = PNG.sync.read(file, { checkCRC: false });
  if (!isIndexed) return { width, height, rgba };

  const levels = chunks.get('PLTE')?.subarray(0, 3 * 256);
  if (!levels) throw new Error('it has no palette.');
  const palette = Array.from({ length: Math.floor(levels.length / 3) }, (_, index) => [
    ...levels.subarray(3 * index, 3 * index + 3),
    transparency?.[index] ?? 255,
  ]);
  const indices = new Uint8Array(width * height).map((_, at) => rgba[4 * at]!);
  for (let at = 0; at < indices.length; at++) {
    const color = palette[indices[at]!];
    for (let channel = 0; channel < 4; channel++) rgba[4 * at + channel] = color?.[channel] ?? (channel < 3 ? 0 : 255);
  }
  if (indices.every((index) => index < palette.length)) return { width, height, rgba, palette, indices };
  warn('some pixels have an index that is not in its palette.');
  return { width, height, rgba, palette };
}

/** The decoder would let a small file unpack to gigabytes, and would fill in for pixels that are missing. */
function checkUnpackedSize(header: Buffer, packed: Buffer): void {
  const [width, height] = [header.readUInt32BE(0), header.readUInt32BE(4)];
  const rowLength = 1 + Math.ceil((width * header[8]! * (CHANNELS_BY_COLOR_TYPE[header[9]!] ?? 0)) / 8);
  const { length } = inflateSync(packed, { maxOutputLength: (8 * width + 8) * (height + 1) });
  if (width * height === 0 || length < rowLength * height) throw new Error('some of its pixels are missing.');
}

/** A file of these chunks, with no checksums. */
function pngOf(chunks: Readonly<Record<string, Buffer>>): Buffer {
  const parts = Object.entries(chunks).flatMap(([type, data]) => {
    const head = Buffer.from(`....${type}`, 'latin1');
    head.writeUInt32BE(data.length);
    return [head, data, Buffer.alloc(4)];
  });
  return Buffer.concat([SIGNATURE, ...parts]);
}
