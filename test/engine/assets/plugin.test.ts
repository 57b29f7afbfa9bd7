import { deflateSync, gzipSync } from 'node:zlib';
import { encode } from 'fast-png';
import { RAM, render } from 'rcade';
import { expect, test } from 'vitest';
import { bundle } from '../../../engine/loader/bundle.js';
import { CartridgeWatcher } from '../../../engine/loader/watch.js';
import { loadCartridge } from '../../../engine/node.js';
import { asepriteOf, cel, layer } from '../../support/aseprite.js';
import { CLI, Folder, until } from '../../support/folder.js';
import { rowsOf } from '../../support/games.js';
import { sheetTileset, tmx, tileLayer as xmlLayer } from '../../support/tiled.js';
import { linkPackage, typeErrors } from '../../support/typecheck.js';

const cartridge = (file, fields) => `import { ROM } from 'rcade'; import data from './${file}';
  export default ROM.init({ name: 'x', screen: { width: 4, height: 1 }, data, startup: () => ({}), custom() {}, ${fields} });`;
const load = (files, fields = '') =>
  loadCartridge(new Folder({ ...files, 'game.ts': cartridge(Object.keys(files)[0], fields) }).path('game.ts'));
const png = (data, more) => encode({ width: 4, height: 1, data: Uint8Array.from(data.flat()), ...more });
const RGBA = png([
  [250, 0, 0, 255],
  [9, 9, 9, 10],
  [255, 255, 255, 200],
  [40, 50, 100, 255],
]);

test.each([
  ['true colour', RGBA, ['#fa0000', null, '#ffffff', '#283264']],
  [
    '16 bits',
    encode({ width: 4, height: 1, channels: 1, depth: 16, data: Uint16Array.of(0, 0xffff, 0x8080, 0) }),
    ['#000000', '#ffffff', '#808080', '#000000'],
  ],
  [
    'grey and alpha',
    png(
      [
        [16, 255],
        [16, 0],
        [32, 255],
        [16, 255],
      ],
      { channels: 2 },
    ),
    ['#101010', null, '#202020', '#101010'],
  ],
  [
    'two bits a pixel',
    png([0b00011011], {
      channels: 1,
      depth: 2,
      palette: [
        [1, 1, 1],
        [2, 2, 2],
        [3, 3, 3],
        [4, 4, 4],
      ],
    }),
    ['#010101', '#020202', '#030303', '#040404'],
  ],
])('a PNG in %s is shown exactly under its own palette', async (_, bytes, colors) => {
  const rom = await load({ 'art.png': bytes }, 'palette: data.palette, draw: (scene) => scene.sprite(data)');
  expect(Array.from(rom.data.pixels, (pixel) => (pixel ? rom.palette[pixel] : null))).toEqual(colors);
  expect([...render.ram(RAM.init(rom)).pixels]).toEqual(Array.from(rom.data.pixels, (pixel) => pixel || 2));
});

test("a PNG is drawn in the nearest of the ROM's colours, and an indexed one keeps its indices", async () => {
  expect([
    ...render.ram(RAM.init(await load({ 'art.png': RGBA }, 'draw: (scene) => scene.sprite(data)'))).pixels,
  ]).toEqual([3, 2, 1, 10]);
  const palette = [
    [0, 0, 0, 0],
    [9, 0, 0, 255],
    [0, 9, 0, 255],
    [0, 0, 9, 255],
  ];
  expect(rowsOf((await load({ 'art.png': png([3, 0, 1, 3], { channels: 1, palette }) })).data)).toEqual(['3013']);
});

const TILES = [1, 0, 0x80000002, 2];
const packed = (pack) => pack(Buffer.from(Uint32Array.from(TILES).buffer)).toString('base64');
const tileLayer = (name, more) => ({ type: 'tilelayer', name, data: TILES, ...more });
const mapOf = (more) =>
  JSON.stringify({
    width: 2,
    height: 2,
    tilewidth: 2,
    tileheight: 1,
    layers: [tileLayer('ground')],
    tilesets: [{ firstgid: 1, source: 'sets/t.tsj' }],
    ...more,
  });
