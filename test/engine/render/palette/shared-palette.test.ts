import { render } from 'rcade';
import { expect, test } from 'vitest';
import { channelsOf, colorsOf, DEFAULT_PALETTE, hexOf } from '../../../../engine/render/palette/palette.js';
import { noticesOf, pictureOf, screenOf } from '../support.js';

const colors = (count, from = 0) =>
  Array.from({ length: count }, (_, n) => hexOf(((from + n + 1) * 7654321) % 2 ** 24));
const shown = (picture, palette) =>
  Array.from(screenOf((scene) => scene.sprite(picture), picture.width, 1, { palette }).pixels, (at) => palette[at]);

test('the colours of pictures, animations and maps are added after the default ones', () => {
  const [a, b, c, d] = ['#000010', '#000020', '#000030', '#000040'].map((color) => pictureOf([color, '#123456'], [1]));
  const map = Object.create(Object.create(null, { images: { value: [d] } }), { tileset: { value: [null, c] } });
  expect(render.palette(a, { frames: [b, a] }, map)).toEqual([
    ...DEFAULT_PALETTE,
    ...['#000010', '#000020', '#000030', '#000040'],
  ]);
  expect(render.palette(pictureOf([DEFAULT_PALETTE[4]]))).toEqual(DEFAULT_PALETTE);
  expect(render.palette(['#000', '#fff', '#111'], a)).toEqual(['#000', '#fff', '#111', '#000010']);
});

test.each([240, 253, 255])('%i colours are shown exactly, with a light ink and a dark paper', (count) => {
  const pictures = [pictureOf(colors(100)), pictureOf(colors(count - 100, 100))];
  const palette = render.palette(...pictures);
  expect(pictures.flatMap((picture) => shown(picture, palette))).toEqual(colors(count));
  expect([channelsOf(colorsOf(palette)[1])[1] > 200, channelsOf(colorsOf(palette)[2])[1] < 50]).toEqual([true, true]);
});

test('an index that text art uses keeps its colour when the palette is full', () => {
  const palette = render.palette(pictureOf(colors(254)), render.makeSprite('g', { lookup: { g: 15 } }));
  expect(palette[15]).toBe(DEFAULT_PALETTE[15]);
});

test('more colours are reduced to near ones, with a notice, whatever the order of the pictures', () => {
  const pictures = [0, 1, 2, 3].map((blue) =>
    pictureOf(
      Array.from({ length: 225 }, (_, n) => hexOf(((n % 15) << 20) | (Math.floor(n / 15) << 12) | (blue << 2))),
    ),
  );
  let palette = [];
  expect(noticesOf(() => (palette = render.palette(...pictures)))).toEqual([
    expect.stringContaining('900 colours to 255'),
  ]);
  expect([palette.length, palette]).toEqual([256, render.palette([...pictures].reverse())]);
  const levels = (list) => list.flatMap((color) => channelsOf(Number.parseInt(color.slice(1), 16)));
  const wanted = levels(pictures.flatMap((picture) => picture.palette.slice(1)));
  const errors = levels(pictures.flatMap((picture) => shown(picture, palette))).map((it, at) =>
    Math.abs(it - wanted[at]),
  );
  expect(Math.max(...errors)).toBeLessThanOrEqual(8);
});

test('an argument without a picture is refused', () => {
  expect(() => render.palette('hero.png')).toThrow('but "hero.png" holds no picture.');
});
