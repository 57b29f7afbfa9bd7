import { tilemap } from 'rcade';
import { expect, test } from 'vitest';
import { importFiles, importFrom, pngOf, screenOf } from '../../../support/art.js';
import { Folder } from '../../../support/folder.js';
import { hasProgram, need } from '../../../support/needs.js';
import { flipped, gradient, rasterize, sheetTileset, tileLayer, tmx } from '../../../support/tiled.js';

const IMAGES = {
  'sheet.png': gradient(12, 8),
  'sky.png': gradient(5, 3, 200),
  'keyed.png': pngOf(4, 4, (x, y) => (x === y ? [9, 99, 9] : [255, 0, 255]), { colorType: 2 }),
};
const ALL_FLIPS = [0, 1, 2, 3, 4, 5, 6, 7].map((bits) => flipped(2, bits));
const FULL = [1, 2, 1, 2, 2, 1, 2, 1, 1, 1, 2, 2];
const LARGE = sheetTileset('<tileoffset x="-2" y="1"/>', 'tilewidth="6" tileheight="8"');
const ANIMATED = sheetTileset(
  '<tile id="0"><animation><frame tileid="1" duration="100"/><frame tileid="2" duration="300"/></animation></tile>',
);
const sky = (attributes) => `<imagelayer name="sky" ${attributes}><image source="sky.png"/></imagelayer>`;
const chunk = (x, y) =>
  `<chunk x="${x}" y="${y}" width="16" height="16">${Array.from({ length: 256 }, (_, at) => at % 7)}</chunk>`;

const OVERLAPPING = LARGE + tileLayer('a', [...FULL.slice(0, 4), ...ALL_FLIPS]);
const STAGGERED = ['x', 'y'].flatMap((staggeraxis) =>
  ['odd', 'even'].flatMap((staggerindex) =>
    ['staggered', 'hexagonal'].map((orientation) => [
      `a ${orientation} map whose ${staggerindex} ${staggeraxis} is shifted`,
      tmx(LARGE + tileLayer('a', [...FULL.slice(0, 10), flipped(1, 4), flipped(2, 2)]), {
        ...{
          orientation,
          staggeraxis,
          staggerindex,
          hexsidelength: 2,
          tilewidth: 8,
          tileheight: 7 - (staggeraxis === 'y'),
        },
      }),
    ]),
  ),
);

