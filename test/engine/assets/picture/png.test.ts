import { deflateSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { colorsIn, expectLoadedOrRefused, hashOf, importFiles, patched, pngOf } from '../../../support/art.js';
import { Folder } from '../../../support/folder.js';
import { fuzz } from '../../../support/fuzz.js';

const read = (bytes) => importFiles({ 'art.png': bytes });
const hex = (levels) => `#${Buffer.from(levels).toString('hex')}`;
const GREY = { colorType: 0 };
const grey = (chunks) => pngOf(1, 1, () => [9], { ...GREY, chunks });

test.each([
  ['grey', 0, [1, 2, 4, 8, 16]],
  ['true colour', 2, [8, 16]],
  ['indexed colour', 3, [1, 2, 4, 8]],
  ['grey with alpha', 4, [8, 16]],
  ['true colour with alpha', 6, [8, 16]],
])('%s loads at every depth, interlaced or not', async (_, colorType, depths) => {
  const PLTE = Array.from({ length: 3 * 256 }, (_, at) => (at * 7) % 251);
  for (const [depth, interlaced] of depths.flatMap((depth) => [
    [depth, false],
    [depth, true],
  ])) {
    const top = 2 ** depth - 1;
    const level = (sample) => Math.round((255 * sample) / top);
    const samplesAt = (x, y) => {
      const colors = [1, 2, 3].map((channel) => (channel * 1237 * (x + 11 * y) + y) % (top + 1));
      return [...colors.slice(0, colorType % 4 === 2 ? 3 : 1), ...(colorType >= 4 ? [x === y ? 0 : top] : [])];
    };
    const colorAt = (x, y) => {
      const [first, ...rest] = samplesAt(x, y);
      if (colorType === 3) return hex(PLTE.slice(3 * first, 3 * first + 3));
      if (colorType >= 4 && x === y) return null;
      return hex((rest.length > 1 ? [first, rest[0], rest[1]] : [first, first, first]).map(level));
    };
    const chunks = colorType === 3 ? { PLTE: PLTE.slice(0, 3 * (top + 1)) } : {};
    const { value, warnings } = await read(pngOf(11, 9, samplesAt, { colorType, depth, interlaced, chunks }));
    expect(colorsIn(value)).toEqual(Array.from({ length: 99 }, (_, at) => colorAt(at % 11, Math.floor(at / 11))));
    expect(warnings).toEqual([]);
  }
});

test('an indexed picture keeps its indices where two are one colour, and where one is an opaque black', async () => {
  const chunks = { PLTE: [0, 0, 0, 9, 9, 9, 5, 5, 5, 200, 0, 0, 200, 0, 0, 0, 0, 0], tRNS: [0, 255, 0] };
  const { value } = await read(pngOf(6, 1, (x) => [x], { colorType: 3, chunks }));
  expect([...value.pixels]).toEqual([0, 1, 0, 3, 4, 5]);
});

test('a picture of one pixel may have a transparent colour', async () => {
  const bytes = pngOf(1, 1, () => [1, 2, 3], { colorType: 2, chunks: { tRNS: [0, 1, 0, 2, 0, 3] } });
  expect(colorsIn((await read(bytes)).value)).toEqual([null]);
});

test('a transparent colour, and bytes after the end of the file, are understood', async () => {
  const bytes = pngOf(2, 1, (x) => [x], { ...GREY, chunks: { tRNS: [0, 1] } });
  expect(colorsIn((await read(Buffer.concat([bytes, Buffer.from('more')]))).value)).toEqual(['#000000', null]);
});

test.each([
  ['256 greys', pngOf(256, 1, (x) => [x], GREY), (at) => [at, at, at], 1, 'h7822f2c1a9740cf4'],
  [
    'a gradient',
    pngOf(40, 40, (x, y) => [6 * x, 6 * y, 77, 255]),
    (at) => [6 * (at % 40), 6 * Math.floor(at / 40), 77],
    15,
    'h4230bdcbd0822771',
  ],
  [
    'a photograph',
    pngOf(130, 130, (x, y) => [x, y, x], { colorType: 2 }),
    (at) => [at % 130, Math.floor(at / 130), at % 130],
    12,
    'hba25257059932694',
  ],
])(
  '%s: too many colours are reduced, with one warning, to a result that never changes',
  async (_, bytes, levelsAt, error, hash) => {
    const { value, warnings } = await read(bytes);
    expect(warnings).toEqual(['art.png: there are more than 255 colours, so they were reduced to 255.']);
    const errors = colorsIn(value).flatMap((color, at) => {
      return levelsAt(at).map((level, channel) => Math.abs(level - Buffer.from(color.slice(1), 'hex')[channel]));
    });
    expect(errors.reduce((a, b) => Math.max(a, b))).toBeLessThanOrEqual(error);
    // Replays of games that keep such a picture in the RAM depend on this hash. Never update it.
    expect(hashOf(value)).toBe(hash);
  },
);

const profile = (name) => [...Buffer.from('icc\0\0'), ...deflateSync(Buffer.from(name, 'utf16le'))];

test.each([
  [pngOf(1, 1, () => [9, 9, 9, 200]), /partly transparent pixels became opaque/],
  [grey({ acTL: [0, 0, 0, 2, 0, 0, 0, 0] }), /this PNG is animated/],
  [grey({ gAMA: [0, 1, 0x86, 0xa0] }), /gamma is not applied/],
  [grey({ pHYs: [0, 0, 0, 1, 0, 0, 0, 2, 0] }), /pixel aspect ratio is not applied/],
  [grey({ eXIf: [...Buffer.from('4d4d002a000000080001011200030000000100060000', 'hex')] }), /EXIF orientation/],
  [grey({ iCCP: profile('Display P3') }), /colour profile or gamma is not applied/],
  [pngOf(1, 1, () => [3], { colorType: 3, chunks: { PLTE: [1, 2, 3] } }), /an index that is not in its palette/],
  [grey({ iCCP: profile('sRGB built-in'), gAMA: [0, 0, 0xb1, 0x8f], tEXt: [65, 0, 65] }), /^$/],
])('what a picture loses is named in a warning: %#', async (bytes, warning) => {
  expect((await read(bytes)).warnings.join()).toMatch(warning);
});

test('a picture with rows missing is refused, and not filled in', async () => {
  await expect(read(patched(grey(), [[23, 2]]))).rejects.toThrow(/art.png: .* some of its pixels are missing/);
});

test('a damaged PNG loads or is refused', async () => {
  const folder = new Folder();
  const chunks = { PLTE: [1, 2, 3, 4, 5, 6], tRNS: [0] };
  const samples = [grey(), pngOf(9, 9, (x) => [x & 1], { colorType: 3, depth: 2, interlaced: true, chunks })];
  const patches = fc.array(fc.tuple(fc.nat(150), fc.nat(255)), { minLength: 1, maxLength: 3 });
  await fuzz(
    fc.asyncProperty(fc.constantFrom(...samples), patches, (bytes, changes) => {
      folder.write('art.png', patched(bytes, changes));
      return expectLoadedOrRefused(folder, 'art.png');
    }),
    300,
  );
});

test('a PNG without its closing chunk is whole', async () => {
  const png = pngOf(2, 1, (x) => [x, 2, 3, 255]);
  expect(await importFiles({ 'a.png': png.subarray(0, -12) })).toEqual(await importFiles({ 'a.png': png }));
});
