import { expect, test } from 'vitest';
import { iconOf } from '../../../../engine/render/palette/icon.js';

const PALETTE = ['#000', '#fff', '#222', '#f00'];
const LETTERS = { '0,0,0,0': '.', '255,255,255,255': 'w', '34,34,34,255': 'p', '255,0,0,255': 'r', '0,0,255,255': 'b' };
const bitmap = (width, pixels, palette) => ({
  width,
  height: pixels.length / width,
  pixels: Uint8Array.from(pixels),
  palette,
});

function rowsOf(picture, options) {
  const rgba = iconOf(picture, PALETTE, options);
  const letters = Array.from({ length: rgba.length / 4 }, (_, at) => LETTERS[rgba.subarray(4 * at, 4 * at + 4)]);
  return letters.join('').match(new RegExp(`.{${options.size}}`, 'g'));
}

test('a small picture is enlarged by a whole factor, in the middle of the square', () => {
  expect(rowsOf(bitmap(2, [1, 3]), { size: 4 })).toEqual(['....', 'wwrr', 'wwrr', '....']);
  expect(rowsOf(bitmap(2, [1, 3]), { size: 5 })).toEqual(['.....', '.....', '.wwrr', '.wwrr', '.....']);
});

test('a large picture is reduced to fit', () => {
  expect(rowsOf(bitmap(4, [1, 1, 3, 3, 1, 1, 3, 3, 0, 0, 1, 1, 0, 0, 1, 1]), { size: 2 })).toEqual(['wr', '.w']);
});

test("an imported picture keeps its own colours, on the game's paper", () => {
  const picture = bitmap(2, [1, 0, 0, 1], ['#000', '#00f', '#0f0']);
  expect(rowsOf(picture, { size: 4, share: 0.5, isOpaque: true })).toEqual(['pppp', 'pbpp', 'ppbp', 'pppp']);
});
