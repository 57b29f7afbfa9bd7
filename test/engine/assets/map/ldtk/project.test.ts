import fc from 'fast-check';
import { box, render, tilemap } from 'rcade';
import { expect, test } from 'vitest';
import { colorsIn, expectLoadedOrRefused, hashOf, importFiles, pngOf, screenOf } from '../../../../support/art.js';
import { layer as asepriteLayer, asepriteOf, cel } from '../../../../support/aseprite.js';
import { Folder } from '../../../../support/folder.js';
import { fuzz } from '../../../../support/fuzz.js';

/** Two tiles of 2×2 pixels. A letter's colour has that letter's code as its red, and a dot is transparent. */
const SHEET = ['abe.', 'cd..'];
const IMAGE = pngOf(4, 2, (x, y) => [SHEET[y].charCodeAt(x), 0, 0, SHEET[y][x] === '.' ? 0 : 255]);

const tile = (id, x, y, more) => ({ px: [x, y], src: [2 * id, 0], ...more });
const layer = (__type, more) => ({
  __identifier: __type,
  __type,
  __cWid: 3,
  __cHei: 1,
  __gridSize: 2,
  layerDefUid: 1,
  ...more,
});
const tiles = (gridTiles, more) => layer('Tiles', { __tilesetDefUid: 7, gridTiles, ...more });
const entities = (entity, more) =>
  layer('Entities', {
    entityInstances: [{ __identifier: 'Door', iid: 'd', defUid: 3, px: [0, 0], width: 6, height: 2, ...entity }],
    ...more,
  });
const level = (layerInstances, more) => ({ identifier: 'One', pxWid: 6, pxHei: 2, layerInstances, ...more });
const FIRST_TILE = { tilesetUid: 7, x: 0, y: 0, w: 2, h: 2 };

function projectOf(levels, { layer, entity, tileset, ...more } = {}) {
  const intGridValues = [
    { value: 5, identifier: 'water', color: '#770000' },
    { value: 1, identifier: 'rock', color: '#720000' },
  ];
  const defs = {
    layers: [{ uid: 1, intGridValues, ...layer }],
    entities: [{ uid: 3, ...entity }],
    tilesets: [{ uid: 7, identifier: 'Sheet', relPath: 'sheet.png', tileGridSize: 2, ...tileset }],
    enums: [{ identifier: 'Item', values: [{ id: 'Key', tileRect: FIRST_TILE }, { id: 'Air' }] }],
  };
  return JSON.stringify({ jsonVersion: '1.5.3', defs, levels, ...more });
}

const read = (levels, options, files) =>
  importFiles({ 'world.ldtk': projectOf(levels, options), 'sheet.png': IMAGE, ...files });
const levelOf = async (layers, options, more) => (await read([level(layers, more)], options)).value.levels.One;

/** What a level draws, in the letters of its colours. */
function drawn(map, style, x = 0) {
  const colors = screenOf(map, { width: 6, height: 2 }, (scene) => scene.map(map, x, 0, { objects: true, ...style }));
  const letters = colors.map((color) => (color ? Buffer.from(color.slice(1, 3), 'hex') : '.')).join('');
  return `${letters.slice(0, 6)} ${letters.slice(6)}`;
}

test.each([
  ['flipped', [tiles([tile(0, 0, 0, { f: 1 }), tile(0, 2, 0, { f: 2 }), tile(0, 4, 0, { f: 3 })])], 'bacddc dcabba'],
  ['stacked', [tiles([tile(0, 0, 0), tile(1, 0, 0, { f: 1 })])], 'ae.... cd....'],
  ['off the grid', [tiles([tile(0, 3, 1), tile(0, -1, 0)])], 'b..... d..ab.'],
  ['translucent', [tiles([tile(0, 0, 0, { a: 0.5 })])], 'a..... .d....'],
  [
    'in layers, of which the first is on top',
    [tiles([tile(1, 0, 0)], { __identifier: 'Top' }), tiles([tile(0, 0, 0)])],
    'eb.... cd....',
  ],
  ['in a shifted layer', [tiles([tile(0, 0, 0)], { __pxTotalOffsetX: 3 })], '...ab. ...cd.'],
  ['in a hidden layer', [tiles([tile(0, 0, 0)], { visible: false })], '...... ......'],
  ['the colours of an IntGrid', [layer('IntGrid', { intGridCsv: [5, 0, 1] })], 'ww..rr ww..rr'],
])('tiles are drawn as in LDtk when they are %s', async (_, layers, picture) => {
  expect(drawn(await levelOf(layers))).toBe(picture);
});

