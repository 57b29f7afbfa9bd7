import { runInNewContext } from 'node:vm';
import { build } from 'esbuild';
import fc from 'fast-check';
import { render } from 'rcade';
import { expect, test } from 'vitest';
import { scaled } from '../../../../engine/render/raster/scale.js';
import { Folder, ROOT } from '../../../support/folder.js';
import { bitmapOf } from '../../../support/games.js';
import { hasProgram, need } from '../../../support/needs.js';
import { artOf, screenOf } from '../support.js';

const SPRITE = bitmapOf(['345', '678']);
const drawn = (style, sprite = SPRITE) => artOf(screenOf((scene) => scene.sprite(sprite, 3, 3, style), 7, 6));
const pixelsOf = (draw, size = 48) => screenOf(draw, size, size).pixels.join('');

/** A sprite in which every pixel is different. */
const sprites = fc.tuple(fc.integer({ min: 1, max: 6 }), fc.integer({ min: 1, max: 6 })).map(([width, height]) => ({
  width,
  height,
  pixels: Uint8Array.from({ length: width * height }, (_, at) => at + 3),
}));

test.each([
  [{ angle: 0 }, '....... ....... ....... ...345. ...678. .......'],
  [{ angle: Math.PI / 2 }, '....... ....... ....... .63.... .74.... .85....'],
  [{ origin: { x: 1, y: 2 } }, '....... ..345.. ..678.. ....... ....... .......'],
  [{ origin: 'center' }, '....... ....... ..345.. ..678.. ....... .......'],
  [{ origin: 'bottom-right', flipX: true }, '....... 543.... 876.... ....... ....... .......'],
  [{ scale: { x: -1, y: 2 }, origin: [0, 1] }, '....... 543.... 543.... 876.... 876.... .......'],
  [{ scale: 0 }, '....... ....... ....... ....... ....... .......'],
  [{ scale: 1e9 }, '....... ....... ....... ...3333 ...3333 ...3333'],
])('a sprite with %j', (style, expected) => {
  expect(drawn(style)).toBe(expected);
});

test('quarter turns by angle equal turns, and whole scales are exact', () => {
  const property = (sprite, turns, scale, flipX) => {
    const turned = scaled(render.transform(sprite, { turns, flipX }), scale);
    // The sprite turns about its top left corner, so it ends up in another quadrant.
    const [x, y] = [[1, 2].includes(turns & 3) ? turned.width : 0, (turns & 3) >= 2 ? turned.height : 0];
    expect(pixelsOf((scene) => scene.sprite(sprite, 24, 24, { angle: (turns * Math.PI) / 2, scale, flipX }))).toBe(
      pixelsOf((scene) => scene.sprite(turned, 24 - x, 24 - y)),
    );
  };
  const [turns, scale] = [fc.integer({ min: -9, max: 9 }), fc.integer({ min: 1, max: 4 })];
  fc.assert(fc.property(sprites, turns, scale, fc.boolean(), property), { seed: 1, numRuns: 100 });
});

test('a quarter turn about the centre loses no pixel, whether the sides are odd or even', () => {
  const withoutPaper = (draw) => screenOf(draw, 12, 12).pixels.filter((pixel) => pixel !== 2);
  const property = (sprite, turns) => {
    const style = { angle: (turns * Math.PI) / 2, origin: 'center' };
    expect(withoutPaper((scene) => scene.sprite(sprite, 6, 6, style))).toEqual(
      render.transform(sprite, { turns }).pixels,
    );
  };
  fc.assert(fc.property(sprites, fc.nat(3), property), { seed: 2, numRuns: 60 });
});

test('at any angle and scale, each screen pixel shows the sprite pixel under its centre, also inside a clip', () => {
  const property = (sprite, degrees, scaleX, scaleY) => {
    const [angle, scale] = [degrees / 57.3, { x: scaleX / 7.1, y: scaleY / 7.1 }];
    const expected = Array.from({ length: 24 * 24 }, (_, at) => {
      const [dx, dy] = [(at % 24) - 11.5 - 2 ** -16, Math.floor(at / 24) - 11.5 - 2 ** -16];
      const u = 1 + (dx * Math.cos(angle) + dy * Math.sin(angle)) / scale.x;
      const v = 2 + (dy * Math.cos(angle) - dx * Math.sin(angle)) / scale.y;
      return (at % 24 >= 5 && at >= 3 * 24 && render.pixelAt(sprite, u, v)) || 2;
    });
    const draw = (scene) => {
      scene.clip = { x: 5, y: 3, width: 99, height: 99 };
      scene.sprite(sprite, 12, 12, { angle, scale, origin: [1, 2] });
    };
    expect(pixelsOf(draw, 24)).toBe(expected.join(''));
  };
  const factor = fc.integer({ min: -30, max: 30 });
  fc.assert(fc.property(sprites, fc.nat(360), factor, factor, property), { seed: 3, numRuns: 200 });
});

