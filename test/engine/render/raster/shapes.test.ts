import fc from 'fast-check';
import { RAM, render, tilemap } from 'rcade';
import { expect, test } from 'vitest';
import { bitmapOf, ramHolding, romOf, rowsOf } from '../../../support/games.js';

const picture = (bitmap) => rowsOf(bitmap).join(' ').replaceAll('0', '.').replaceAll('1', '#');

function drawn(width, height, shape, ...values) {
  const bitmap = render.makeBitmap(width, height);
  render[shape](bitmap, ...values);
  return bitmap;
}

const sceneOf = (draw, width = 5, height = 5, fields = {}) =>
  rowsOf(render.ram(ramHolding(() => ({}), { screen: { width, height }, draw, ...fields })));

// biome-ignore format: five corners
const NOTCHED = [[0, 0], [2, 2], [4, 0], [4, 4], [0, 4]];

test.each([
  ['pixel', [1.9, 2], '..... ..... .#... ..... .....'],
  ['line', [0, 0, 4, 2], '#.... .##.. ...## ..... .....'],
  ['line', [3, 4, 2, 0], '..#.. ..#.. ...#. ...#. ...#.'],
  ['rect', [1, 1, 9, 2], '..... .#### .#### ..... .....'],
  ['rect', [0, 0, 4, 3, { fill: false }], '####. #..#. ####. ..... .....'],
  ['circle', [2, 2, 1], '..... ..#.. .###. ..#.. .....'],
  ['circle', [2, 2, 2], '.###. ##### ##### ##### .###.'],
  ['circle', [2, 2, 2, { fill: false }], '.###. #...# #...# #...# .###.'],
  ['triangle', [0, 0, 4, 4, 0, 4], '#.... ##... ###.. ####. #####'],
  ['triangle', [0, 0, 4, 4, 0, 4, { fill: false }], '#.... ##... #.#.. #..#. #####'],
  ['ellipse', [2, 2, 2, 1], '..... .###. ##### .###. .....'],
  ['ellipse', [2, 2, 1, 2, { fill: false }], '..#.. .#.#. .#.#. .#.#. ..#..'],
  ['ellipse', [2, 2, 2, 0], '..... ..... ##### ..... .....'],
  ['ellipse', [2, 2, -1, 2], '..... ..... ..... ..... .....'],
  ['polygon', [NOTCHED], '#...# ##.## ##### ##### #####'],
  ['polygon', [NOTCHED.map(([x, y]) => ({ x, y })), { fill: false }], '#...# ##.## #.#.# #...# #####'],
  ['polygon', [[]], '..... ..... ..... ..... .....'],
])('%s %j is the same in a bitmap and in a scene', (shape, values, expected) => {
  expect(picture(drawn(5, 5, shape, ...values))).toBe(expected);
  expect(picture(bitmapOf(sceneOf((scene) => scene[shape](...values)))).replaceAll('2', '.')).toBe(expected);
});

test('a line has both of its ends and one pixel a step, whichever end comes first', () => {
  const place = fc.nat(19);
  const property = (x1, y1, x2, y2) => {
    const line = drawn(20, 20, 'line', x1, y1, x2, y2);
    const count = line.pixels.reduce((sum, pixel) => sum + pixel);
    expect([render.pixelAt(line, x1, y1), render.pixelAt(line, x2, y2), count]).toEqual([
      1,
      1,
      1 + Math.max(Math.abs(x2 - x1), Math.abs(y2 - y1)),
    ]);
    expect(picture(line)).toBe(picture(drawn(20, 20, 'line', x2, y2, x1, y1)));
  };
  fc.assert(fc.property(place, place, place, place, property), { seed: 6, numRuns: 300 });
});

test('shapes far larger than the bitmap, or at no place at all, are clipped', () => {
  expect(picture(drawn(2, 2, 'circle', 0, 0, 1e9))).toBe('## ##');
  expect(picture(drawn(2, 2, 'line', -1e9, -1e9, 1e9, 1e9))).toBe('#. .#');
  expect(picture(drawn(2, 2, 'triangle', Number.NaN, 0, 1, Number.NaN, Infinity, 1))).toBe('.. ..');
});

