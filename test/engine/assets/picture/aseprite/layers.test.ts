import { render } from 'rcade';
import { expect, test } from 'vitest';
import { colorsIn, hashOf, importFiles } from '../../../../support/art.js';
import { asepriteOf, cel, layer, tags } from '../../../../support/aseprite.js';

// biome-ignore format: a table
const [RED, GREEN, BLUE] = [[200, 0, 0, 255], [0, 200, 0, 255], [0, 0, 200, 255]];
const heroOf = async (opacity = 255) => {
  const layers = [
    layer('body'),
    layer('gear', { type: 1 }),
    layer('hat', { depth: 1, opacity }),
    layer('sketch', { flags: 0 }),
  ];
  const frames = [
    [...layers, cel(0, [RED, GREEN]), cel(2, [BLUE], { x: 1 }), cel(3, [RED]), tags([['back', 0, 1, 1, 0]])],
    [cel(0, [RED], { x: 1 })],
  ];
  return (await importFiles({ 'hero.aseprite': asepriteOf(frames) })).value;
};

test('each visible top-level layer or group has the frames and tags of the file', async () => {
  const { layers, frames, durations } = await heroOf();
  expect(Object.keys(layers)).toEqual(['body', 'gear']);
  expect(frames.flatMap(colorsIn)).toEqual(['#c80000', '#0000c8', null, '#c80000']);
  expect(layers.body.frames.flatMap(colorsIn)).toEqual(['#c80000', '#00c800', null, '#c80000']);
  expect(layers.gear.tags.back.frames.flatMap(colorsIn)).toEqual([null, null, null, '#0000c8']);
  expect(layers.gear.durations).toEqual(durations);
});

test('layers that blend still blend in the whole frame', async () => {
  expect(colorsIn((await heroOf(128)).frames[0])).toEqual(['#c80000', '#006464']);
});

test('layers change neither the hash of a sprite nor the palette that is made for it', async () => {
  const hero = await heroOf();
  expect(hashOf(hero)).toBe(hashOf({ ...hero }));
  expect(render.palette(hero)).not.toContain('#00c800');
  expect(render.palette(hero, hero.layers)).toContain('#00c800');
});
