import { render } from 'rcade';
import { expect, test } from 'vitest';
import { importFiles, pngOf } from '../../../support/art.js';
import { asepriteOf, cel, layer, slice, tags, userData } from '../../../support/aseprite.js';

const [RED, BLUE] = [
  [255, 0, 0, 255],
  [0, 0, 255, 255],
];
const frame = (x, w, left, duration) => ({
  frame: { x, y: 0, w, h: 1 },
  rotated: false,
  trimmed: w < 2,
  spriteSourceSize: { x: left, y: 0, w, h: 1 },
  sourceSize: { w: 2, h: 1 },
  duration,
});
const FRAMES = [frame(1, 2, 0, 100), frame(0, 1, 1, 200)];
const META = {
  frameTags: [
    { name: 'hit', from: 0, to: 1, direction: 'pingpong_reverse', repeat: '2', color: '#000000ff', data: 'ouch' },
  ],
  slices: [{ name: 'hand', keys: [{ frame: 1, bounds: { x: 1, y: 0, w: 1, h: 1 }, pivot: { x: 0, y: 1 } }] }],
};
const readSheet = async () => (await importFiles({ 'hero.png': pngOf(3, 1, (x) => (x === 1 ? RED : BLUE)) })).value;

test.each([
  ['a list', FRAMES],
  ['an object', { 'hero 0.aseprite': FRAMES[0], 'hero 1.aseprite': FRAMES[1] }],
])('a trimmed sheet with its frames in %s gives the same as the file that it came from', async (_, frames) => {
  const first = [layer('a'), cel(0, [RED, BLUE]), tags([['hit', 0, 1, 3, 2]]), userData('ouch')];
  const file = asepriteOf([[...first, slice('hand', 2, [[1, 1, 0, 1, 1, 0, 1]])], [cel(0, [BLUE], { x: 1 })]]);
  const { value } = await importFiles({ 'hero.aseprite': file });
  expect(render.aseprite(await readSheet(), { frames, meta: META })).toEqual(value);
});

test.each([
  [null, 'this is not the JSON that Aseprite exports: it is null'],
  [{ frames: [{ ...FRAMES[0], duration: 'long' }], meta: {} }, 'frames.0.duration is "long"'],
  [{ frames: [{ ...FRAMES[0], duration: undefined }], meta: {} }, 'Read a TexturePacker atlas with render.atlas'],
  [{ frames: [frame(0, 2, 0, 100), frame(1, 2, 2, 100)], meta: {} }, 'it was exported with Split Grid'],
  [{ frames: [frame(2, 2, 0, 100)], meta: {} }, 'frame 1 is outside the picture'],
  [{ frames: [FRAMES[0]], meta: META }, 'the tag "hit" covers frames 1 to 2, and there are 1'],
])('JSON that does not describe the sheet is refused: %#', async (json, message) => {
  const sheet = await readSheet();
  expect(() => render.aseprite(sheet, json)).toThrow(message);
});

test.each([
  ['Inner Padding', '.......', '...##..', '.......', { x: 2, y: 0, w: 4, h: 3 }],
  ['Extrude', '..####.', '..####.', '..####.', { x: 3, y: 1, w: 2, h: 1 }],
])('a trimmed frame with %s is where it was', async (_, top, middle, bottom, box) => {
  const picture = render.makeSprite([top, middle, bottom]);
  const only = { ...frame(0, 2, 1, 100), frame: box, sourceSize: { w: 4, h: 1 } };
  const { frames } = render.aseprite(picture, { frames: { 'hero.aseprite': only }, meta: {} });
  expect([...frames[0].pixels]).toEqual([0, 1, 1, 0]);
});

test('a hash in which frames have replaced each other is refused', () => {
  const json = { frames: { walk: frame(4, 2, 0, 100) }, meta: {} };
  expect(() => render.aseprite(render.makeSprite('#.#.#.'), json)).toThrow('the Item Filename gives them one name');
});
