import { RAM, render } from 'rcade';
import { expect, test } from 'vitest';
import { bitmapOf, ramHolding, romOf, rowsOf } from '../../../support/games.js';
import { artOf, pictureOf, screenOf } from '../support.js';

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

const textOn = (content, x, y, style, width = 9, height = 7, fields = {}) =>
  artOf(screenOf((scene) => scene.text(content, x, y, style), width, height, fields));

test('a proportional font gives each letter its own width, and wraps and aligns by pixels', () => {
  const narrow = render.makeFont('.#. ###', 'im', { width: 3, linespacing: 0, proportional: true });
  expect(artOf(render.text('imi m', narrow))).toBe('1.111.1....111.');
  expect(artOf(render.text('ii m', narrow, { wrap: 6, alignment: 'center' }))).toBe('.1.1. .111.');
  expect(artOf(render.text('mmm', narrow, { wrap: 8 }))).toBe('111.111. 111.....');
});

test('glyphs can have an advance and a position, as those of a BDF font do, and are not cut off', () => {
  const glyphs = {
    n: { ...bitmapOf(['33']), advance: 3, left: 0, top: 1 },
    j: { ...bitmapOf(['44']), advance: 1, left: -1, top: 2 },
    '\u0331': { ...bitmapOf(['5']), advance: 0, left: -3, top: 0 },
  };
  const bdf = { width: 3, height: 2, kerning: 0, linespacing: 0, proportional: true, glyphs };
  expect(artOf(render.text('jn\u0331n', bdf))).toBe('..5..... ..33.33. 44......');
  expect(textOn('jn', 1, 0, { font: bdf }, 4, 3)).toBe('.... ..33 44..');
});

test('a font cut from a picture keeps its colours, and color replaces the lightest', () => {
  const picture = pictureOf(['#f7d54d', '#f28d35'], [1, 1, 0, 2, 0, 0, 2, 0, 0, 1, 0, 0], 3);
  const cut = render.makeFont(picture, 'abcd', { width: 1, height: 2, kerning: 0, linespacing: 0 });
  expect(() => render.makeFont(picture, 'abc', { width: 1, height: 2 })).toThrow('shows 6 glyphs');
  expect(textOn('abd', 0, 0, { font: cut }, 3, 2)).toBe('554 4.5');
  expect(textOn('abd', 0, 0, { font: cut, color: 9 }, 3, 2)).toBe('994 4.9');
  expect(artOf(screenOf((scene) => scene.sprite(render.text('abd', cut)), 3, 2))).toBe('554 4.5');
});

test('text in a coloured font hashes as a bitmap without a palette, and keeps its palette through a rewind', () => {
  const colored = render.makeFont(pictureOf(['#f7d54d', '#f28d35']), 'ab', { width: 1 });
  const ram = ramHolding(() => render.text('ab', colored));
  const { width, height, pixels } = ram.objects;
  expect(ram.hash()).toBe(RAM.init(romOf({ startup: () => ({ width, height, pixels }) }), { seed: ram.seed }).hash());
  ram.seek(5);
  ram.seek(1);
  expect(ram.objects.palette).toEqual(colored.glyphs.a.palette);
});

test("a picture font of one colour is drawn in the text's colour", () => {
  const black = pictureOf(['#000000']);
  const cut = render.makeFont(black, 'a', { width: 1, linespacing: 0 });
  for (const font of [cut, { ...cut, glyphs: { a: black } }]) {
    expect([textOn('a', 0, 0, { font }, 1, 1), textOn('a', 0, 0, { font, color: 7 }, 1, 1)]).toEqual(['1', '7']);
  }
});

test('an outline and a shadow surround the letters without moving them', () => {
  expect(textOn('b', 1, 0, { font, outline: 3 }, 4, 4)).toBe('333. 313. 333. ....');
  expect(textOn('b', 1, 0, { font, shadow: 4 }, 4, 4)).toBe('.... .1.. ..4. ....');
  expect(textOn('b', 1, 0, { font, outline: 3, shadow: 4 }, 4, 4)).toBe('333. 3134 3334 .444');
});

test('text is centred on a point, line by line, and scaled about it', () => {
  const centred = { origin: 'center', alignment: 'center' };
  expect(textOn('H', 4, 3, centred)).toBe(textOn('H', 3, 0));
  expect(textOn('H', 4, 3, { ...centred, wrap: 40 })).toBe(textOn('H', 3, 0));
  expect(
    textOn('HH\nH', 4, 0, { ...centred, origin: 'top' })
      .split(' ')
      .slice(4),
  ).toEqual(['.1.1.1.1.', '.........', '...1.1...']);
  expect(textOn('a', 2, 2, { font, origin: 'center', scale: 2 }, 4, 4)).toBe('.11. .11. .11. .11.');
});

test.each([[{}], [{ wrap: 30, alignment: 'right' }], [{ outline: 3, shadow: 4, linespacing: 0 }]])(
  'measureText gives the size of the bitmap, with %j',
  (options) => {
    const { width, height } = render.text('Été à\nParis', render.fonts.plain, options);
    expect(render.measureText('Été à\nParis', render.fonts.plain, options)).toEqual({ width, height });
  },
);

test('reveal draws the first letters where they are in the whole text', () => {
  const shown = (reveal) =>
    artOf(
      screenOf((scene) => scene.text('aa aaa', 2, 2, { font, wrap: 4, origin: 'center', reveal }), 4, 4, {
        data: { font },
      }),
    );
  const letters = (reveal) => shown(reveal).replace(/[. ]/g, '').length / 2;
  expect([-1, 0, 0.2, 0.6, 1, 2].map(letters)).toEqual([0, 0, 1, 3, 5, 5]);
  expect([...shown(0.6)].every((pixel, at) => pixel === '.' || pixel === shown(1)[at])).toBe(true);
  expect(() => shown(Number.NaN)).toThrow('reveal must be a number');
});

test('fonts that share their glyphs do not share their cached texts', () => {
  const { plain } = render.fonts;
  const variants = [
    plain,
    { ...plain, proportional: true },
    { ...plain, kerning: 2 },
    { ...plain, width: 7, height: 9 },
  ];
  const drawn = (font) => artOf(screenOf((scene) => scene.text('ii\ni', 0, 0, { font }), 16, 24));
  expect(new Set(variants.map(drawn)).size).toBe(variants.length);
});
