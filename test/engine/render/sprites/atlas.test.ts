import { render } from 'rcade';
import { expect, test } from 'vitest';
import { listenToNotices } from '../../../../engine/render/raster/notices.js';
import { rowsOf } from '../../../support/games.js';

// The hook is stored with a quarter turn clockwise.
const PICTURE = render.makeSprite(['##_', '.#.', '.#.']);
const FRAMES = {
  'hook.png': {
    frame: { x: 0, y: 0, w: 3, h: 2 },
    rotated: true,
    spriteSourceSize: { x: 1, y: 1, w: 3, h: 2 },
    sourceSize: { w: 5, h: 3 },
    pivot: { x: 0.5, y: 0.5 },
  },
  dot: { frame: { x: 2, y: 0, w: 1, h: 1 } },
};
const LIST = Object.entries(FRAMES).map(([filename, frame]) => ({ filename, ...frame }));

test.each([
  ['a hash', { frames: FRAMES }],
  ['an array', { frames: LIST }],
  ['the format of Phaser 3', { textures: [{ frames: LIST }] }],
])('the frames in %s come out untrimmed and upright', (_, json) => {
  const { 'hook.png': hook, dot } = render.atlas(PICTURE, json);
  expect([rowsOf(hook), rowsOf(dot)]).toEqual([['00000', '01110', '01000'], ['2']]);
});

test('pivots and animations get a notice', () => {
  const notices = [];
  const stop = listenToNotices((message) => notices.push(message));
  render.atlas(PICTURE, { frames: FRAMES });
  expect(notices).toEqual([]);
  render.atlas(PICTURE, { frames: [{ ...LIST[1], anchor: { x: 0.5, y: 1 } }], animations: { blink: ['dot'] } });
  stop();
  expect(notices).toEqual([expect.stringContaining('pivot points'), expect.stringContaining('animations')]);
});

test.each([
  [{}, 'render.atlas: this is not the JSON that TexturePacker exports: frames is undefined.'],
  [{ frames: [LIST[1], LIST[1]] }, 'two frames are named "dot"'],
  [{ frames: [{ ...LIST[1], vertices: [] }] }, 'its frames are polygons'],
  [{ frames: [{ ...LIST[0], frame: { x: 0, y: 1, w: 3, h: 2 } }] }, 'frame 1 is outside the picture'],
  [{ textures: [{ frames: LIST }, { frames: LIST }] }, 'it has several pictures'],
])('an atlas that cannot be used is refused: %#', (json, message) => {
  expect(() => render.atlas(PICTURE, json)).toThrow(message);
});
