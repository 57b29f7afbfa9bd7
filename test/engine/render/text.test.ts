import { render } from 'rcade';
import { expect, test } from 'vitest';
import { rowsOf } from '../../support/games.js';

const font = render.makeFont(['# .', '# #'], 'ab', { width: 1, kerning: 0, linespacing: 0 });

test('makeFont cuts glyphs from a strip, and counts them', () => {
  expect([rowsOf(font.glyphs.a), rowsOf(font.glyphs.b)]).toEqual([
    ['1', '1'],
    ['0', '1'],
  ]);
  expect(() => render.makeFont(['# #'], 'abc', { width: 1 })).toThrow(
    'the strip shows 2 glyphs of width 1, but 3 characters are named.',
  );
});

test('alignment works without wrap, wrap works with newlines, and lines can touch', () => {
  expect(rowsOf(render.text('aaa\nb', font, { alignment: 'right' }))).toEqual(['111', '111', '000', '001']);
  expect(rowsOf(render.text('a b\naa b', font, { wrap: 3 }))).toEqual(['100', '101', '110', '110', '000', '100']);
});

test('lookup adds to the default characters, and a first line with art is kept', () => {
  expect(rowsOf(render.makeSprite('r_.\n#', { lookup: { r: 3 } }))).toEqual(['320', '100']);
});

test.each([
  ['tiny', 3, 3, /[A-Z\d]/],
  ['small', 3, 5, /[!-`{-~]/],
  ['plain', 5, 8, /[!-~]/],
])('the %s font is %i by %i, and no two of its glyphs are alike', (name, width, height, covered) => {
  const characters = Array.from({ length: 127 }, (_, code) => String.fromCharCode(code)).filter((character) =>
    covered.test(character),
  );
  const pictures = characters.map((character) => render.fonts[name].glyphs[character].pixels.join(''));
  expect(render.fonts[name]).toMatchObject({ width, height });
  expect(
    characters.filter((_, index) => pictures.indexOf(pictures[index]) !== index || !pictures[index].includes('1')),
  ).toEqual([]);
});