const MAPS = {
  ...Object.fromEntries(STAGGERED),
  'an isometric map': tmx(OVERLAPPING, { orientation: 'isometric', tilewidth: 8 }),
  'an isometric map with tiles of an odd height': tmx(LARGE + tileLayer('a', FULL), {
    orientation: 'isometric',
    tilewidth: 8,
    tileheight: 5,
  }),
  'tile objects on an isometric map': tmx(
    `${sheetTileset()}<objectgroup><object gid="1" x="8" y="4" width="4" height="4"/><object gid="2" x="12" y="10" width="8" height="4"/></objectgroup>`,
    { orientation: 'isometric', tilewidth: 8 },
  ),
  'hexagonal tiles that are turned by a half': tmx(
    sheetTileset() +
      tileLayer(
        'a',
        [1, 3, 5, 7].map((bits) => flipped(2, bits) + 2 ** 28),
      ),
    { orientation: 'hexagonal', hexsidelength: 2 },
  ),
  'an infinite staggered map': tmx(
    `${sheetTileset()}<layer name="a"><data encoding="csv">${chunk(-16, -16)}${chunk(0, 0)}</data></layer>`,
    { infinite: 1, orientation: 'staggered' },
  ),
  'flipped tiles': tmx(sheetTileset() + tileLayer('a', ALL_FLIPS)),
  'a sheet with a margin and spacing': tmx(
    sheetTileset('', 'tilewidth="3" tileheight="3" margin="1" spacing="1"') + tileLayer('a', [1, 2, 3, 4, 5, 6]),
  ),
  'large tiles with an offset, flipped': tmx(LARGE + tileLayer('a', [0, 0, 0, 0, ...ALL_FLIPS])),
  'tiles that overlap, drawn from the bottom right': tmx(LARGE + tileLayer('a', FULL), { renderorder: 'left-up' }),
  'a transparent colour': tmx(
    sheetTileset().replace('sheet.png"', 'keyed.png" trans="ff00ff"') + tileLayer('a', [1, 0, 1]),
  ),
  'layers with numbers for names, hidden layers, and offsets': tmx(
    `${sheetTileset()}${tileLayer('2', FULL)}<group offsetx="1">${tileLayer('1', [3, 4], 'offsety="2"')}</group>
    ${tileLayer('hidden', [5], 'visible="0"')}<group visible="0">${tileLayer('inside', [6])}</group>`,
  ),
  'image layers': tmx(
    sheetTileset() + sky('offsetx="0" offsety="4" repeatx="1"') + tileLayer('a', [0, 0, 0, 0, 1]) + sky('offsetx="2"'),
  ),
  'image layers that have x and y, with an offset and without one': tmx(
    sky('y="5" offsetx="3" offsety="5"') + sky('x="9" y="1"'),
  ),
  tints: tmx(
    `${sheetTileset()}<group tintcolor="#ff80ff">${sky('')}${tileLayer('a', [0, 0, 1, 2], 'tintcolor="#40ffff"')}</group>`,
  ),
  'an infinite map': tmx(
    `${sheetTileset()}<layer name="a"><data encoding="csv">${chunk(-16, -16)}${chunk(0, 0)}</data></layer>`,
    { infinite: 1 },
  ),
  'tile objects': tmx(`${sheetTileset('<tileoffset x="1" y="0"/>')}<objectgroup>
    <object gid="1" x="0" y="9" width="8" height="8"/><object gid="${flipped(2, 4)}" x="1" y="5" width="4" height="4"/>
    <object gid="${flipped(3, 2)}" x="10" y="2" width="8" height="4" rotation="90"/><object gid="4" x="9" y="12" visible="0"/>
    </objectgroup>`),
};

test.for(Object.keys(MAPS))('scene.map draws what tmxrasterizer draws: %s', async (name, context) => {
  need(context, { tmxrasterizer: hasProgram('tmxrasterizer') });
  const folder = new Folder({ 'level.tmx': MAPS[name], ...IMAGES });
  const { value: level, warnings } = await importFrom(folder, 'level.tmx');
  const { screen, colors } = rasterize(folder, 'level.tmx');
  expect(colors.filter(Boolean).length).toBeGreaterThan(7);
  expect(screenOf(level, screen, (scene) => scene.map(level, 0, 0, { objects: true }))).toEqual(colors);
  expect(warnings).toEqual([]);
});

test('an animated tile shows the frame that tmxrasterizer shows at that time', async (context) => {
  need(context, { tmxrasterizer: hasProgram('tmxrasterizer') });
  const folder = new Folder({ 'level.tmx': tmx(ANIMATED + tileLayer('a', [1, flipped(1, 4)])), ...IMAGES });
  const { value: level } = await importFrom(folder, 'level.tmx');
  for (const ticks of [9, 27]) {
    const { screen, colors } = rasterize(folder, 'level.tmx', '--advance-animations', String((1000 * ticks) / 60));
    expect(screenOf(level, screen, (scene) => scene.map(level), ticks)).toEqual(colors);
    expect(screenOf(level, screen, (scene) => scene.tilemap(level.layers.a, level.tileset), ticks)).toEqual(colors);
  }
});

const SCREEN = { width: 16, height: 12 };
const read = async (content, attributes) =>
  (await importFiles({ 'level.tmx': tmx(content, attributes), ...IMAGES })).value;
const drawn = (level, style, x = 0, y = 0) => screenOf(level, SCREEN, (scene) => scene.map(level, x, y, style));
const layersDrawn = (level, ...layers) =>
  screenOf(level, SCREEN, (scene) => {
    for (const layer of layers) scene.tilemap(level.layers[layer] ?? layer, level.tileset);
  });

