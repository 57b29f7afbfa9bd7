import { render } from 'rcade';
import { expect, test } from 'vitest';
import { noticesOf, pictureOf, screenOf } from '../support.js';

const twice = (draw, fields) => noticesOf(() => [1, 2].map(() => screenOf(draw, 4, 4, fields)));

test('art that the palette visibly changes gets one notice, which render.palette ends', () => {
  const [water, lava] = [pictureOf(['#0000ff']), pictureOf(['#ff00ff'])];
  const draw = (scene) => scene.objects([{ sprite: water }, { sprite: lava }]);
  expect(twice(draw)).toEqual([expect.stringMatching(/#0000ff is drawn as #\w{6}\..*render\.palette/)]);
  expect(twice(draw, { palette: render.palette(water, lava) })).toEqual([]);
});

test('a slight change, or a colour that no pixel has, gets no notice', () => {
  expect(twice((scene) => scene.sprite(pictureOf(['#ffffff', '#0000ff'], [1])))).toEqual([]);
});
