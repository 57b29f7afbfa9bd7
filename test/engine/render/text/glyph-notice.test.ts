import { expect, test } from 'vitest';
import { noticesOf, screenOf } from '../support.js';

test('each missing glyph is named once, and spaces and accented letters are not missing', () => {
  const draw = (scene) => {
    scene.text('é\u00a0日本\t日\n');
    scene.text('本❤️');
  };
  expect(noticesOf(() => [1, 2].map(() => screenOf(draw, 4, 4))).map((notice) => /"(.*)"/.exec(notice)[1])).toEqual([
    '日本',
    '❤',
  ]);
});
