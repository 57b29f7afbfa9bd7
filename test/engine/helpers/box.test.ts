import fc from 'fast-check';
import { box, tilemap } from 'rcade';
import { expect, test } from 'vitest';
import { colorsIn, importFiles, screenOf } from '../../support/art.js';
import { romOf } from '../../support/games.js';
import { flipped, gradient, sheetTileset, tileLayer, tmx } from '../../support/tiled.js';

const ROOM = tilemap.make(['######', '#....#', '#.=..#', '#..#.#', '######'], { lookup: { '#': 1, '=': 2 } });
const at = (x, y) => ({ x, y, width: 5, height: 6 });

test('boxes that only touch do not overlap', () => {
  expect([at(4.9, 5.9), at(5, 0), at(0, -6)].map((other) => box.overlaps(at(0, 0), other))).toEqual([
    true,
    false,
    false,
  ]);
});

test('a box stops flush against a wall at any speed, and slides along it', () => {
  const hero = at(9, 9);
  expect(box.move(hero, 5000, 0.5, ROOM)).toEqual({ left: false, right: true, up: false, down: false });
  expect(hero).toMatchObject({ x: 35, y: 9.5 });
  expect(box.move(hero, 1, 5000, ROOM)).toMatchObject({ right: true, down: true });
  expect(hero).toMatchObject({ x: 35, y: 26 });
});

test('a ledge that is solid only on the way down can be jumped through', () => {
  const solid = (tile, moving) => tile === 1 || (tile === 2 && moving === 'down');
  const hero = at(17, 26);
  box.move(hero, 0, -17, ROOM, solid);
  expect([hero.y, box.move(hero, 0, 9, ROOM, solid).down, hero.y]).toEqual([9, true, 10]);
});

test('however it is pushed, a box of any size never ends up in a solid tile', () => {
  const number = (low, high) => fc.double({ min: low, max: high, noNaN: true });
  const property = (width, height, pushes) => {
    const hero = { x: 8, y: 8, width, height };
    for (const [dx, dy] of pushes) {
      box.move(hero, dx, dy, ROOM);
      expect(new Set(box.tiles(hero, ROOM).map(({ tile }) => tile))).toEqual(new Set([0]));
    }
  };
  fc.assert(
    fc.property(
      number(0.1, 8),
      number(0.1, 8),
      fc.array(fc.tuple(number(-30, 30), number(-30, 30)), { minLength: 10 }),
      property,
    ),
    { seed: 7, numRuns: 300 },
  );
});

