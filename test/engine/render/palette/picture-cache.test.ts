import { expect, test } from 'vitest';
import { cachedPicture } from '../../../../engine/render/palette/picture-cache.js';
import { makeConstant } from '../../../../engine/state/values/constants.js';
import { pictureOf } from '../support.js';

const [RED, BLUE] = ['#ff0000', '#0000ff'];
const palette = ['#000000', '#ffffff', BLUE, RED];

test('a constant picture is converted once for a palette', () => {
  const picture = makeConstant(pictureOf([RED, BLUE]));
  expect([...cachedPicture(picture, palette).pixels]).toEqual([3, 2]);
  expect(cachedPicture(picture, palette)).toBe(cachedPicture(picture, palette));
  expect([...cachedPicture(picture, ['#000000', BLUE, RED]).pixels]).toEqual([2, 1]);
});

test('a picture that can change is converted again', () => {
  const picture = pictureOf([RED, BLUE]);
  cachedPicture(picture, palette);
  picture.pixels[0] = 2;
  expect([...cachedPicture(picture, palette).pixels]).toEqual([2, 2]);
});

test('a picture whose indices already match is not copied', () => {
  const picture = pictureOf(palette.slice(1));
  expect(cachedPicture(picture, palette)).toBe(picture);
});