test.each(['orthogonal', 'isometric', 'staggered'])(
  'a large tile shows when its %s cell is out of view',
  async (orientation) => {
    const level = await read(LARGE + tileLayer('a', [...ALL_FLIPS, 1, 1, 1, 1], 'offsetx="1"'), { orientation });
    const whole = layersDrawn(level, 'a');
    const positions = [...whole.keys()].filter((at) => at % 5 === 0);
    for (const draw of [(scene) => scene.map(level), (scene) => scene.tilemap(level.layers.a, level.tileset)]) {
      const onePixel = (at) =>
        screenOf(level, { width: 1, height: 1 }, (scene) => {
          scene.camera = { x: (at % 16) + 0.7, y: at >> 4 };
          draw(scene);
        })[0];
      expect(positions.map(onePixel)).toEqual(positions.map((at) => whole[at]));
    }
  },
);

test('parallax counts from the centre of the screen to the parallax origin, on each axis', async () => {
  const level = await read(sheetTileset() + tileLayer('a', FULL, 'parallaxx="0.5" parallaxy="0"'), {
    parallaxoriginx: 8,
    parallaxoriginy: 6,
  });
  const shifted = (x) => screenOf(level, SCREEN, (scene) => scene.tilemap(level.layers.a, level.tileset, x, 0));
  const seenFrom = (camera) => screenOf(level, SCREEN, (scene) => Object.assign(scene, { camera }).map(level));
  expect(seenFrom({ x: 0, y: 0 })).toEqual(shifted(0));
  expect(seenFrom({ x: 6, y: 5 })).toEqual(shifted(-3));
});

test("a layer's opacity is dithered, and multiplies with the style's", async () => {
  const level = await read(sheetTileset() + tileLayer('a', FULL, 'opacity="0.5"'));
  const dithered = (opacity) =>
    screenOf(level, SCREEN, (scene) => scene.tilemap(level.layers.a, level.tileset, 0, 0, { opacity }));
  expect(drawn(level)).toEqual(dithered(0.5));
  expect(drawn(level, { opacity: 0.5 })).toEqual(dithered(0.25));
  expect(drawn(level)).not.toEqual(dithered(1));
});

test.each([
  ['stretch', ['aaaa', 'aaaa', 'aaaa', 'aaaa']],
  ['preserve-aspect-fit', ['....', 'aaaa', 'aaaa', '....']],
])('a tileset can scale its tiles to the grid, with the fill mode %s', async (mode, rows) => {
  const tileset = sheetTileset('', `tilewidth="2" tileheight="1" tilerendersize="grid" fillmode="${mode}"`);
  const colors = drawn(await read(tileset + tileLayer('a', [1])));
  const expected = rows.map((row) =>
    [...row].map((pixel, x) => (pixel === '.' ? null : x < 2 ? '#0f0f63' : '#230f63')),
  );
  expect(rows.map((_, y) => colors.slice(16 * y, 16 * y + 4))).toEqual(expected);
});

test('a style chooses layers, and replaces their tiles', async () => {
  const objects = '<objectgroup name="props"><object gid="3" x="8" y="4"/></objectgroup>';
  const level = await read(
    `${sheetTileset()}${tileLayer('a', [1])}<group name="front">${tileLayer('b', [0, 2])}${tileLayer('c', [0, 0, 3], 'visible="0"')}</group>${objects}`,
  );
  expect(drawn(level)).toEqual(layersDrawn(level, 'a', 'b'));
  expect(drawn(level, { only: ['front'] })).toEqual(layersDrawn(level, 'b'));
  expect(drawn(level, { only: ['c', 'a'] })).toEqual(layersDrawn(level, 'a', 'c'));
  expect(drawn(level, { only: ['props'] })).toEqual(layersDrawn(level, 'c'));
  const changed = tilemap.copy(level.layers.a);
  tilemap.set(changed, 3, 2, 4);
  expect(drawn(level, { replace: { a: changed } })).toEqual(layersDrawn(level, changed, 'b'));
  expect(() => drawn(level, { only: ['frnt'] })).toThrow('the map has no layer "frnt". Did you mean "front"?');
  expect(() => drawn(level, { replace: { props: changed } })).toThrow('the map has no layer "props"');
  expect(() => drawn({ ...level })).toThrow('scene.map takes an imported .tmx or .tmj file');
});
