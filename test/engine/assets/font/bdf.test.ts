import fc from 'fast-check';
import { render } from 'rcade';
import { expect, test } from 'vitest';
import { expectLoadedOrRefused, importFiles, patched } from '../../../support/art.js';
import { Folder } from '../../../support/folder.js';
import { fuzz } from '../../../support/fuzz.js';
import { rowsOf } from '../../../support/games.js';

const glyph = (code, advance, box, rows) =>
  `STARTCHAR x\nENCODING ${code}\nSWIDTH 500 0\nDWIDTH ${advance} 0\nBBX ${box}\nBITMAP\n${rows.replaceAll(' ', '\n')}\nENDCHAR`;
const bdf = (glyphs, [registry, encoding] = ['ISO10646', 1]) => `STARTFONT 2.1
COMMENT made for this test
SIZE 4 75 75
FONTBOUNDINGBOX 9 4 0 -1
STARTPROPERTIES 4
FONT_ASCENT 3
FONT_DESCENT 1
CHARSET_REGISTRY "${registry}"
CHARSET_ENCODING "${encoding}"
ENDPROPERTIES
CHARS ${glyphs.length}
${glyphs.join('\n')}
ENDFONT
`;
const dot = (code) => glyph(code, 2, '1 1 0 0', '80');
const FONT = bdf([
  glyph(0x416, 10, '9 2 0 1', 'FF80 8880'),
  glyph(0x1f600, 3, '1 2 1 -1', '80 80'),
  glyph(32, 1, '0 0 0 0', ''),
]);

test.each([
  ['as it is written', FONT],
  ['with Windows line endings and a byte order mark', `\ufeff${FONT.replaceAll('\n', '\r\n')}`],
])('a font %s draws each glyph on the baseline, with its own advance', async (_, text) => {
  const { value, warnings } = await importFiles({ 'font.bdf': text });
  expect(rowsOf(render.text('😀 Ж', value)).map((row) => row.slice(0, 13))).toEqual([
    '0000111111111',
    '0000100010001',
    '0100000000000',
    '0100000000000',
  ]);
  expect(warnings).toEqual([]);
});

test.each([
  [['ISO8859', 1], 0xe9, 'é'],
  [['ISO8859', 5], 0xb6, 'Ж'],
  [['KOI8', 'R'], 0xf6, 'Ж'],
  [['microsoft', 'cp1251'], 0xc6, 'Ж'],
  [['JISX0208.1990', 0], 0x2422, 'あ'],
  [['GB2312.1980', 0], 0x5650, '中'],
  [['KSC5601.1987', 0], 0x3021, '가'],
])('the codes of %s become Unicode', async (charset, code, character) => {
  expect(Object.keys((await importFiles({ 'font.bdf': bdf([dot(code)], charset) })).value.glyphs)).toEqual([character]);
});

test('two fonts in one file become one, on a common baseline, and the first has the say', async () => {
  const taller = bdf([glyph(0xb6, 1, '1 1 0 0', '80'), glyph(66, 1, '1 1 0 3', '80')], ['ISO8859', 5]);
  const { value, warnings } = await importFiles({
    'font.bdf': bdf([dot(0x416)]) + taller.replace('FONT_ASCENT 3', 'FONT_ASCENT 4'),
  });
  expect(rowsOf(render.text('ЖB', value))).toEqual(['001', '000', '000', '100', '000']);
  expect(warnings).toEqual(['font.bdf: it holds several fonts, and 1 glyphs that an earlier one has were left out.']);
});

test('glyphs with no character, and an unknown character set, get warnings', async () => {
  const { value, warnings } = await importFiles({ 'font.bdf': bdf([dot(-1), dot(65)], ['Misc', 'FontSpecific']) });
  expect(Object.keys(value.glyphs)).toEqual(['A']);
  expect(warnings).toEqual([
    'font.bdf: its character set "Misc-FontSpecific" is unknown, so its codes are read as Unicode.',
    'font.bdf: 1 of its 2 glyphs stand for no Unicode character, so they were left out.',
  ]);
});

test.each([
  ['\0\x01\0\0', /font.bdf: this is not a BDF font/],
  [bdf([glyph(65, 2, '1 2 0 0', '80')]), /font.bdf:19: this glyph needs 2 rows in hexadecimal, and here is "ENDCHAR"/],
  [bdf([glyph(65, 2, '1 1 0 0', '80 80')]), /font.bdf:19: this glyph should end after 1 rows/],
  [bdf([glyph(65, 2, '9999 1 0 0', '80')]), /font.bdf:16: BBX needs 4 whole numbers of at most 256/],
  [FONT.replace('75 75', '75 75 4'), /font.bdf:3: fonts with shades of grey are not supported/],
  [FONT.replace('ENDFONT', ''), /this font is cut short/],
])('a font that cannot be used is refused with its line: %#', async (text, message) => {
  await expect(importFiles({ 'font.bdf': text })).rejects.toThrow(message);
});

test('a damaged font loads or is refused', async () => {
  const folder = new Folder();
  const characters = fc.constantFrom(...Buffer.from('\n -09F".x'));
  await fuzz(
    fc.asyncProperty(fc.array(fc.tuple(fc.nat(FONT.length), characters), { maxLength: 4 }), (changes) => {
      folder.write('font.bdf', patched(FONT, changes));
      return expectLoadedOrRefused(folder, 'font.bdf');
    }),
    300,
  );
});
