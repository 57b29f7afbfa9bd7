import { render } from 'rcade';
import { expect, test } from 'vitest';
import { importFrom } from '../../../support/art.js';
import { Folder } from '../../../support/folder.js';
import { rowsOf } from '../../../support/games.js';
import { squaresOf, trueTypeOf } from '../../../support/truetype.js';

const ART = { A: ['.#.', '###', '#.#', '...'], j: ['.#', '..', '.#', '#.'], 山: ['..#..', '#.#.#', '#####', '.....'] };

function pixelFont(unitsPerEm, side, { kerning = {}, ...drawing } = {}) {
  const glyph = (rows) => ({
    advance: Math.round((rows[0].length + 1) * side),
    contours: squaresOf(rows, side, drawing),
  });
  const glyphs = Object.fromEntries(Object.entries(ART).map(([name, rows]) => [name, glyph(rows)]));
  return trueTypeOf(glyphs, { unitsPerEm, ascent: Math.round(3 * side), descent: Math.round(side), kerning });
}

const importFont = (bytes, query = '') => importFrom(new Folder({ 'font.ttf': bytes }), `font.ttf${query}`);
const inkOf = (bitmap) => rowsOf(bitmap).map((row) => row.replaceAll('0', '.').replaceAll('1', '#'));
const WORD = ['.#...#...#...', '###....#.#.#.', '#.#..#.#####.', '....#........'];

test.each([
  ['whole units', 1024, 128, ''],
  ['whole units, and its size given', 1024, 128, '?size=8'],
  ['rounded units', 2048, 2048 / 12, ''],
  ['no whole number to the em', 1024, 100, ''],
])('a pixel font whose pixels have %s comes out exact', async (_, unitsPerEm, side, query) => {
  const { value, warnings } = await importFont(pixelFont(unitsPerEm, side), query);
  expect(inkOf(render.text('Aj山', value))).toEqual(WORD);
  expect(warnings).toEqual([]);
});

test.each([[{ shift: 0.4 }], [{ shift: -0.45, fat: 0.09 }]])(
  'a pixel font with %j comes out exact',
  async (options) => {
    const { value } = await importFont(pixelFont(1000, 62.5, options));
    expect(inkOf(render.text('Aj山', value))).toEqual(WORD);
  },
);

test('a pixel font doubles exactly, and gets a warning at an uneven size', async () => {
  const bytes = pixelFont(1024, 128);
  const doubled = WORD.flatMap((row) => [row, row]).map((row) => row.replace(/./g, '$&$&'));
  expect(inkOf(render.text('Aj山', (await importFont(bytes, '?size=16')).value))).toEqual(doubled);
  expect((await importFont(bytes, '?size=12')).warnings).toEqual([
    'font.ttf: it is a pixel font of size 8, so its letters are uneven at size 12.',
  ]);
});

test('pairs are kerned', async () => {
  const { value } = await importFont(pixelFont(1024, 128, { kerning: { Aj: -128 } }));
  expect(['Aj', 'jA', 'AA'].map((text) => render.measureText(text, value).width)).toEqual([6, 7, 8]);
});

// biome-ignore format: points
const SMOOTH = trueTypeOf(
  {
    l: { advance: 300, contours: [[[103, 0], [103, 597], [141, 597], [141, 0]]] },
    o: { advance: 600, contours: [
      [[0, 0, 'control'], [0, 600, 'control'], [600, 600, 'control'], [600, 0, 'control']],
      [[207, 193], [391, 193], [391, 411], [207, 411]],
    ] },
  },
  { unitsPerEm: 1000, ascent: 600, descent: 0 },
);

test('a smooth font has its curves, its holes, and strokes that are thinner than a pixel', async () => {
  const { value } = await importFont(SMOOTH, '?size=10');
  expect(inkOf(render.text('lo', value))).toEqual([
    '.#..####.',
    '.#.######',
    '.#.##..##',
    '.#.##..##',
    '.#.######',
    '.#..####.',
  ]);
});

test.each([
  [SMOOTH, '', 'font.ttf: it has no grid of square pixels, so give its size in the import, by adding ?size=16.'],
  [SMOOTH, '?size=big', 'font.ttf: its size must be from 1 to 128 pixels, not "big".'],
  [SMOOTH.subarray(0, 150), '?size=8', 'font.ttf: this is not a TrueType or OpenType font, or it is damaged'],
  ['<html>', '', 'font.ttf: this is not a TrueType or OpenType font'],
])('a font that cannot be used is refused: %#', async (bytes, query, message) => {
  await expect(importFont(bytes, query)).rejects.toThrow(message);
});