const TILESET = {
  'sets/t.tsj': JSON.stringify({ image: 'art.png', tilewidth: 2, tileheight: 1 }),
  'sets/art.png': RGBA,
};

test('a Tiled map gives its layers in any encoding, its objects and its tiles, and every file is watched', async () => {
  const layers = [
    tileLayer('csv'),
    {
      type: 'group',
      layers: [
        tileLayer('plain', { data: packed((it) => it) }),
        tileLayer('zlib', { data: packed(deflateSync), compression: 'zlib' }),
      ],
    },
    tileLayer('gzip', { data: packed(gzipSync), compression: 'gzip' }),
    {
      type: 'objectgroup',
      name: 'things',
      objects: [
        { name: 'a', class: 'bat', gid: 2, x: 1, y: 5, width: 2, height: 1, properties: [{ name: 'hp', value: 3 }] },
      ],
    },
  ];
  const draw = 'draw: (scene) => scene.tilemap(data.layers.csv, data.tileset, 0, -1)';
  const folder = new Folder({
    ...TILESET,
    'level.tmj': `\ufeff${mapOf({ layers })}`,
    'game.ts': cartridge('level.tmj', draw),
  });
  const rom = await loadCartridge(folder.path('game.ts'));
  expect(Object.entries(rom.data.layers).map(([name, { tiles }]) => [name, ...tiles])).toEqual(
    ['csv', 'plain', 'zlib', 'gzip'].map((name) => [name, ...TILES]),
  );
  expect(rom.data.objects).toEqual([
    { name: 'a', type: 'bat', layer: 'things', x: 1, y: 4, width: 2, height: 1, tile: 2, properties: { hp: 3 } },
  ]);
  expect([...render.ram(RAM.init(rom)).pixels]).toEqual([10, 1, 1, 10]);
  expect((await bundle(folder.path('game.ts'))).files.sort()).toEqual(
    ['game.ts', 'level.tmj', 'sets/art.png', 'sets/t.tsj'].map((name) => folder.path(name)),
  );
  linkPackage(folder);
  const imports = ['a.aseprite', 'a.ase', 'a.tmx', 'a.json?tiled', 'a.bdf'].map(
    (file, at) => `import a${at} from './${file}';`,
  );
  folder.write(
    'right.ts',
    `${imports.join('\n')}\nconsole.log(a0.tags, a1.slices, a2.allLayers, a3.objects[0]?.id, a4.glyphs);`,
  );
  folder.write('wrong.ts', "import art from './sets/art.png';\nart.widht;");
  expect(await typeErrors(folder)).toMatch(/^wrong.ts\(2,5\).*'widht' does not exist.*\n$/);
});

