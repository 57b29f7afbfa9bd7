import { decode } from 'fast-png';
import { GifReader } from 'omggif';
import { expect, test } from 'vitest';
import { CLI, Folder } from '../support/folder.js';
import { HEADER, walkerSource } from '../support/games.js';
import { tonesIn } from '../support/tones.js';

const withReplay = (rows = '29,1,tap,right\n59,1,tap,right\n119,,end,\n') =>
  new Folder({ 'game.ts': walkerSource(), 'r.csv': HEADER + rows });
const RENDER = 'render r.csv --game game.ts --out';

/** Each frame's delay, and the x of its first ink pixel. */
function framesOf(bytes) {
  const gif = new GifReader(bytes);
  const rgba = new Uint8Array(4 * gif.width * gif.height);
  return Array.from({ length: gif.numFrames() }, (_, frame) => {
    gif.decodeAndBlitFrameRGBA(frame, rgba);
    return [gif.frameInfo(frame).delay, (rgba.indexOf(0xf2) / 4) % gif.width];
  });
}

test('a GIF shows each picture for as long as the game did, over the whole replay or a range', async () => {
  const folder = withReplay();
  await folder.rcade(`${RENDER} all.gif --scale 2`);
  await folder.rcade(`${RENDER} part.gif --from 45 --to 89`);
  expect(framesOf(folder.bytes('all.gif'))).toEqual([
    [50, 6],
    [50, 8],
    [100, 10],
  ]);
  expect(framesOf(folder.bytes('part.gif'))).toEqual([
    [25, 4],
    [50, 5],
  ]);
});

test('a GIF of a game that changes on every tick keeps its speed, with no frame too short for a browser', async () => {
  const folder = withReplay(
    `${Array.from({ length: 119 }, (_, tick) => `${tick},1,tap,${tick % 8 < 4 ? 'right' : 'left'}\n`).join('')}`,
  );
  await folder.rcade(`${RENDER} fast.gif`);
  const delays = framesOf(folder.bytes('fast.gif')).map(([delay]) => delay);
  expect([Math.min(...delays), delays.reduce((sum, delay) => sum + delay)]).toEqual([2, 200]);
});

test('a GIF is written as it is made, in a heap far smaller than its frames', async () => {
  const source = walkerSource({
    extra:
      'ram.objects.dot.y = ram.ticks % 6; if (ram.ticks % 500 === 0) console.error(process.memoryUsage().arrayBuffers);',
  });
  const folder = new Folder({ 'game.ts': source, 'r.csv': `${HEADER}3001,,end,\n` });
  const { stderr, status } = await folder.spawn(process.execPath, [
    '--max-old-space-size=48',
    CLI,
    ...`${RENDER} long.gif --scale 32`.split(' '),
  ]).done;
  const frameBytes = 3000 * 16 * 6 * 32 * 32;
  expect([status, Math.max(...stderr.match(/^\d+$/gm).map(Number)) < frameBytes / 3]).toEqual([0, true]);
});

test('a PNG and a text file show the last tick, and text shows every tick of a range', async () => {
  const folder = withReplay();
  await Promise.all(
    [`${RENDER} a.png --scale 3 --to 40`, `${RENDER} a.txt`, `${RENDER} b.txt --from 29 --to 30`].map((args) =>
      folder.rcade(args),
    ),
  );
  const { width, height, data, palette } = decode(folder.bytes('a.png'));
  expect([width, height, data.indexOf(1), palette[1].slice(0, 3)]).toEqual([48, 18, 6 * 48 + 12, [0xf2, 0xef, 0xe4]]);
  expect(folder.read('a.txt').split('\n')[2].indexOf('[]')).toBe(10);
  expect(folder.read('b.txt').match(/^tick \d+|^ *\[\]/gm)).toEqual(['tick 29', '      []', 'tick 30', '        []']);
});

test.each([
  ['a.bmp', /must end in one of .gif, .png, .txt, .wav/],
  ['a.gif --from 500', /before --from 500/],
  ['taken.txt', /already exists/],
])('--out %s is refused, and leaves nothing behind', async (args, message) => {
  const folder = withReplay();
  folder.write('taken.txt', 'mine');
  expect(await folder.rcade(`${RENDER} ${args}`)).toMatchObject({ status: 2, stderr: expect.stringMatching(message) });
  expect([folder.list('.'), folder.read('taken.txt')]).toEqual([['game.ts', 'r.csv', 'taken.txt'], 'mine']);
});

test("a WAV has the replay's sounds at their ticks, and lasts as long as it does", async () => {
  const source = { fields: "sounds: { beep: 'step=100 a4' },", extra: "if (ram.actions.right) ram.play('beep');" };
  const folder = new Folder({
    'game.ts': walkerSource(source),
    'r.csv': `${HEADER}30,1,tap,right\n90,1,tap,right\n120,,end,\n`,
  });
  await Promise.all([`${RENDER} all.wav`, `${RENDER} part.wav --from 60`].map((args) => folder.rcade(args)));
  const read = (name) => {
    const wav = folder.bytes(name);
    const samples = Array.from(
      { length: wav.readUInt32LE(40) / 4 },
      (_, index) => wav.readInt16LE(44 + 4 * index) / 32_767,
    );
    return [wav.toString('latin1', 8, 12), wav.readUInt32LE(24), samples.length / 44_100, tonesIn(samples)];
  };
  expect(read('all.wav')).toEqual([
    'WAVE',
    44_100,
    2,
    [
      { at: 0.5, seconds: 0.1, hertz: 440 },
      { at: 1.5, seconds: 0.1, hertz: 440 },
    ],
  ]);
  expect(read('part.wav')).toEqual(['WAVE', 44_100, 1, [{ at: 0.5, seconds: 0.1, hertz: 440 }]]);
});