test.each([
  [{ flipX: true }, ['321', '654']],
  [{ flipY: true }, ['456', '123']],
  [{ turns: 1 }, ['41', '52', '63']],
  [{ turns: 2 }, ['654', '321']],
  [{ turns: -1 }, ['36', '25', '14']],
  [{ flipX: true, turns: 1 }, ['63', '52', '41']],
])('%j flips and turns a sprite', (orientation, expected) => {
  const sprite = bitmapOf(['123', '456']);
  expect(rowsOf(render.transform(sprite, orientation))).toEqual(expected);
  expect(sceneOf((scene) => scene.objects([{ sprite, ...orientation }]), expected[0].length, expected.length)).toEqual(
    expected,
  );
});

test('a sheet is cut row by row, around its margin and spacing', () => {
  const cells = render.sheet(bitmapOf(['0000', '0102', '0000', '0304']), 1, 1, { margin: 1, spacing: 1 });
  expect(cells.flatMap(rowsOf)).toEqual(['1', '2', '3', '4']);
});

test('the clip keeps strokes inside it, and parallax takes a share of the camera', () => {
  const draw = (scene) => {
    scene.background = 9;
    scene.camera = { x: 4, y: 0 };
    for (const [parallax, color] of [
      [1, 3],
      [0.5, 4],
      [0, 5],
    ])
      scene.pixel(4, 0, { parallax, color });
    scene.clip = { x: 1, y: 1, width: 2, height: 9 };
    scene.rect(-99, -99, 999, 999, { color: 6 });
    scene.sprite(bitmapOf(['777']), 6, 2);
    scene.clip = null;
    scene.pixel(8, 2, { color: 8 });
    scene.clip = undefined;
    scene.pixel(4, 2, { color: 1 });
  };
  expect(sceneOf(draw, 5, 3)).toEqual(['39495', '96699', '16798']);
});

test('a bitmap in the RAM is drawn into and rolled back, and a constant is refused', () => {
  const ground = render.makeBitmap(4, 1, 7);
  const dig = (ram) => render.pixel(ram.objects, ram.ticks, 0, { color: 0 });
  const ram = RAM.init(romOf({ data: ground, startup: () => render.copy(ground), custom: dig }));
  ram.seek(3);
  ram.seek(1);
  expect([rowsOf(ram.objects), render.pixelAt(ram.objects, 4, 0)]).toEqual([['0777'], 0]);
  expect(() => RAM.init(romOf({ startup: () => ground, custom: dig })).tick()).toThrow(
    /one of the ROM's constants.*render.copy/,
  );
});

test('a tilemap draws only the tiles in view', () => {
  const map = { width: 1000, height: 1000, tileWidth: 2, tileHeight: 2, tiles: new Uint32Array(1_000_000).fill(1) };
  tilemap.set(map, 251, 250, 2);
  let looks = 0;
  const tileset = new Proxy([render.makeBitmap(2, 2, 3), 'named'], { get: (tiles, index) => ++looks && tiles[index] });
  const draw = (scene) => {
    scene.camera = { x: 501, y: 501 };
    scene.tilemap(map, tileset);
  };
  const frame = () => sceneOf(draw, 4, 2, { sprites: { named: render.makeBitmap(2, 2, 4) } });
  // The first frame also measures the tileset, once.
  frame();
  looks = 0;
  expect(frame()).toEqual(['3443', '3333']);
  expect(looks).toBe(6);
});

test("a tile's flip bits mean what they do in Tiled: the diagonal first, then across, then down", () => {
  const [ACROSS, DOWN, DIAGONAL] = [0x80000000, 0x40000000, 0x20000000];
  for (let bits = 0; bits < 2 ** 32; bits += DIAGONAL) {
    let rows = bits & DIAGONAL ? ['35', '46'] : ['34', '56'];
    if (bits & ACROSS) rows = rows.map((row) => row[1] + row[0]);
    if (bits & DOWN) rows.reverse();
    const map = { width: 1, height: 1, tileWidth: 2, tileHeight: 2, tiles: Uint32Array.of(bits + 1) };
    expect([sceneOf((scene) => scene.tilemap(map, [bitmapOf(['34', '56'])]), 2, 2), tilemap.get(map, 0, 0)]).toEqual([
      rows,
      1,
    ]);
  }
});

test('a palette may have 256 colours', () => {
  const palette = Array.from({ length: 256 }, (_, index) => `#0000${index.toString(16).padStart(2, '0')}`);
  expect(
    render.ram(ramHolding(() => ({}), { palette, draw: (scene) => scene.pixel(0, 0, { color: 255 }) })).pixels[0],
  ).toBe(255);
  expect(() => romOf({ palette: [...palette, '#fff'] })).toThrow(/3 to 256 colours/);
});