test('maps that use one tileset store it once, but each has tiles of its own, as the hash expects', async () => {
  const other = mapOf({ tilesets: [{ firstgid: 3, source: 'sets/t.tsj' }], layers: [] });
  const source = `import other from './other.tmj'; ${cartridge('level.tmj', '').replace('data,', 'data: [data, other],')}`;
  const folder = new Folder({ ...TILESET, 'level.tmj': mapOf({}), 'other.tmj': other, 'game.ts': source });
  expect((await bundle(folder.path('game.ts'))).code.match(/#fa0000/g)).toHaveLength(1);
  const [first, second] = (await loadCartridge(folder.path('game.ts'))).data;
  expect(second.tileset).toEqual([null, null, ...first.tileset]);
  expect(second.tileset[2].pixels).not.toBe(first.tileset[0].pixels);
});

const POINTER = `version https://git-lfs.github.com/spec/v1\noid sha256:${'0'.repeat(64)}\nsize 512\n`;

test.each([
  [{ 'art.png': 'GIF89a, and then some more bytes' }, /game.ts:1: .*art.png: this is not a PNG file/],
  [{ 'art.png': RGBA.slice(0, 45) }, /art.png: this PNG cannot be read/],
  [
    { 'art.png': encode({ width: 5000, height: 1, channels: 1, data: new Uint8Array(5000) }).with(22, 20) },
    /it is 5000x5121, and a picture may have 4096² pixels/,
  ],
  [{ 'level.tmj': '{\n"width": 2,,}' }, /level.tmj:2: this is not JSON/],
  [
    { 'level.tmj': mapOf({ layers: [tileLayer('a', { data: [1] })] }), ...TILESET },
    /level.tmj: layer "a": it has 1 tiles, and the map has 4/,
  ],
  [{ 'level.tmj': mapOf({}), 'sets/t.tsj': '<?xml version="1.0"?>' }, /t.tsj:1: this is not valid XML/],
  [{ 'art.JPG': '' }, /game.ts:1: .*art.JPG: a cartridge cannot import a .jpg file. Export it as PNG/],
  [{ 'tune.flac': '' }, /cannot import a .flac file. Export it as WAV/],
  [{ 'tiles.tsx': '<?xml version="1.0"?><tileset/>' }, /tiles.tsx: a cartridge cannot import a tileset. Import a map/],
  [{ 'what.xyz': '' }, /cannot import a .xyz file. Export it as one of .png, .aseprite/],
  [{ 'art.png': POINTER }, /art.png: this is a Git LFS pointer/],
  [{ 'tune.ogg': POINTER }, /tune.ogg: this is a Git LFS pointer/],
  [{ 'atlas.json': POINTER }, /atlas.json: this is a Git LFS pointer/],
  [{ 'level.tmj': mapOf({}), ...TILESET, 'sets/art.png': POINTER }, /art.png: this is a Git LFS pointer/],
  [{ 'level.tmj': mapOf({}) }, /t.tsj: cannot read it: there is no such file/],
])('a file that cannot be used is refused by name, with the cause: %#', async (files, message) => {
  await expect(load(files)).rejects.toThrow(message);
});

test('a map that is saved as .json is plain JSON, unless its import says that it is a map', async () => {
  const source = cartridge('level.json?tiled', '').replace('data,', 'data: { data, plain },');
  const files = { ...TILESET, 'level.json': mapOf({}), 'game.ts': `import plain from './level.json'; ${source}` };
  const { data } = await loadCartridge(new Folder(files).path('game.ts'));
  expect([[...data.data.layers.ground.tiles], data.plain.layers[0].data]).toEqual([TILES, TILES]);
});

test('a watcher reloads on a change to any file of an import, even one that was missing', async () => {
  const objects = '<objectgroup><object template="bat.tx"/></objectgroup>';
  const sheet = (red) => asepriteOf([[layer('a'), cel(0, [[red, 0, 0, 255]])]], { width: 4, height: 4 });
  const folder = new Folder({
    'game.ts': cartridge('level.tmx', ''),
    'level.tmx': tmx(`<tileset firstgid="1" source="set.tsx"/>${xmlLayer('a', [1])}${objects}`),
    'set.tsx': sheetTileset().replace('sheet.png', 'old.ase'),
    'old.ase': sheet(1),
    'bat.tx': '<template><object name="old"/></template>',
  });
  const watcher = new CartridgeWatcher(await bundle(folder.path('game.ts')));
  const afterSaving = (name, content) => {
    folder.write(name, content);
    return until(() => watcher.poll(performance.now()));
  };
  expect((await afterSaving('bat.tx', '<template><object name="newer"/></template>')).rom.data.objects[0].name).toBe(
    'newer',
  );
  await expect(afterSaving('set.tsx', sheetTileset().replace('sheet.png', 'newer.ase'))).rejects.toThrow(
    'no such file',
  );
  expect((await afterSaving('newer.ase', sheet(2))).rom.data.tileset[0].palette).toContain('#020000');
});

test("the Tiled importer, which slows every { x, y } object of its thread, is not loaded on the game's thread", async () => {
  const folder = new Folder({
    'game.ts': cartridge('map.tmx', ''),
    'map.tmx': '<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8"/>',
    'list.cjs': `process.on('exit', () => require('node:fs').writeFileSync('loaded.txt', Object.keys(require.cache).join()));`,
  });
  const args = ['-r', './list.cjs', CLI, ...'run game.ts --display none --ticks 1'.split(' ')];
  expect((await folder.spawn(process.execPath, args).done).status).toBe(0);
  expect(folder.read('loaded.txt')).toContain('esbuild');
  expect(folder.read('loaded.txt')).not.toContain('parse-xml');
});
