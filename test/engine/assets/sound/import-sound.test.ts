import { readFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { RAM } from 'rcade';
import { expect, test } from 'vitest';
import { importAsset } from '../../../../engine/assets/importers.js';
import { decodedFiles } from '../../../../engine/assets/sound/store.js';
import { bundle } from '../../../../engine/loader/bundle.js';
import { instantiate, load } from '../../../../engine/loader/load.js';
import { openPage } from '../../../support/browser.js';
import { Folder, until } from '../../../support/folder.js';
import { HEADER } from '../../../support/games.js';
import { amplitudeAt, channelOf, tonesIn } from '../../../support/tones.js';

const NAMES = ['tone.ogg', 'tone.mp3', 'adpcm.wav', 'free-format.mp3'];
const read = (name) => readFileSync(new URL(`files/${name}`, import.meta.url));

/** The game keeps one of its files in the RAM. */
const GAME = `import { ROM } from 'rcade';
import ogg from './tone.ogg';
import mp3 from './tone.mp3';
import wav from './adpcm.wav';
export default ROM.init({
  name: 'files',
  screen: { width: 8, height: 8 },
  sounds: { ogg, mp3, wav },
  startup: () => ({ kept: ogg }),
  custom(ram) {
    if (ram.actions.up) ram.play('mp3');
    if (ram.actions.down) ram.music = 'ogg';
  },
});`;

const gameFolder = () =>
  new Folder({ 'game.ts': GAME, ...Object.fromEntries(NAMES.map((name) => [name, read(name)])) });

test('a file that is kept in the RAM hashes the same for Node and for a page, whatever it holds', async () => {
  const folder = gameFolder();
  const hashFor = async (platform) => {
    const ram = RAM.init((await instantiate(await bundle(folder.path('game.ts'), platform))).rom);
    ram.seek(200);
    ram.rollback();
    return ram.hash();
  };
  const hashes = [await hashFor('node'), await hashFor('browser')];
  folder.write('tone.ogg', read('float.wav'));
  expect([hashes[1], await hashFor('node')]).toEqual([hashes[0], hashes[0]]);
});

test('a reload gets the new samples of a changed file, and names a damaged one', async () => {
  const folder = gameFolder();
  const rateNow = async () => (await (await load(folder.path('game.ts'))).rom.sounds.ogg.load()).rate;
  expect(await rateNow()).toBe(48_000);
  folder.write('tone.ogg', read('float.wav'));
  expect(await rateNow()).toBe(8000);
  folder.write('tone.ogg', read('tone.ogg').subarray(0, -100));
  await expect(rateNow()).rejects.toThrow(/game.ts:2: .*tone.ogg: this sound file is damaged/);
});

test('a bundle has its samples in a process that did not import the file', async () => {
  const { rom } = await load(gameFolder().path('game.ts'));
  decodedFiles.clear();
  expect((await rom.sounds.mp3.load()).samples).toHaveLength(24_000);
});

test('rcade render plays a file once as a sound, and loops one as music with no gap', async () => {
  const folder = gameFolder();
  folder.write('r.csv', `${HEADER}0,1,tap,up\n60,1,tap,down\n180,,end,\n`);
  expect(await folder.rcade('render r.csv --game game.ts --out r.wav')).toMatchObject({ status: 0 });
  const pairs = Float32Array.from(
    new Int16Array(new Uint8Array(folder.bytes('r.wav')).buffer, 44),
    (it) => it / 32_767,
  );
  const [samples, right] = [0, 1].map((side) => channelOf(pairs, side));
  expect(tonesIn(samples).map(({ at, seconds }) => [at, seconds])).toEqual([
    [0, 0.5],
    [1, 2],
  ]);
  // A gap between two loops would shift the phase, and so weaken the tone.
  expect(amplitudeAt(samples.subarray(44_100), 440)).toBeCloseTo(0.5, 1);
  expect([440, 660].map((hertz) => amplitudeAt(right.subarray(44_100), hertz))).toEqual(
    [0, 0.5].map((it) => expect.closeTo(it, 1)),
  );
});

function asOldSafari() {
  const { decodeAudioData } = OfflineAudioContext.prototype;
  OfflineAudioContext.prototype.decodeAudioData = function (buffer) {
    const isRefused = !window.decodesOgg && new TextDecoder().decode(buffer.slice(0, 4)) === 'OggS';
    return isRefused ? Promise.reject(new Error('Decoding failed')) : decodeAudioData.call(this, buffer);
  };
}

test('a built page carries the compressed files and plays them, and decodes what Node decodes', async (context) => {
  const folder = gameFolder();
  await folder.rcade('build game.ts --out game.html');
  expect(folder.read('game.html')).toContain(read('tone.ogg').toString('base64'));
  const page = await openPage(context);
  await page.addInitScript(() => {
    const { start } = AudioBufferSourceNode.prototype;
    window.played = [];
    AudioBufferSourceNode.prototype.start = function (...args) {
      window.played.push(...this.buffer.getChannelData(1));
      start.apply(this, args);
    };
  });
  await page.addInitScript(asOldSafari);
  await page.goto(pathToFileURL(folder.path('game.html')).href);
  await until(async () => {
    await page.keyboard.press('s');
    return page.evaluate(() => window.played.length > 20_000);
  });
  const played = await page.evaluate(() => window.played.slice(0, 20_000));
  expect(Math.max(...played)).toBeCloseTo(0.5, 1);
  expect(amplitudeAt(played, 440)).toBeLessThan(0.02);

  await page.goto('about:blank');
  for (const [name, hasNativeDecoder] of [...NAMES.map((name) => [name, true]), ['tone.ogg', false]]) {
    await page.evaluate((value) => Object.assign(window, { decodesOgg: value }), hasNativeDecoder);
    const { source, sharedModules } = await importAsset(folder.path(name), 'browser');
    expect([...sharedModules].length).toBe(name.endsWith('.ogg') ? 1 : 0);
    const code = [...new Map(sharedModules).values(), source.replace(/^import .*/, '')]
      .join('')
      .replace(/^export default(?= ")/, 'const vorbisScript =')
      .replace('export default', 'return');
    const inPage = await page.evaluate(async (code) => {
      const { right, rate } = await new Function(code)().load();
      return { samples: [...right], rate };
    }, code);
    const { right: samples, rate } = decodedFiles.get(folder.path(name)).audio;
    expect([inPage.rate, inPage.samples.length]).toEqual([rate, samples.length]);
    // Chromium leaves out the last block of a very short Ogg.
    const compared = samples.subarray(0, name.endsWith('.ogg') ? -128 : undefined);
    expect(Math.max(...compared.map((sample, at) => Math.abs(sample - inPage.samples[at])))).toBeLessThan(0.001);
  }
  expect(page.problems).toEqual([]);
});
