import { deflateSync } from 'node:zlib';
import { RAM, ROM, render } from 'rcade';
import { expect } from 'vitest';
import { AssetError, importAsset } from '../../engine/assets/importers.js';
import { Folder } from './folder.js';

/** Imports one file as a bundler would, and runs its module. Paths in warnings are relative to the folder. */
export async function importFrom(folder, name) {
  const { source, sharedModules, files, warnings } = await importAsset(folder.path(name), 'node');
  const relative = (text) => text.replace(folder.root, '').slice(1);
  const bodyOf = (module) =>
    module
      .replace(/^export default /m, 'return ')
      .replace(
        /^import (\w+) from '(.*)'/gm,
        (_, name, from) => `const ${name} = (() => {${bodyOf(sharedModules.get(from))}})()`,
      );
  const value = new Function(bodyOf(source))();
  return { value, files: files.map(relative).sort(), warnings: warnings.map(relative) };
}

/** Imports the first of these files. */
export function importFiles(files) {
  return importFrom(new Folder(files), Object.keys(files)[0]);
}

/** A damaged file must either load, or be refused by a check that was written for it. */
export async function expectLoadedOrRefused(folder, name) {
  const error = await importFrom(folder, name).then(
    () => undefined,
    (error) => error,
  );
  if (error) expect(error).toBeInstanceOf(AssetError);
  expect(error?.cause).toBeUndefined();
}

/** A copy of some bytes, with each `[position, byte]` written over it. Positions wrap around. */
export function patched(bytes, patches) {
  const copy = Buffer.from(bytes);
  for (const [at, byte] of patches) copy[at % copy.length] = byte;
  return copy;
}

/** `#rrggbb` for each pixel, or null where it is transparent. */
export const colorsIn = ({ pixels, palette }) => Array.from(pixels, (pixel) => (pixel ? palette[pixel] : null));

/** Draws one frame in a palette that has all of `art`'s colours. A pixel that nothing was drawn on is null. */
export function screenOf(art, screen, draw, ticks = 0) {
  const palette = render.palette(art);
  const ram = RAM.init(ROM.init({ name: 'art', screen, palette, startup: () => ({}), custom() {}, draw }));
  ram.seek(ticks);
  return Array.from(render.ram(ram).pixels, (pixel) => (pixel === 2 ? null : palette[pixel]));
}

/** The hash of a RAM that holds `objects`. */
export function hashOf(objects, engine = { RAM, ROM }) {
  const rom = engine.ROM.init({
    name: 'art',
    screen: { width: 1, height: 1 },
    startup: () => ({ objects }),
    custom() {},
  });
  return engine.RAM.init(rom, { seed: '0' }).hash();
}

function crc32(bytes) {
  let crc = ~0;
  for (const byte of bytes) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  }
  return ~crc >>> 0;
}

const dword = (value) => [value >>> 24, value >> 16, value >> 8, value];

/** For each pass of an interlaced picture: its first column and row, and its steps across and down. */
// biome-ignore format: a table
const ADAM7 = [[0, 0, 8, 8], [4, 0, 8, 8], [0, 4, 4, 8], [2, 0, 4, 4], [0, 2, 2, 4], [1, 0, 2, 2], [0, 1, 1, 2]];

/** Writes a PNG of any kind. `samplesAt(x, y)` gives a pixel's samples, and `chunks` go before the pixels. */
export function pngOf(width, height, samplesAt, { colorType = 6, depth = 8, interlaced = false, chunks = {} } = {}) {
  const rows = [];
  let above = [];
  for (const [left, top, across, down] of interlaced ? ADAM7 : [[0, 0, 1, 1]]) {
    for (let y = top; y < height && left < width; y += down) {
      let bits = '';
      for (let x = left; x < width; x += across) {
        for (const sample of samplesAt(x, y)) bits += sample.toString(2).padStart(depth, '0');
      }
      const row = bits.match(/.{1,8}/g).map((byte) => Number.parseInt(byte.padEnd(8, '0'), 2));
      // Every second row is stored as its difference from the row above.
      const isFiltered = y !== top && (y - top) % (2 * down) !== 0;
      rows.push(isFiltered ? 2 : 0, ...row.map((byte, at) => byte - (isFiltered ? above[at] : 0)));
      above = row;
    }
  }
  const IHDR = [...dword(width), ...dword(height), depth, colorType, 0, 0, Number(interlaced)];
  const parts = Object.entries({ IHDR, ...chunks, IDAT: deflateSync(Buffer.from(rows)), IEND: [] }).map(
    ([type, data]) => {
      const body = Buffer.from([...Buffer.from(type), ...data]);
      return Buffer.from([...dword(data.length), ...body, ...dword(crc32(body))]);
    },
  );
  return Buffer.concat([Buffer.from('\x89PNG\r\n\x1a\n', 'latin1'), ...parts]);
}