test('mistakes with maps and boxes say what to change', () => {
  const constant = tilemap.copy(ROOM);
  romOf({ data: constant });
  expect(() => tilemap.set(constant, 1, 1, 1)).toThrow(/ROM's constants.*tilemap.copy/);
  expect(() => tilemap.make('#?', { lookup: { '#': 1 } })).toThrow(
    'row 0 of the map has "?", which is not in its lookup.',
  );
  expect(() => box.move({ x: 0, y: 0 }, 1, 1, ROOM)).toThrow(/needs x, y, width, height/);
});

test('a box of no size lands on a floor, also on the border of two tiles and at the edge of the map', () => {
  const floor = tilemap.make(['...', '...', '###'], { lookup: { '#': 1 } });
  for (const x of [0, 3, 8, 16]) {
    const drop = { x, y: 1, width: 0, height: 0 };
    for (let tick = 0; tick < 20; tick++) box.move(drop, 0, 3, floor);
    expect(drop).toMatchObject({ x, y: 16 });
  }
});

test('a box of no size slides along walls, leaves corners, and never gets out of a room', () => {
  const room = tilemap.make(['####', '#..#', '#..#', '####'], { lookup: { '#': 1 } });
  const whole = fc.constantFrom(-24, -8, -4, 0, 4, 8, 24);
  const property = (width, height, pushes) => {
    const dot = { x: 16, y: 16, width, height };
    for (const [dx, dy] of pushes) {
      const x = Math.max(8, Math.min(24 - width, dot.x + dx));
      const y = Math.max(8, Math.min(24 - height, dot.y + dy));
      box.move(dot, dx, dy, room);
      expect([dot.x, dot.y]).toEqual([x, y]);
    }
  };
  const side = fc.constantFrom(0, 0, 4);
  fc.assert(fc.property(side, side, fc.array(fc.tuple(whole, whole), { minLength: 10 }), property), { seed: 8 });
});

test('a box of no size is in a tile unless it only touches it', () => {
  const tilesAt = (x, y) => box.tiles({ x, y, width: 0, height: 0 }, ROOM).map(({ tile }) => tile);
  expect([tilesAt(8, 3), tilesAt(12, 32), tilesAt(16, 32), tilesAt(40, 32)]).toEqual([[1], [0], [0], [0]]);
});

test('a box of no size does not slip between two tiles that meet at a corner', () => {
  const steps = tilemap.make(['.#', '#.'], { lookup: { '#': 1 } });
  const dot = { x: 4, y: 4, width: 0, height: 0 };
  for (let tick = 0; tick < 3; tick++) box.move(dot, 6, 6, steps);
  expect(dot).toMatchObject({ x: 8, y: 8 });
});

const shaped = (shape) => sheetTileset(`<tile id="0"><objectgroup>${shape}</objectgroup></tile>`);
const levelOf = async (content, attributes) =>
  (await importFiles({ 'level.tmx': tmx(content, attributes), 'sheet.png': gradient(8, 4) })).value;

test("a box meets a layer's tiles where they are drawn, also in a copy", async () => {
  const { layers } = await levelOf(sheetTileset() + tileLayer('a', [0, 0, 1, 0, 1], 'offsetx="-3" offsety="2"'));
  for (const map of [layers.a, tilemap.copy(layers.a)]) {
    const hero = { x: -2, y: 0, width: 2, height: 2 };
    box.move(hero, 0, 50, map);
    box.move(hero, 50, 0, map);
    expect(hero).toMatchObject({ x: 3, y: 4 });
    expect(box.tiles({ x: 5, y: 5, width: 1, height: 1 }, map)).toEqual([{ column: 2, row: 0, tile: 1 }]);
  }
});

test('a cell tells how its tile is flipped', async () => {
  const { layers } = await levelOf(sheetTileset() + tileLayer('a', [1, flipped(1, 5)]));
  expect(box.tiles({ x: 0, y: 0, width: 8, height: 1 }, layers.a)).toEqual([
    { column: 0, row: 0, tile: 1 },
    { column: 1, row: 0, tile: 1, flipX: true, flipY: false, flipDiagonal: true },
  ]);
});

test.each([0, 1, 2, 3, 4, 5, 6, 7])('a shape stays on the same pixels of its tile, with the flips %i', async (bits) => {
  const shapes = '<object x="1" y="0" width="1" height="1"/><object x="1" y="0"><polygon points="0,0 1,1"/></object>';
  const level = await levelOf(shaped(shapes) + tileLayer('a', [0, flipped(1, bits)], 'offsety="3"'));
  const screen = { width: 16, height: 12 };
  const at = screenOf(level, screen, (scene) => scene.map(level)).indexOf(colorsIn(level.tileset[0])[1]);
  const [square, line] = box.shapes({ x: 0, y: 0, ...screen }, level.layers.a, level.tileset);
  expect(square).toMatchObject({ x: at % 16, y: at >> 4, width: 1, height: 1, shape: 'rectangle' });
  expect([line.x + line.points[1].x / 2, line.y + line.points[1].y / 2]).toEqual([square.x + 0.5, square.y + 0.5]);
});

test('box refuses a map that is not orthogonal', async () => {
  const { layers } = await levelOf(tileLayer('a', []), { orientation: 'isometric' });
  expect(() => box.move(at(0, 0), 1, 1, layers.a)).toThrow('box needs an orthogonal map, but this one is isometric');
});
