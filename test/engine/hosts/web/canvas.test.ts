import { expect, test } from 'vitest';
import { playingScale } from '../../../../engine/hosts/web/canvas.js';

test.each([
  ['the largest whole scale', 390, 1, 2],
  ['a whole scale that fills exactly two thirds', 240, 1, 1],
  ['fitted where a whole scale fills less', 304, 1, 1.9],
  ["whole in the device's own pixels", 390, 3, 7 / 3],
  ['shrunk in a room that is too small', 80, 1, 0.5],
])('the picture is %s', (_, width, density, scale) => {
  expect(playingScale({ width: 160, height: 80 }, { width, height: 1000 }, density)).toBeCloseTo(scale);
});
