import { expect, test } from 'vitest';
import { colorsIn, importFiles, pngOf, screenOf } from '../../../support/art.js';
import { asepriteOf, cel, layer } from '../../../support/aseprite.js';

const RED = [200, 0, 0];

test.each([20, 100, 150, 230])('a picture with alpha %i has the pattern of that opacity', async (alpha) => {
  const { value: solid } = await importFiles({ 'a.png': pngOf(8, 4, () => [...RED, 255]) });
  const faded = screenOf(solid, { width: 8, height: 4 }, (scene) =>
    scene.sprite(solid, 0, 0, { opacity: alpha / 255 }),
  );
  const indexed = { colorType: 3, chunks: { PLTE: [0, 0, 0, 9, 9, 9, ...RED], tRNS: [0, 255, alpha] } };
  for (const png of [pngOf(8, 4, () => [...RED, alpha]), pngOf(8, 4, () => [2], indexed)]) {
    const { value, warnings } = await importFiles({ 'a.png': png });
    expect(colorsIn(value)).toEqual(faded);
    expect(warnings).toEqual(['a.png: partly transparent pixels were dithered.']);
  }
});

test('a shadow has the same pattern in every frame', async () => {
  const shadow = cel(0, new Array(2).fill([...RED, 100]));
  const { value } = await importFiles({ 'a.aseprite': asepriteOf([[layer('a'), shadow], [shadow]]) });
  expect(value.frames.map(colorsIn)).toEqual(new Array(2).fill(['#c80000', null]));
});
