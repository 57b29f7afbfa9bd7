import { render } from 'rcade';
import { expect, test } from 'vitest';
import { colorsIn, importFiles, pngOf } from '../../../support/art.js';
import { rowsOf } from '../../../support/games.js';

const CHARS = [
  { id: 65, x: 0, y: 0, width: 2, height: 2, xoffset: 0, yoffset: 0, xadvance: 3, page: 0, chnl: 15 },
  { id: 66, x: 2, y: 0, width: 1, height: 2, xoffset: 1, yoffset: 1, xadvance: 2, page: 0, chnl: 15 },
];
const fieldsOf = (char, quote) =>
  Object.entries(char)
    .map(([key, value]) => `${key}=${quote}${value}${quote}`)
    .join(' ');
const TEXT = `info face="A test" size=3 padding=0,0,0,0
common lineHeight=3 base=2 pages=1
page id=0 file="page 0.png"
chars count=2
${CHARS.map((char) => `char ${fieldsOf(char, '')}`).join('\r\n')}
kernings count=1
kerning first=65 second=66 amount=-1
`;
const XML = `<?xml version="1.0"?>
<font><common lineHeight="3"/><pages><page id="0" file="page 0.png"/></pages>
<chars>${CHARS.map((char) => `<char ${fieldsOf(char, '"')}/>`).join('')}</chars>
<kernings><kerning first="65" second="66" amount="-1"/></kernings></font>`;
const words = (...values) => [...new Uint8Array(Int16Array.from(values).buffer)];
const block = (type, bytes) => [type, ...words(bytes.length, 0), ...bytes];
const BINARY = Buffer.from([
  ...Buffer.from('BMF\x03'),
  ...block(2, [...words(3, 2, 3, 2, 1), 0, 0, 0, 0, 0]),
  ...block(3, [...Buffer.from('page 0.png\0')]),
  ...block(
    4,
    CHARS.flatMap(({ id, page, chnl, ...rest }) => [...words(id, 0, ...Object.values(rest)), page, chnl]),
  ),
  ...block(5, words(65, 0, 66, 0, -1)),
]);

const levelAt = (x, y) => (x === 1 && y === 0 ? 60 : 200);
const WHITE = pngOf(3, 2, (x, y) => [255, 255, 255, levelAt(x, y)]);

test.each([
  ['text', TEXT, WHITE],
  ['XML', XML, WHITE],
  ['binary', BINARY, WHITE],
  ['text with a grey page', TEXT, pngOf(3, 2, (x, y) => [levelAt(x, y)], { colorType: 0 })],
  ['text with a packed page', TEXT.replaceAll('chnl=15', 'chnl=2'), pngOf(3, 2, (x, y) => [255, levelAt(x, y), 0, 0])],
])('a font in %s has its glyphs, offsets and kerning', async (_, description, page) => {
  const { value, files } = await importFiles({ 'font.fnt': description, 'page 0.png': page });
  expect(rowsOf(render.text('ABA', value))).toEqual(['1000100', '1101110', '0001000']);
  expect(files).toEqual(['font.fnt', 'page 0.png']);
});

test('a page that is missing is looked for under the name of the font', async () => {
  const { warnings } = await importFiles({ 'font.fnt': TEXT, 'font.png': WHITE });
  expect(warnings).toContain('font.fnt: its page "page 0.png" is missing, so font.png was used.');
});

test('a font of several colours keeps them', async () => {
  const page = pngOf(3, 2, (_, y) => (y === 0 ? [250, 10, 10, 255] : [10, 10, 250, 255]));
  const { value } = await importFiles({ 'font.fnt': TEXT, 'page 0.png': page });
  expect(colorsIn(render.text('B', value)).filter(Boolean)).toEqual(['#fa0a0a', '#0a0afa']);
});

test.each([
  [TEXT.replace('x=2 ', 'x=9 '), 'font.fnt: the glyph "B" is outside page 0.png.'],
  [TEXT.replace('page=0', 'page=1'), 'font.fnt: it has glyphs on page 1, but no such page.'],
  [TEXT.replace('page 0', 'lost'), 'font.fnt: its page "lost.png" is missing.'],
  [XML.replace('width="1"', 'width="wide"'), 'this is not a BMFont in text, XML or binary form: chars.1.width'],
  ['MZ', 'this is not a BMFont'],
])('a font that cannot be used is refused: %#', async (description, message) => {
  await expect(importFiles({ 'font.fnt': description, 'page 0.png': WHITE })).rejects.toThrow(message);
});
