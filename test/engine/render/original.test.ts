import { readFileSync } from 'node:fs';
import { RAM, render } from 'rcade';
import { expect, test } from 'vitest';
import { bitmapOf, ramHolding, romOf, rowsOf } from '../../support/games.js';

const cases = (name) => JSON.parse(readFileSync(new URL(`../../original/${name}.json`, import.meta.url), 'utf8'));
const mapValues = (object, change) =>
  Object.fromEntries(Object.entries(object).map(([key, value], index) => [key, change(value, index)]));

test.each(cases('makesprite'))('makeSprite matches the R original: %#', ({ text, width, lookup, expected }) => {
  expect(rowsOf(render.makeSprite(text, { width, lookup }))).toEqual(expected);
});

test.each(cases('overlay'))('overlay matches the R original: %#', ({ background, sprite, x, y, invert, expected }) => {
  const target = bitmapOf(background);
  render.overlay(target, bitmapOf(sprite), x, y, { invert });
  expect(rowsOf(target)).toEqual(expected);
});

test.each(cases('scene'))('a scene matches the R original: %#', ({ width, height, draws, expected }) => {
  const objects = draws.map(({ sprite, palette, ...place }) => ({
    ...place,
    sprite: bitmapOf(sprite),
    recolor: palette,
  }));
  expect(rowsOf(render.ram(ramHolding(() => objects, { screen: { width, height } })))).toEqual(expected);
});

test.each(cases('animate'))(
  'an animation matches the R original: %#',
  ({ gameFps, animations, start, timer, expected }) => {
    // Each frame shows the number of its animation and its own.
    const sprites = mapValues(animations, ({ frames, fps, next }, number) => ({
      frames: Array.from({ length: frames }, (_, frame) => bitmapOf([`${number + 1}${frame + 1}`])),
      framerate: fps,
      next,
    }));
    const ram = RAM.init(romOf({ framerate: gameFps, sprites, startup: () => [{ sprite: start, since: 3 }] }));
    ram.seek(timer + 3);
    const [number, frame] = render.ram(ram).pixels;
    expect({ animation: Object.keys(animations)[number - 1], frame: frame - 1 }).toEqual(expected);
  },
);

test.each(cases('text'))('text matches the R original: %#', ({ font, text, wrap, alignment, expected }) => {
  expect(rowsOf(render.text(text, { ...font, glyphs: mapValues(font.glyphs, bitmapOf) }, { wrap, alignment }))).toEqual(
    expected,
  );
});

test.each(cases('terminal'))('matrix matches the R original: %#', ({ bitmap, palette, expected }) => {
  expect(render.matrix(bitmapOf(bitmap), palette)).toBe(expected);
});