test("an IntGrid's tiles are its values, and a cell that the game changes loses its auto-layer tiles", async () => {
  const autoLayerTiles = [tile(0, 0, 0), tile(0, 4, 0), tile(1, 4, 0)];
  const map = await levelOf([layer('IntGrid', { intGridCsv: [1, 0, 5], __tilesetDefUid: 7, autoLayerTiles })]);
  expect([[...map.layers.IntGrid.tiles], map.allLayers[0].properties]).toEqual([[1, 0, 5], { water: 5, rock: 1 }]);
  expect(box.move({ x: 2, y: 0, width: 1, height: 1 }, 9, 0, map.layers.IntGrid).right).toBe(true);
  expect(drawn(map)).toBe('ab..eb cd..cd');
  const IntGrid = tilemap.copy(map.layers.IntGrid);
  IntGrid.tiles.set([0, 1]);
  expect(drawn(map, { replace: { IntGrid } })).toBe('..rreb ..rrcd');
});

test('a layer with parallax moves more slowly, and is scaled if it says so', async () => {
  const layers = [tiles([tile(0, 2, 0), tile(1, 4, 0)])];
  const withScaling = (parallaxScaling) => levelOf(layers, { layer: { parallaxFactorX: 0.5, parallaxScaling } });
  expect(drawn(await withScaling(false), {}, -2)).toBe('.abe.. .cd...');
  expect(drawn(await withScaling(true), {}, -1)).toBe('..ae.. ......');
});

test('an entity is an object with its box and its fields', async () => {
  const fieldInstances = Object.entries({
    hp: 3,
    path: [{ cx: 1, cy: 0 }],
    icon: { ...FIRST_TILE, w: 3 },
    key: null,
  }).map(([__identifier, __value]) => ({ __identifier, __value }));
  const door = { px: [4, 2], __pivot: [0.5, 1], __tags: ['solid'], fieldInstances };
  const map = await levelOf(
    [entities(door, { __pxTotalOffsetY: 10 })],
    {},
    { fieldInstances: fieldInstances.slice(0, 1) },
  );
  const [object] = map.objects;
  expect(object).toMatchObject({
    type: 'Door',
    layer: 'Entities',
    iid: 'd',
    tags: ['solid'],
    x: 1,
    y: 10,
    width: 6,
    height: 2,
  });
  expect(object.properties).toMatchObject({ hp: 3, path: [{ cx: 1, cy: 0 }], key: null });
  expect([map.tileset[object.properties.icon.tile - 1].width, map.properties]).toEqual([3, { hp: 3 }]);
});

test.each([
  ['Stretch', 'aaabbb cccddd'],
  ['FitInside', '..ab.. ..cd..'],
  ['Cover', 'aaabbb aaabbb'],
  ['Repeat', 'ababab cdcdcd'],
  ['FullSizeUncropped', '..ab.. ..cd..'],
  ['NineSlice', 'abbbbb cddddd'],
])("an entity's tile is drawn in the mode %s", async (tileRenderMode, picture) => {
  const door = entities({ __tile: FIRST_TILE, px: [3, 0], __pivot: [0.5, 0] });
  expect(drawn(await levelOf([door], { entity: { tileRenderMode, nineSliceBorders: [0, 0, 0, 1] } }))).toBe(picture);
});

test.each([
  [{ __bgPos: { topLeftPx: [1, 0], scale: [2, 2], cropRect: [1, 0, 2, 1] } }, '.bbee. .bbee.'],
  [
    { __bgPos: { topLeftPx: [0, 0], scale: [1, 1], cropRect: [0, 0, 4, 2] }, bgPos: 'Repeat', bgPivotX: 0 },
    'abe.ab cd..cd',
  ],
])("a level's background image is cropped, scaled or repeated: %#", async (background, picture) => {
  expect(drawn(await levelOf([], {}, { bgRelPath: 'sheet.png', ...background }))).toBe(picture);
});

