import { RAM, render } from 'rcade';
import { expect, test } from 'vitest';
import { romOf } from '../../../support/games.js';
import { artOf } from '../support.js';

const { tiny, small, plain } = render.fonts;
const range = (from, to) => Array.from({ length: to - from + 1 }, (_, at) => String.fromCodePoint(from + at));
const LATIN = [...range(0xa1, 0xac), ...range(0xae, 0x17f), ...'ȘșȚț‐–—‘’‚“”„†‡•…‰‹›€™−'];
const shown = (text, font) => artOf(render.text(text, font));

test('plain has Latin-1, Latin Extended-A and typographic punctuation, each in one cell', () => {
  expect(LATIN.filter((letter) => !shown(letter, plain).includes('1'))).toEqual([]);
  expect(new Set(LATIN.map((letter) => JSON.stringify(render.measureText(letter, plain))))).toEqual(
    new Set(['{"width":6,"height":9}']),
  );
});

test('no two letters of plain look alike, but for the two that do in print', () => {
  const letters = [...range(0x41, 0x7a), ...LATIN].filter((letter) => /\p{L}/u.test(letter));
  const pictures = letters.map((letter) => shown(letter, plain));
  expect(letters.filter((_, at) => pictures.indexOf(pictures[at]) !== at)).toEqual(['Đ']);
});

test('an accent is the same however it is typed, and in a font made from plain', () => {
  expect(shown('É', plain)).toBe('...1.. ..1... 11111. 1..... 1111.. 1..... 1..... 11111. ......');
  expect(shown('E\u0301', plain)).toBe(shown('É', plain));
  expect(shown('É', { ...plain, glyphs: { ...plain.glyphs } })).toBe(shown('É', plain));
});

test('the small fonts fall back to the unaccented letter', () => {
  for (const font of [tiny, small]) expect(shown('Déjà vu – It’s Łódź', font)).toBe(shown("Deja vu - It's Lodz", font));
});

test('a glyph that is still missing is one blank cell', () => {
  expect(shown('a❤️b≠c👩‍👩‍👧', small)).toBe(shown('a b c ', small));
});

test('the built-in fonts hash as they did in the first release', () => {
  expect(RAM.init(romOf({ startup: () => render.fonts }), { seed: '0' }).hash()).toBe('h44a60e0499db9b48');
});
