import { expect, test } from 'vitest';
import { placePicture, playingScale } from '../../../../engine/hosts/web/canvas.js';

test.each([
  ['the largest whole scale', 390, 1, 2],
  ['a whole scale that fills exactly two thirds', 240, 1, 1],
  ['fitted where a whole scale fills less', 304, 1, 1.9],
  ["whole in the device's own pixels", 390, 3, 7 / 3],
  ['shrunk in a room that is too small', 80, 1, 0.5],
])('the picture is %s', (_, width, density, scale) => {
  expect(playingScale({ width: 160, height: 80 }, { width, height: 1000 }, density)).toBeCloseTo(scale);
});

test.each([
  ['stays in the middle if that is clear of the corner', [420, 160], false, [50, 0, 2, true]],
  ['moves down', [330, 200], false, [5, 36, 2, true]],
  ['moves left', [360, 170], false, [4, 5, 2, true]],
  ['is covered if there is no room', [640, 320], false, [0, 0, 4, false]],
  ['shrinks if there is no room, and it may', [640, 320], true, [80, 40, 3, true]],
])('with a button in the corner, the picture %s', (_, [width, height], mayShrink, place) => {
  expect(Object.values(placePicture({ width: 160, height: 80 }, { width, height }, 36, mayShrink, 1))).toEqual(place);
});