test('levels can be in files of their own, and a tileset can be an Aseprite file with tags and data', async () => {
  const tileset = {
    relPath: 'sheet.ase',
    enumTags: [{ enumValueId: 'Key', tileIds: [0] }],
    customData: [{ tileId: 0, data: 'gold' }],
  };
  const { value, files } = await read(
    [level(null, { externalRelPath: 'world/One.ldtkl' })],
    { tileset },
    {
      'world/One.ldtkl': JSON.stringify(level([tiles([tile(0, 2, 0)])])),
      'sheet.ase': asepriteOf([[asepriteLayer('a'), cel(0, [[1, 2, 3, 255]])]]),
    },
  );
  const {
    layers,
    tileset: [first],
  } = value.levels.One;
  expect(files).toEqual(['sheet.ase', 'world.ldtk', 'world/One.ldtkl']);
  expect([[...layers.Tiles.tiles], colorsIn(first)[0]]).toEqual([[0, 1, 0], '#010203']);
  expect([first.properties, value.enums]).toEqual([{ Key: true, data: 'gold' }, { Item: { Key: 1, Air: 0 } }]);
});

test('levels know their places and their neighbours, in every world, and share one tileset', async () => {
  const line = [level([], { iid: 'a', worldX: -1 }), level([], { identifier: 'Two', worldX: -1 })];
  const free = [level([], { worldX: 40, __neighbours: [{ levelIid: 'a', dir: 'w' }] })];
  const worlds = [
    { identifier: 'Line', worldLayout: 'LinearHorizontal', levels: line },
    { identifier: 'Free', worldLayout: 'Free', levels: free },
  ];
  const { levels } = (await read([], { worlds })).value;
  expect(levels).toMatchObject({
    One: { world: 'Line', worldX: 0 },
    Two: { worldX: 6 },
    'Free/One': { worldX: 40, neighbours: [{ level: 'One', direction: 'w' }] },
  });
  expect(levels.One.tileset).toBe(levels.Two.tileset);
  expect(render.palette(levels)).toContain('#610000');
});

test('a level in the RAM has the hash that it had when LDtk was first supported', async () => {
  const layers = [
    entities({ __tile: FIRST_TILE }),
    tiles([tile(1, 2, 0, { f: 1 })]),
    layer('IntGrid', { intGridCsv: [1, 0, 5] }),
  ];
  // Replays depend on this hash. Never update it.
  expect(hashOf(await levelOf(layers))).toBe('h15e97f36982cf9e6');
});

test("LDtk's own icons are left out, with a warning", async () => {
  const tileset = { relPath: null, embedAtlas: 'LdtkIcons' };
  const { value, warnings } = await read([level([entities({ __tile: FIRST_TILE })])], { tileset });
  expect([value.levels.One.objects[0].tile, ...warnings]).toEqual([
    0,
    expect.stringMatching(/"Sheet" is built into LDtk/),
  ]);
});

test.each([
  [[], { jsonVersion: '0.5.0' }, /world.ldtk: .* should be 0.8 or later \(open it in LDtk and save it again\)/],
  [[level([], { pxWid: 'wide' })], {}, /levels\[0\].pxWid should be a number, but it is "wide"/],
  [[level(null, { externalRelPath: 'One.ldtkl' })], {}, /One.ldtkl: cannot read it: there is no such file/],
  [[level([layer('IntGrid', { intGridCsv: [1] })])], {}, /level "One": layer "IntGrid" has 1 values, and 3 cells/],
  [[level([tiles([], { __cWid: 1e5, __cHei: 1e5 })])], {}, /its layers together have more than/],
])('a project that cannot be used is refused by name, with the cause: %#', async (levels, options, message) => {
  await expect(read(levels, options)).rejects.toThrow(message);
});

test('a project with wrong values anywhere loads or is refused', async () => {
  const layers = [
    entities({ __tile: FIRST_TILE }),
    tiles([tile(0, 1, 0)]),
    layer('IntGrid', { intGridCsv: [1, 0, 5] }),
  ];
  const __bgPos = { topLeftPx: [0, 0], scale: [1, 1], cropRect: [0, 0, 2, 2] };
  const project = projectOf([level(layers, { bgRelPath: 'sheet.png', __bgPos })]);
  const folder = new Folder({ 'sheet.png': IMAGE });
  const values = fc.constantFrom('0', '-1', '3', '0.5', '1e9', '""', '"x"', 'null', '[]', '{}');
  await fuzz(
    fc.asyncProperty(fc.nat(), values, async (at, value) => {
      const parts = project.split(/(?<=[:[,])("[^"]*"|[\w.-]+)(?=[,\]}])/);
      parts[1 + 2 * (at % (parts.length >> 1))] = value;
      folder.write('world.ldtk', parts.join(''));
      await expectLoadedOrRefused(folder, 'world.ldtk');
    }),
    200,
  );
});
