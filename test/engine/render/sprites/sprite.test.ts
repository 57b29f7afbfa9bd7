import { render } from 'rcade';
import { expect, test } from 'vitest';
import { bitmapOf, romOf } from '../../../support/games.js';
import { noticesOf, screenOf } from '../support.js';

const frames = ['3', '4', '5'].map((pixel) => bitmapOf([pixel]));

/** What an animation shows on ten ticks in a row, at 20 ticks per second. */
function film(animation, from = 0) {
  const draw = (scene) => {
    for (let x = 0; x < 10; x++) scene.sprite(animation, x, 0, { since: -from - x });
  };
  return screenOf(draw, 10, 1, { framerate: 20, sprites: { after: bitmapOf(['9']) } }).pixels.join('');
}

test.each([
  [{ durations: [100, 50, 150] }, '3345553345'],
  [{ durations: [100, 0, 50] }, '3353353353'],
  [{ durations: [75, 75, 75] }, '3345534453'],
  [{ durations: [100, 50, 150], loop: false }, '3345555555'],
  [{ durations: [100, 50, 60], next: 'after' }, '3345599999'],
  [{ framerate: 10, loop: false }, '3344555555'],
  [{ loop: false, next: 'after' }, '3459999999'],
])('an animation with %j shows %s', (fields, expected) => {
  expect(film({ frames, ...fields })).toBe(expected);
});

test('durations that are not whole ticks do not drift', () => {
  expect(film({ frames, durations: [75, 75, 75] }, 9e8)).toBe('3345534453');
});

test.each([[[1, 2]], [[0, 0, 0]], [[1, -1, 1]], [[1, '2', 3]], [100]])('the durations %j are refused', (durations) => {
  expect(() => romOf({ sprites: { walk: { frames, durations } } })).toThrow(
    'sprites.walk must have one duration in milliseconds for each frame',
  );
});

test('a lookup key of two letters gets a notice', () => {
  expect(noticesOf(() => render.makeSprite('ab', { lookup: { ab: 3, '❤️': 4 } }))).toEqual([
    'lookup["ab"] is never used, because it is not one letter.',
  ]);
});
