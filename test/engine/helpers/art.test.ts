import { render, tilemap } from 'rcade';
import { expect, test } from 'vitest';
import { lettersOf } from '../../../engine/helpers/art.js';

test.each(['a❤️b', 'e\u0301\u0323x', '👩‍👩‍👧👍🏽1️⃣', '🇫🇷🇩🇪🇫', '🏴󠁧󠁢󠁳󠁣󠁴󠁿!', '한글'.normalize('NFD'), 'ที่นี่', 'a\u200db'])(
  'the letters of %s are its graphemes',
  (text) => {
    expect(lettersOf(text)).toEqual(Array.from(new Intl.Segmenter().segment(text), ({ segment }) => segment));
  },
);

test('a grapheme is one pixel, tile or glyph, however it is typed', () => {
  expect([...render.makeSprite('❤️.❤é', { lookup: { '❤️': 3, 'e\u0301': 4 } }).pixels]).toEqual([3, 0, 3, 4]);
  expect([...tilemap.make('❤️.❤️', { lookup: { '❤': 3 } }).tiles]).toEqual([3, 0, 3]);
  const font = render.makeFont('# _', '❤️a', { width: 1, kerning: 0, linespacing: 0 });
  expect([...render.text('a❤️❤', font).pixels]).toEqual([2, 1, 1]);
});

test('art whose lookup names the parts of a grapheme keeps them apart', () => {
  expect([...tilemap.make('🇦🇧', { lookup: { '🇦': 1, '🇧': 2 } }).tiles]).toEqual([1, 2]);
});
