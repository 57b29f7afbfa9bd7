// Writes Aseprite files, field by field as its specification lists them.
import { deflateSync } from 'node:zlib';

const word = (value) => [value & 255, (value >> 8) & 255];
const dword = (value) => [...word(value), ...word(value >> 16)];
const zeros = (count) => new Array(count).fill(0);
const string = (text) => [...word(Buffer.byteLength(text)), ...Buffer.from(text)];
const packed = (bytes) => [...deflateSync(Buffer.from(bytes.flat()))];

function sized(...fields) {
  const bytes = fields.flat(Number.POSITIVE_INFINITY);
  return [...dword(bytes.length + 4), ...bytes];
}

export const chunk = (type, ...fields) => sized(word(type), fields);

/** Each frame is a list of chunks. Frame n lasts 100 × n milliseconds, counting from 1. */
export function asepriteOf(
  frames,
  { width = 2, height = 1, depth = 32, flags = 1, transparent = 0, ratio = [1, 1] } = {},
) {
  const header = [word(0xa5e0), [frames.length, width, height, depth].map(word), dword(flags), zeros(10), transparent];
  const body = frames.map((chunks, at) =>
    sized(word(0xf1fa), word(chunks.length), word(100 * (at + 1)), zeros(6), chunks),
  );
  return Buffer.from(sized(header, zeros(5), ratio, zeros(92), body));
}

/** `flags`: 1 is visible, 8 the background, 64 a reference. `type`: 1 is a group, 2 a tilemap. */
export function layer(name, { flags = 1, type = 0, depth = 0, blend = 0, opacity = 255 } = {}) {
  return chunk(
    0x2004,
    [flags, type, depth, 0, 0, blend].map(word),
    opacity,
    zeros(3),
    string(name),
    type === 2 ? dword(0) : [],
  );
}

function celOf(layer, type, { x = 0, y = 0, opacity = 255, zIndex = 0 }, ...fields) {
  return chunk(0x2005, [layer, x, y].map(word), opacity, word(type), word(zIndex), zeros(5), fields);
}

/** One row of pixels. */
export function cel(layer, pixels, { raw = false, ...options } = {}) {
  return celOf(layer, raw ? 0 : 2, options, word(pixels.length), word(1), raw ? pixels : packed(pixels));
}

export const linkedCel = (layer, frame) => celOf(layer, 1, {}, word(frame));

export const TILE_FLIPS = { x: 0x80000000, y: 0x40000000, diagonal: 0x20000000 };

/** One row of tiles. */
export function tilemapCel(layer, tiles) {
  const masks = [0x1fffffff, ...Object.values(TILE_FLIPS)].map(dword);
  return celOf(layer, 3, {}, [tiles.length, 1, 32].map(word), masks, zeros(10), packed(tiles.map(dword)));
}

/** Square tiles, each a list of pixels. With none, the tileset links to another file. */
export function tileset(side, tiles) {
  const image = tiles ? packed(tiles.flat()) : [];
  const head = [[0, tiles ? 6 : 5, tiles?.length ?? 0].map(dword), word(side), word(side), zeros(16), string('walls')];
  return chunk(0x2023, head, tiles ? [dword(image.length), image] : zeros(8));
}

export function palette(colors) {
  return chunk(
    0x2019,
    [colors.length, 0, colors.length - 1].map(dword),
    zeros(8),
    colors.map((color) => [word(0), color]),
  );
}

/** Each tag is `[name, from, to, direction, repeat]`. */
export function tags(list) {
  const entries = list.map(([name, from, to, direction = 0, repeat = 0]) => {
    return [word(from), word(to), direction, word(repeat), zeros(10), string(name)];
  });
  return chunk(0x2018, word(list.length), zeros(8), entries);
}

/** `flags`: 1 for a nine-patch, 2 for a pivot. Each key is its frame and then its numbers. */
export const slice = (name, flags, keys) =>
  chunk(0x2022, [keys.length, flags, 0].map(dword), string(name), keys.flat().map(dword));

export const userData = (text) => chunk(0x2020, dword(1), string(text));