test("an animation's offset is scaled with its frames", () => {
  expect(drawn({ scale: 2 }, { frames: [bitmapOf(['3'])], offset: [1, -1] })).toBe(
    '....... .....33 .....33 ....... ....... .......',
  );
});

test('opacity shows that share of the pixels, in one pattern for sprites, shapes, tiles and clips', () => {
  const block = render.makeBitmap(8, 8, 1);
  const map = { width: 3, height: 3, tileWidth: 3, tileHeight: 3, tiles: new Uint32Array(9).fill(1) };
  let fainter = '';
  for (const opacity of [-1, 0, 0.25, 0.5, 0.75, 1, 2]) {
    const pixels = pixelsOf((scene) => scene.sprite(block, 0, 0, { opacity }), 8);
    expect(pixels.replaceAll('2', '').length).toBe(64 * Math.max(0, Math.min(1, opacity)));
    expect([...fainter].filter((pixel, at) => pixel === '1' && pixels[at] !== '1')).toEqual([]);
    fainter = pixels;
    expect(pixelsOf((scene) => scene.tilemap(map, [render.makeBitmap(3, 3, 1)], 0, 0, { opacity }), 8)).toBe(pixels);
    const inTwoClips = (scene) => {
      scene.clip = { x: 0, y: 0, width: 3, height: 8 };
      scene.sprite(block, 0, 0, { opacity });
      scene.clip = { x: 3, y: 0, width: 5, height: 8 };
      scene.rect(0, 0, 8, 8, { opacity });
    };
    expect(pixelsOf(inTwoClips, 8)).toBe(pixels);
  }
});

test("a member's effects apply, and its own fields of the same names do not", () => {
  const member = (fields) =>
    artOf(screenOf((scene) => scene.objects([{ sprite: SPRITE, x: 3, y: 3, ...fields }]), 7, 6));
  expect(member({ angle: 1, scale: 2, origin: 'Paris', opacity: 0, effects: ['poison'] })).toBe(drawn({}));
  expect(member({ effects: { angle: Math.PI } })).toBe(drawn({ angle: Math.PI }));
});

test.each([
  [{ angle: Number.NaN }, 'angle must be a number, but it is NaN.'],
  [{ scale: '2' }, 'scale must be a number, but it is "2".'],
  [{ scale: { x: 2 } }, 'scale.y must be a number, but it is undefined.'],
  [{ origin: 'centre' }, 'there is no origin "centre". Did you mean "center"?'],
  [{ opacity: null }, 'opacity must be a number, but it is null.'],
])('the style %j is refused', (style, message) => {
  expect(() => drawn(style)).toThrow(message);
});

const EVERY_FEATURE = `
import { RAM, ROM, render } from './engine/index.js';
const art = [0, 1, 2].map((part) => ({
  width: 16,
  height: 15,
  pixels: Uint8Array.from({ length: 240 }, (_, at) => at + 1),
  palette: Array.from({ length: 241 }, (_, at) => '#' + (0x100000 + ((at + 241 * part) * 7654321) % 0xefffff).toString(16)),
}));
const screen = { width: 96, height: 96 };
const init = (fields) => RAM.init(ROM.init({ name: 'all', screen, custom() {}, ...fields }), { seed: '0' });
const ram = init({
  palette: render.palette(art),
  startup: () => ({}),
  draw(scene) {
    for (let n = 0; n < 60; n++) {
      scene.sprite(art[n % 3], (n * 37) % 96, (n * 53) % 96, { angle: n * 0.37, scale: 0.5 + n / 40, origin: 'center' });
    }
    scene.ellipse(40, 40, 31, 17, { opacity: 0.3 });
    scene.text('Déjà vu… e\\u0301 👩‍👩‍👧🇫🇷 Łódź', 48, 48, { font: render.fonts.plain, origin: 'center', wrap: 60, outline: 4 });
  },
});
globalThis.result = init({ startup: () => [ram.rom.palette, render.ram(ram)] }).hash();
globalThis.print?.(globalThis.result);`;

test.for(['gjs', 'jsc'])('effects, text and render.palette give the same picture in %s', async (program, context) => {
  need(context, { [program]: hasProgram(program) });
  const stdin = { contents: EVERY_FEATURE, resolveDir: ROOT };
  const [{ text }] = (await build({ stdin, bundle: true, write: false })).outputFiles;
  const { stdout, stderr } = await new Folder({ 'script.js': text }).spawn(program, ['script.js']).done;
  expect(stdout.trim(), stderr).toBe(runInNewContext(`${text}; result`));
});
