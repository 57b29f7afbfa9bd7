import fc from 'fast-check';
import { expect, test } from 'vitest';
import { colorsIn, expectLoadedOrRefused, importFiles, patched, screenOf } from '../../../../support/art.js';
import * as ase from '../../../../support/aseprite.js';
import { Folder } from '../../../../support/folder.js';
import { fuzz } from '../../../../support/fuzz.js';

const { asepriteOf, cel, layer } = ase;
const [RED, GREEN, BLUE, NONE] = [
  [255, 0, 0, 255],
  [0, 255, 0, 255],
  [0, 0, 255, 255],
  [0, 0, 0, 0],
];
const LETTERS = { '#ff0000': 'r', '#00ff00': 'g', '#0000ff': 'b', null: '.' };
const read = (frames, header) => importFiles({ 'hero.aseprite': asepriteOf(frames, header) });
const lettersOf = (frame) =>
  colorsIn(frame)
    .map((color) => LETTERS[color] ?? color)
    .join('');
const RGB_FRAMES = [[layer('a'), cel(0, [RED])], [cel(0, [GREEN])], [cel(0, [BLUE])]];
const withChunks = (...chunks) => [[...RGB_FRAMES[0], ...chunks], ...RGB_FRAMES.slice(1)];
const TILES = [
  [NONE, NONE, NONE, NONE],
  [RED, GREEN, BLUE, NONE],
];

test.each([
  [
    'upper layers cover lower ones',
    [[layer('a'), layer('b'), cel(0, [RED, RED]), cel(1, [NONE, BLUE], { raw: true })]],
    ['rb'],
  ],
  [
    'a cel is cut off at the edge',
    [[layer('a'), cel(0, [RED, GREEN], { x: -1 })], [cel(0, [RED], { y: 1 })]],
    ['g.', '..'],
  ],
  [
    'a linked cel repeats an earlier one',
    [[layer('a'), cel(0, [RED, BLUE])], [], [ase.linkedCel(0, 0)]],
    ['rb', '..', 'rb'],
  ],
  ['a z-index moves a cel', [[layer('a'), layer('b'), cel(0, [RED], { zIndex: 1 }), cel(1, [BLUE, BLUE])]], ['rb']],
  [
    'hidden layers, hidden groups and reference layers are left out, whatever their blend mode',
    [
      [
        layer('a'),
        layer('b', { flags: 0, blend: 1 }),
        layer('c', { flags: 0, type: 1 }),
        layer('d', { depth: 1 }),
        layer('e', { flags: 65 }),
        cel(0, [RED]),
        ...[1, 3, 4].map((at) => cel(at, [BLUE, BLUE])),
      ],
    ],
    ['r.'],
  ],
  [
    'the opacities of a layer and its cel multiply',
    [[layer('a'), layer('b', { opacity: 128 }), cel(0, [RED, RED]), cel(1, [BLUE], { opacity: 128 })]],
    ['#bf0040r'],
  ],
])('%s', async (_, frames, expected) => {
  const { value, warnings } = await read(frames);
  expect(value.frames.map(lettersOf)).toEqual(expected);
  expect(warnings).toEqual([]);
});

test('a group is flattened before its opacity applies, if the file says so', async () => {
  const layers = [layer('a'), layer('g', { type: 1, opacity: 51 }), layer('b', { depth: 1 }), layer('c', { depth: 1 })];
  const frames = [[...layers, cel(0, [RED, RED]), cel(2, [GREEN]), cel(3, [BLUE])]];
  expect(lettersOf((await read(frames, { flags: 3 })).value.frames[0])).toBe('#cc0033r');
  expect(lettersOf((await read(frames, { flags: 1 })).value.frames[0])).toBe('br');
});

test('a tilemap layer is drawn with its flips', async () => {
  const { x, y, diagonal } = ase.TILE_FLIPS;
  const chunks = [
    ase.tileset(2, TILES),
    layer('a', { type: 2 }),
    ase.tilemapCel(0, [0, 1, 1 + x, 1 + y, 1 + diagonal + x]),
  ];
  const { value } = await read([chunks], { width: 10, height: 2 });
  expect(lettersOf(value.frames[0])).toBe(['..rggrb.br', '..b..brg.g'].join(''));
});

test('grey and indexed files load, and an indexed one keeps its indices', async () => {
  const greys = await read(
    [
      [
        layer('a'),
        cel(0, [
          [16, 255],
          [16, 0],
        ]),
      ],
    ],
    { depth: 16 },
  );
  expect(lettersOf(greys.value.frames[0])).toBe('#101010.');
  const indexed = async (flags, header, more = []) => {
    const chunks = [ase.palette([BLUE, GREEN, RED, RED]), layer('a', { flags }), cel(0, [0, 3, 2, 1])];
    return (await read([chunks, ...more], { width: 4, depth: 8, ...header })).value.frames;
  };
  expect([...(await indexed(1))[0].pixels]).toEqual([0, 3, 2, 1]);
  expect((await indexed(1, { transparent: 1 })).map(lettersOf)).toEqual(['brr.']);
  expect((await indexed(9)).map(lettersOf)).toEqual(['brrg']);
  expect((await indexed(1, {}, [[ase.palette([RED, BLUE, GREEN, RED]), ase.linkedCel(0, 0)]])).map(lettersOf)).toEqual([
    '.rrg',
    '.rgb',
  ]);
  const oldPalette = ase.chunk(4, [1, 0], 1, 1, [0, 255, 0]);
  expect(lettersOf((await read([[oldPalette, layer('a'), cel(0, [1])]], { depth: 8 })).value.frames[0])).toBe('g.');
});

