import { expect, test } from 'vitest';
import { bundle } from '../../../../engine/loader/bundle.js';
import { instantiate } from '../../../../engine/loader/load.js';
import { importFrom } from '../../../support/art.js';
import { Folder } from '../../../support/folder.js';
import { squaresOf, trueTypeOf } from '../../../support/truetype.js';

const dot = { advance: 256, contours: squaresOf(['#', '.'], 128) };
const FILES = {
  'big.ttf': trueTypeOf({ A: dot, 山: dot, 川: dot, 森: dot }, { unitsPerEm: 1024, ascent: 128, descent: 0 }),
  'text/story.txt': '山へ',
  'menu.json': '["\\u68ee"]',
};

test('a subset has ASCII and the characters of its files, which are watched', async () => {
  const game = `import { ROM } from 'rcade';
import font from './big.ttf?size=8&subset=text/story.txt,menu.json&font';
export default ROM.init({ name: 'fonts', screen: { width: 8, height: 8 }, data: { font }, startup: () => 0, custom() {} });`;
  const folder = new Folder({ ...FILES, 'game.ts': game });
  const bundled = await bundle(folder.path('game.ts'));
  expect(Object.keys((await instantiate(bundled)).rom.data.font.glyphs)).toEqual(['A', '山', '森']);
  expect(bundled.files).toEqual(expect.arrayContaining(Object.keys(FILES).map((name) => folder.path(name))));
  expect(bundled.files.filter((file) => file.includes('?'))).toEqual([]);
});

test.each([
  ['big.ttf?sise=8', 'a .ttf font has no option "sise". Did you mean "size"?'],
  ['big.bdf?size=8', 'a .bdf font has no option "size".'],
  ['big.ttf?subset=lost.txt', 'lost.txt'],
])('%s is refused', async (name, message) => {
  await expect(importFrom(new Folder(FILES), name)).rejects.toThrow(message);
});
