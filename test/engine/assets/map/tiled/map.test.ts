import { deflateSync, gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { RAM, ROM, render } from 'rcade';
import { expect, test } from 'vitest';
import { stateAsJson } from '../../../../../engine/tools/state-json.js';
import { colorsIn, expectLoadedOrRefused, hashOf, importFiles, importFrom, pngOf } from '../../../../support/art.js';
import { asepriteOf, cel, layer } from '../../../../support/aseprite.js';
import { Folder } from '../../../../support/folder.js';
import { fuzz } from '../../../../support/fuzz.js';
import { hasProgram, need } from '../../../../support/needs.js';
import { flipped, gradient, runTiled, sheetTileset, tileLayer, tmx } from '../../../../support/tiled.js';

const SHEET = { 'sheet.png': gradient(8, 4) };
const read = (content, attributes, more) => importFiles({ 'level.tmx': tmx(content, attributes), ...SHEET, ...more });
const objectLayer = (objects, attributes = '') => `<objectgroup name="things" ${attributes}>${objects}</objectgroup>`;
const properties = (...list) => `<properties>${list.map((it) => `<property ${it}/>`).join('')}</properties>`;
const boxOf = ({ x, y, width, height }) => [x, y, width, height];

/** The value with its inherited fields as its own, so that `toEqual` compares those too. */
function flattened(value) {
  if (typeof value !== 'object' || value === null || ArrayBuffer.isView(value)) return value;
  if (Array.isArray(value)) return value.map(flattened);
  const prototype = Object.getPrototypeOf(value);
  const keys = [
    ...(prototype === Object.prototype ? [] : Object.getOwnPropertyNames(prototype)),
    ...Object.keys(value),
  ];
  return Object.fromEntries(keys.map((key) => [key, flattened(value[key])]));
}

const EVERYTHING = {
  'level.tmx': tmx(
    `${properties('name="gravity" type="float" value="0.5"', 'name="title" value="007"')}
    <tileset firstgid="1" source="sets/extra.tsx"/>
    <tileset firstgid="2" source="sets/main.tsx"/>
    <group name="world" offsetx="1" opacity="0.5" parallaxx="0.5">
      ${tileLayer('2', [2, 3], 'offsetx="2" opacity="0.5" parallaxx="0.5" tintcolor="#ff8040"')}
      ${tileLayer('1', [flipped(2, 5)], 'visible="0"')}
    </group>
    <imagelayer name="sky"><image source="sheet.png"/></imagelayer>
    ${objectLayer(`
      <object id="1" gid="2" x="8" y="8" width="4" height="4"/>
      <object id="2" template="kinds/gate.tx" x="4" y="8">${properties('name="locked" type="bool" value="false"')}</object>
      <object id="3" x="1" y="2" rotation="90"><polygon points="0,0 4,0 4,2"/></object>
      <object id="4" name="sign" x="0" y="0" width="9" height="9"><text wrap="1">Déjà &amp; vu</text></object>
      <object id="5" x="3" y="3"><point/></object>`)}`,
    { backgroundcolor: '#102030' },
  ),
  'sets/extra.tsx':
    '<tileset name="extra" tilewidth="2" tileheight="2"><tile id="0"><image source="dot.png"/></tile></tileset>',
  'sets/dot.png': gradient(2, 2),
  'sets/main.tsx': `<tileset name="main" tilewidth="4" tileheight="4"><image source="../sheet.png"/>
    <tile id="0" type="coin">${properties('name="solid" type="bool" value="true"', 'name="worth" type="int" value="5"')}
      <objectgroup><object id="1" x="1" y="1" width="2" height="3"><ellipse/></object></objectgroup>
      <animation><frame tileid="0" duration="100"/><frame tileid="1" duration="50"/></animation>
    </tile></tileset>`,
  'kinds/gate.tx': `<template><tileset firstgid="1" source="../sets/main.tsx"/>
    <object name="north" type="gate" gid="1" width="4" height="8">
      ${properties('name="locked" type="bool" value="true"', 'name="worth" type="int" value="7"')}
    </object></template>`,
  ...SHEET,
};

test('a map gives its layers in order, its tiles and its objects, and lists every file that it read', async () => {
  const { value: level, files, warnings } = await importFiles(EVERYTHING);
  expect([files, warnings]).toEqual([Object.keys(EVERYTHING).sort(), []]);
  expect(flattened(level)).toMatchObject({
    properties: { gravity: 0.5, title: '007' },
    backgroundColor: '#102030',
    tilesets: [
      { name: 'extra', firstTile: 1 },
      { name: 'main', firstTile: 2 },
    ],
    allLayers: [
      { kind: 'group', name: 'world' },
      {
        kind: 'tiles',
        name: '2',
        groups: ['world'],
        offset: { x: 3, y: 0 },
        opacity: 0.25,
        parallax: { x: 0.25, y: 1 },
      },
      { kind: 'tiles', name: '1', visible: false },
      { kind: 'image', name: 'sky' },
      { kind: 'objects', name: 'things' },
    ],
    tileset: [
      { type: '', properties: {}, width: 2 },
      { type: 'coin', properties: { solid: true, worth: 5 }, shapes: [{ shape: 'ellipse', x: 1, height: 3 }] },
      { type: '', properties: {}, shapes: [] },
    ],
    objects: [
      { id: 1, shape: 'tile', type: 'coin', properties: { solid: true, worth: 5 }, y: 4 },
      {
        id: 2,
        name: 'north',
        type: 'gate',
        tile: 2,
        y: 0,
        height: 8,
        properties: { locked: false, worth: 7, solid: true },
      },
      {
        id: 3,
        shape: 'polygon',
        x: 1,
        y: 2,
        points: [
          { x: 0, y: 0 },
          { x: 0, y: 4 },
          { x: -2, y: 4 },
        ],
      },
      { id: 4, shape: 'text', text: 'Déjà & vu', textStyle: { wrap: true } },
      { id: 5, shape: 'point', x: 3 },
    ],
  });
});

test('a map that Tiled exports as JSON is the same as its XML', async (context) => {
  need(context, { tiled: hasProgram('tiled') });
  const folder = new Folder(EVERYTHING);
  runTiled(
    folder,
    'tiled',
    '--embed-tilesets',
    '--detach-templates',
    '--export-map',
    'json',
    'level.tmx',
    'level.json',
  );
  const [xml, json] = [await importFrom(folder, 'level.tmx'), await importFrom(folder, 'level.json?tiled')];
  expect(flattened(json.value)).toEqual(flattened(xml.value));
  expect(json.warnings).toEqual([]);
});

test('either form of map can use tilesets and templates in the other', async () => {
  const files = {
    'set.tsj': JSON.stringify({ image: 'sheet.png', tilewidth: 4, tileheight: 4 }),
    'set.tsx': sheetTileset(),
    'bat.tj': JSON.stringify({
      tileset: { firstgid: 1, source: 'set.tsx' },
      object: { type: 'bat', gid: flipped(2, 4) },
    }),
    'pool.tx': '<template><object type="pool" width="3" height="2"><ellipse/></object></template>',
  };
  const xml = await read(
    `<tileset firstgid="1" source="set.tsj"/>${objectLayer('<object template="bat.tj" y="4"/>')}`,
    {},
    files,
  );
  // The map lacks the template's tileset, so its tiles are numbered after the map's.
  expect(flattened(xml.value.objects)).toMatchObject([{ type: 'bat', tile: 4, flipX: true, y: 0, width: 4 }]);
  const layers = [{ type: 'objectgroup', objects: [{ template: 'pool.tx' }, { template: 'pool.tx', point: true }] }];
  const map = {
    width: 1,
    height: 1,
    tilewidth: 4,
    tileheight: 4,
    layers,
    tilesets: [{ firstgid: 1, source: 'set.tsx' }],
  };
  const json = await importFiles({ 'level.tmj': JSON.stringify(map), ...files, ...SHEET });
  expect(json.value.objects.map(({ type, shape }) => `${type} ${shape}`)).toEqual(['pool ellipse', 'pool point']);
  expect(json.value.tileset).toHaveLength(2);
});

const TILES = [1, 0, flipped(2, 4), 2];
const BYTES = Buffer.from(Uint32Array.from(TILES).buffer);
const base64 = (bytes, compression = '') =>
  `<data encoding="base64" compression="${compression}">\n ${Buffer.from(bytes).toString('base64')}\n</data>`;
/** A Zstandard frame of one block that is stored as it is. */
const ZSTD = [0x28, 0xb5, 0x2f, 0xfd, 0x20, 16, 0x81, 0, 0, ...BYTES];

test.each([
  ['CSV', `<data encoding="csv">\r\n1,0,\r\n${TILES[2]},2\r\n</data>`],
  ['XML', `<data><tile gid="1"/><tile/><tile gid="${TILES[2]}"/><tile gid="2"/></data>`],
  ['Base64', base64(BYTES)],
  ['zlib', base64(deflateSync(BYTES), 'zlib')],
  ['gzip', base64(gzipSync(BYTES), 'gzip')],
  ['Zstandard', base64(ZSTD, 'zstd')],
])('a layer in %s is read', async (_, data) => {
  const { value } = await read(`${sheetTileset()}<layer name="a">${data}</layer>`, { width: 2, height: 2 });
  expect([...value.layers.a.tiles]).toEqual(TILES);
});

test('an infinite map starts at its top left chunk, and its objects move with it', async () => {
  const chunk = (x, y, tiles) => `<chunk x="${x}" y="${y}" width="2" height="1">${tiles}</chunk>`;
  const layers = `<layer name="a"><data encoding="csv">${chunk(-2, -1, '1,2')}${chunk(0, 0, '2,1')}</data></layer>
    <layer name="empty"><data encoding="csv"/></layer>${objectLayer('<object x="-8" y="0"/>')}`;
  const { value } = await read(sheetTileset() + layers, { infinite: 1, width: 30, height: 20 });
  expect([value.width, value.height, value.origin]).toEqual([4, 2, { x: -8, y: -4 }]);
  expect([...value.layers.a.tiles]).toEqual([1, 2, 0, 0, 0, 0, 2, 1]);
  expect(value.layers.empty.tiles).toEqual(new Uint32Array(8));
  expect(value.objects.map(boxOf)).toEqual([[0, 4, 0, 0]]);
});

test.each([
  ['unspecified', 0, [8, 2, 4, 6]],
  ['topleft', 0, [8, 8, 4, 6]],
  ['center', 0, [6, 5, 4, 6]],
  ['right', 0, [4, 5, 4, 6]],
  ['bottom', 0, [6, 2, 4, 6]],
  ['unspecified', 90, [8, 8, 6, 4]],
  ['topleft', -180, [4, 2, 4, 6]],
])(
  'a tile object that is aligned %s and rotated by %d has the box that it covers',
  async (alignment, rotation, box) => {
    const tileset = sheetTileset('', `tilewidth="4" tileheight="4" objectalignment="${alignment}"`);
    const { value } = await read(
      tileset + objectLayer(`<object gid="1" x="8" y="8" width="4" height="6" rotation="${rotation}"/>`),
    );
    expect(value.objects.map(boxOf)).toEqual([box]);
  },
);

test("an object has its layer's offset, and is hidden with its layer", async () => {
  const { value } = await read(objectLayer('<object x="1" y="2"/>', 'offsetx="10" offsety="-1" visible="0"'));
  expect(flattened(value.objects)).toMatchObject([{ x: 11, y: 1, visible: false }]);
});

test('on an isometric map, an object is where it is drawn, and a rectangle is a diamond', async () => {
  const { value } = await read(objectLayer('<object x="4" y="0" width="4" height="4"/>'), {
    orientation: 'isometric',
    tilewidth: 8,
  });
  expect(value.objects.map(boxOf)).toEqual([[12, 2, 8, 4]]);
  expect(value.objects[0].points.map(({ x, y }) => [x, y]).join(' ')).toBe('4,0 8,2 4,4 0,2');
});

test('a map with no tiles leaves the palette as it is', async () => {
  expect(render.palette((await read(tileLayer('a', []))).value)).toEqual(render.palette());
});

test('the tiles that a map uses keep their colours, and the others get the room that is left', async () => {
  const sheet = pngOf(160, 4, (x, y) => [x, 4 * y, 50, 255]);
  const { value: level, warnings } = await read(sheetTileset() + tileLayer('a', [2]), {}, { 'sheet.png': sheet });
  const colors = colorsIn(level.tileset[1]);
  const palette = render.palette(level);
  expect([new Set(colors).size, warnings, palette.length]).toEqual([16, [], 256]);
  expect(palette.slice(0, 32).sort()).toEqual([...render.palette(), ...colors].sort());
});

test('properties keep their types, with classes, lists and text of several lines', async () => {
  const { value } = await read(`<properties>
    <property name="door" type="object" value="7"/><property name="__proto__" type="color" value="#ff102030"/>
    <property name="note">one\ntwo</property>
    <property name="body" type="class" propertytype="Body">${properties('name="mass" type="int" value="2"')}</property>
    <property name="path" type="list"><item type="int" value="1"/><item type="list"><item value="2"/></item></property>
  </properties>`);
  expect(Object.entries(value.properties)).toEqual([
    ['door', 7],
    ['__proto__', '#ff102030'],
    ['note', 'one\ntwo'],
    ['body', { mass: 2 }],
    ['path', [1, ['2']]],
  ]);
});

test('a tile can be a rectangle of an image, or the first frame of an Aseprite file', async () => {
  const tiles =
    '<tile id="0" x="5" y="1" width="2" height="1"><image source="sheet.png"/></tile><tile id="2"><image source="a.ase"/></tile>';
  const ase = asepriteOf([[layer('a'), cel(0, [[1, 2, 3, 255]])]]);
  const { value } = await read(`<tileset firstgid="1" name="atlas">${tiles}</tileset>`, {}, { 'a.ase': ase });
  expect(value.tileset.map((tile) => tile && colorsIn(tile))).toEqual([[null, '#872363'], null, ['#010203', null]]);
});

test('the JSON of Tiled 1.1, which has objects for some lists, is read', async () => {
  const tileset = {
    image: 'sheet.png',
    tilewidth: 4,
    tiles: { 1: { type: 'rock' } },
    properties: { a: 1 },
    tileproperties: {},
  };
  const map = { width: 1, height: 1, tilewidth: 4, tileheight: 4, layers: [], tilesets: [tileset] };
  const { value, warnings } = await importFiles({ 'level.tmj': JSON.stringify(map), ...SHEET });
  expect([value.tileset[1].type, value.tilesets[0].properties]).toEqual(['rock', { a: 1 }]);
  expect(warnings).toEqual(['level.tmj: "tileproperties" is unknown, so it was left out.']);
});

const FIRST_RELEASE = {
  'level.tmj': JSON.stringify({
    ...{ width: 2, height: 1, tilewidth: 4, tileheight: 4, backgroundcolor: '#102030' },
    properties: [{ name: 'title', value: 'one' }],
    tilesets: [
      {
        firstgid: 1,
        image: 'sheet.png',
        tilewidth: 4,
        tileheight: 4,
        tiles: [{ id: 1, type: 'rock', animation: [{ tileid: 0, duration: 9 }] }],
      },
      { firstgid: 4, tiles: [0, 1].map((id) => ({ id, image: 'sheet.png' })) },
    ],
    layers: [
      {
        type: 'tilelayer',
        name: 'ground',
        data: [2, flipped(1, 4)],
        visible: false,
        opacity: 0.5,
        tintcolor: '#808080',
      },
      { type: 'imagelayer', name: 'sky', image: 'sheet.png' },
      {
        type: 'objectgroup',
        name: 'things',
        objects: [
          { id: 1, gid: flipped(1, 4), x: 0.1, y: 0.7, width: 4, height: 4, properties: [{ name: 'hp', value: 3 }] },
          {
            id: 2,
            x: 1,
            y: 2,
            polygon: [
              { x: -1, y: 0 },
              { x: 4, y: 4 },
            ],
          },
        ],
      },
    ],
  }),
  ...SHEET,
};

test('a map in the RAM has the hash that it had in the first release', async () => {
  // Replays depend on this hash. Never update it.
  expect(hashOf((await importFiles(FIRST_RELEASE)).value)).toBe('hcbaca7f29854737d');
});

test('--state shows that an object is mirrored, and none of the other inherited fields', async () => {
  const { objects } = (await importFiles(FIRST_RELEASE)).value;
  expect(stateAsJson(objects)).toEqual([{ ...objects[0], flipX: true }, { ...objects[1] }]);
});

test('the inherited fields survive a restore, can be assigned, and cannot be changed within', async () => {
  const { value: level } = await importFiles(FIRST_RELEASE);
  const custom = ({ objects }) => Object.assign(objects.level.objects[0], { id: 9, x: 5 });
  const ram = RAM.init(ROM.init({ name: 'x', screen: { width: 1, height: 1 }, startup: () => ({ level }), custom }));
  const before = flattened(level);
  ram.seek(1);
  expect(ram.objects.level.objects[0]).toMatchObject({ id: 9, flipX: true });
  ram.seek(0);
  expect(flattened(ram.objects.level)).toEqual(before);
  expect(() => ram.objects.level.objects[1].points.pop()).toThrow(TypeError);
});

test.each([
  [sheetTileset() + tileLayer('a', [], 'mode="multiply"'), /layer "a": the blend mode "multiply" is drawn as normal/],
  [sheetTileset() + tileLayer('a', [3]), /layer "a": it uses tile 3, which is in no tileset/],
  [objectLayer('<object id="4" gid="3"/>'), /object 4 uses tile 3, which is in no tileset/],
  [tileLayer('a', []) + tileLayer('a', []), /another tile layer has this name, so it was renamed "a \(2\)"/],
  [objectLayer('<object glow="1"/>'), /level.tmx: "glow" is unknown, so it was left out/],
  ['<weather/>', /"weather" is unknown/],
  [sheetTileset().replace('.png"', '.png" width="4"'), /tileset "sheet": its image has changed width/],
  [
    sheetTileset('<tile id="0"><animation><frame tileid="7" duration="1"/></animation></tile>'),
    /uses tile 7, which does not/,
  ],
])('what a map loses is named in a warning: %#', async (content, warning) => {
  expect((await read(content)).warnings).toEqual([expect.stringMatching(warning)]);
});

test('many pictures with the same loss get one warning', async () => {
  const faint = pngOf(1, 1, () => [9, 9, 9, 9]);
  const tiles = ['a', 'b', 'c'].map((name, id) => `<tile id="${id}"><image source="${name}.png"/></tile>`);
  const { warnings } = await read(
    `<tileset>${tiles.join('')}</tileset>`,
    {},
    { 'a.png': faint, 'b.png': faint, 'c.png': faint },
  );
  expect(warnings).toEqual([expect.stringMatching(/^a.png and 2 more: partly transparent/)]);
});

const farChunks = [0, 9999].map((at) => `<chunk x="${at}" y="${at}" width="1" height="1">0</chunk>`).join('');

test.each([
  [tmx('', { orientation: 'oblique' }), /orientation should be one of orthogonal, isometric, staggered, hexagonal/],
  [tmx('<layer>'), /level.tmx:4: this is not valid XML: Missing end tag for element layer/],
  [
    tmx(`\n${objectLayer('\n<object x="far"/>')}`),
    /level.tmx:5: .* layers\[0\].objects\[0\].x should be a number, but it is "far"/,
  ],
  [tmx(properties('name="a" type="int" value="b"')), /level.tmx:3: this property should be a number/],
  ['{"type": "tileset"}', /level.tmx: this is not a valid Tiled map: width is missing/],
  [sheetTileset(), /level.tmx:1: this is not a Tiled map: it starts with <tileset>/],
  [tmx('<tileset><image format="png"><data>AA==</data></image></tileset>'), /embedded images are not supported/],
  [tmx(sheetTileset().replace('sheet.png', 'level.tmx')), /this is not a PNG file. Export it as PNG/],
  [tmx(objectLayer('<object template="gone.tx"/>')), /gone.tx: cannot read it: there is no such file/],
  [tmx(`<layer name="a"><data encoding="csv">${farChunks}</data></layer>`), /it is 10000x10000 tiles/],
  [tmx(tileLayer('a', []).repeat(5), { width: 4096, height: 4096 }), /its layers together have more than/],
  [
    tmx(`<layer name="a">${base64(deflateSync(Buffer.alloc(1e6)), 'zlib')}</layer>`),
    /layer "a": its tiles cannot be unpacked/,
  ],
  [tmx(`<layer name="a">${base64(ZSTD, 'zstd')}</layer>`, { width: 1 }), /there are too many of them/],
  [
    tmx(sheetTileset('', 'tilewidth="4" tilerendersize="grid"'), { tilewidth: 1e9 }),
    /its images and tiles have more than/,
  ],
  [tmx(sheetTileset().replace('"1"', '"1000000"')), /a tile's number may be 1000000 at most/],
  [tmx(`${'<group>'.repeat(50_000)}${'</group>'.repeat(50_000)}`), /level.tmx: it is nested too deeply/],
])('a map that cannot be used is refused by name, with the cause: %#', async (text, message) => {
  await expect(importFiles({ 'level.tmx': text, ...SHEET })).rejects.toThrow(message);
});

test('a map with wrong values anywhere loads or is refused', async () => {
  const files = { ...EVERYTHING, ...FIRST_RELEASE };
  const folder = new Folder(files);
  const names = fc.constantFrom(...Object.keys(files).filter((name) => !name.endsWith('.png')));
  const values = fc.constantFrom(
    '0',
    '-1',
    '3',
    '0.5',
    '4097',
    '1e9',
    '1e999',
    '""',
    '"x"',
    'null',
    '[]',
    '{}',
    'true',
  );
  const changes = fc.array(fc.tuple(fc.nat(), values), { minLength: 1, maxLength: 3 });
  await fuzz(
    fc.asyncProperty(names, changes, async (name, changes) => {
      const isJson = name.endsWith('j');
      const parts = files[name].split(isJson ? /(?<=:)("[^"]*"|[\w.-]+)/ : /(?<==")([^"]*)/);
      for (const [at, value] of changes)
        parts[1 + 2 * (at % (parts.length >> 1))] = isJson ? value : value.replaceAll('"', '');
      folder.write(name, parts.join(''));
      await expectLoadedOrRefused(folder, isJson ? name : 'level.tmx');
      folder.write(name, files[name]);
    }),
    200,
  );
});