test.each([
  ['forward', 0, 0, 'rgb'],
  ['reverse', 1, 0, 'bgr'],
  ['ping-pong', 2, 0, 'rgbg'],
  ['reverse ping-pong', 3, 0, 'bgrg'],
  ['forward twice', 0, 2, 'rgbrgb'],
  ['ping-pong once', 2, 1, 'rgb'],
  ['ping-pong three times', 2, 3, 'rgbgrgb'],
])('a tag plays %s', async (_, direction, repeat, order) => {
  const { value } = await read(withChunks(ase.tags([['walk', 0, 2, direction, repeat]])), { width: 1 });
  const { frames, durations, loop } = value.tags.walk;
  expect(frames.map(lettersOf).join('')).toBe(order);
  expect(durations).toEqual([...order].map((letter) => 100 * ('rgb'.indexOf(letter) + 1)));
  expect(loop).toBe(repeat === 0);
});

test('a scene shows each frame for its own duration, and a tag with repeats stops', async () => {
  const { value } = await read(withChunks(ase.tags([['once', 0, 1, 0, 1]])), { width: 1 });
  const shownAt = (sprite) => (tick) =>
    LETTERS[screenOf(value, { width: 1, height: 1 }, (scene) => scene.sprite(sprite), tick)[0]];
  expect([5, 6, 17, 18, 35, 36].map(shownAt(value)).join('')).toBe('rggbbr');
  expect([5, 6, 18, 99].map(shownAt(value.tags.once)).join('')).toBe('rggg');
});

test('slices have a box in each frame, and tags and slices keep their text', async () => {
  const hit = ase.slice('hit', 3, [
    [1, -1, 2, 3, 4, 1, 1, 1, 2, 5, 6],
    [2, ...new Array(10).fill(0)],
  ]);
  const tags = [
    ase.tags([
      ['a', 0, 0],
      ['b', 1, 2],
    ]),
    ase.userData('first'),
    ase.userData('second'),
  ];
  const { value, warnings } = await read(withChunks(...tags, hit, ase.userData('ouch')));
  const box = { x: -1, y: 2, width: 3, height: 4, center: { x: 1, y: 1, width: 1, height: 2 }, pivot: { x: 5, y: 6 } };
  expect(value.slices).toEqual({ hit: { ...box, frames: [null, box, null], data: 'ouch' } });
  expect(value.tags).toMatchObject({ a: { data: 'first' }, b: { from: 1, to: 2, data: 'second' } });
  expect(warnings).toEqual([]);
});

test.each([
  [
    withChunks(
      ase.tags([
        ['a', 0, 0],
        ['a', 1, 1],
      ]),
    ),
    {},
    /two tags are named "a", so one was renamed "a \(2\)"/,
  ],
  [withChunks(ase.userData('on a cel')), {}, /of its user data, only the text of tags and slices/],
  [withChunks(ase.chunk(0x2099)), {}, /the chunk 0x2099 is unknown/],
  [withChunks(ase.chunk(0x2007, [1, 0, 1, 0], new Array(12).fill(0))), {}, /gamma is not applied/],
  [RGB_FRAMES, { ratio: [2, 1] }, /its pixel ratio is 2:1/],
])('what a file loses is named in a warning: %#', async (frames, header, warning) => {
  expect((await read(frames, header)).warnings).toEqual([expect.stringMatching(warning)]);
});

test.each([
  [asepriteOf([[layer('shade', { blend: 1 })]]), /hero.ase: the layer "shade" has the blend mode Multiply/],
  [asepriteOf([[ase.tileset(2), layer('a', { type: 2 }), ase.tilemapCel(0, [1])]]), /"walls" is in another file/],
  [asepriteOf([[], []], { width: 4096, height: 4096 }), /it has 2 frames of 4096x4096/],
  [asepriteOf(withChunks(ase.tags([['a', 0, 3]]))), /the tag "a" covers frames 1 to 4, and there are 3/],
  [asepriteOf(withChunks(ase.tags(new Array(9).fill(['a', 0, 2, 0, 65535])))), /more than 1000000 frames/],
  [asepriteOf(RGB_FRAMES).subarray(0, 200), /damaged: a part of it is cut short/],
  ['ASEF, a swatch file', /hero.ase: this is not an Aseprite file/],
])('a file that cannot be used is refused by name: %#', async (bytes, message) => {
  await expect(importFiles({ 'hero.ase': bytes })).rejects.toThrow(message);
});

test('a damaged file loads or is refused', async () => {
  const folder = new Folder();
  const layers = [layer('g', { type: 1 }), layer('a', { depth: 1 }), layer('b', { type: 2 })];
  const extras = [ase.tags([['a', 0, 1, 2, 2]]), ase.userData('x'), ase.slice('s', 2, [[0, 1, 1, 1, 1, 0, 0]])];
  const first = [
    ase.palette([RED, BLUE]),
    ase.tileset(1, [[0], [1]]),
    ...layers,
    ...extras,
    cel(1, [1, 0], { raw: true }),
  ];
  const bytes = asepriteOf([first, [ase.linkedCel(1, 0), ase.tilemapCel(2, [1, 0])]], { depth: 8, flags: 3 });
  const patches = fc.array(fc.tuple(fc.nat(bytes.length), fc.nat(255)), { minLength: 1, maxLength: 4 });
  await fuzz(
    fc.asyncProperty(patches, (changes) => {
      folder.write('hero.ase', patched(bytes, changes));
      return expectLoadedOrRefused(folder, 'hero.ase');
    }),
    400,
  );
});
