import { expect, test } from 'vitest';
import { Jukebox } from '../../../engine/audio/jukebox.js';
import { Machine } from '../../../engine/core/machine.js';
import { romOf } from '../../support/games.js';
import { channelOf, largestStep, sineSamples, tonesIn } from '../../support/tones.js';

/** Returns the left channel of some music, from a number of seconds after it began. */
async function listen(tune, seconds, after = 0) {
  const startup = (ram) => Object.assign(ram, { music: 'tune' }) && {};
  const machine = Machine.start(romOf({ sounds: { tune }, startup, framerate: 1 }));
  const jukebox = new Jukebox(machine);
  await jukebox.ready;
  machine.ram.seek(after + 1);
  jukebox.followMusic(true);
  return Array.from({ length: seconds * 50 }, () => [...channelOf(jukebox.render(882))]).flat();
}

const pitchesOf = (samples) => tonesIn(samples).map(({ hertz }) => hertz);
const fileOf = (audio) => ({ load: async () => audio });
const NOTES = 'sine step=200 a3 . a4 . e5 . a5 .';

test.each([
  [{ from: 0.4, to: 1.2 }, [220, 440, 660, 440, 660, 440, 660]],
  [{ from: 0.8 }, [220, 440, 660, 880, 660, 880, 660]],
  [{ to: 0.8 }, [220, 440, 220, 440, 220, 440, 220]],
])('notation with the loop %j plays its introduction once', async (loop, pitches) => {
  expect(pitchesOf(await listen({ sound: NOTES, loop }, 2.8))).toEqual(pitches);
});

test('a file repeats exactly the samples between its loop points, also after an hour', async () => {
  const samples = Float32Array.from({ length: 44_100 }, (_, at) => at / 65_536);
  const tune = { sound: fileOf({ samples, rate: 44_100 }), loop: { from: 0.2, to: 0.9 } };
  const wanted = (at) => samples[at < 39_690 ? at : 8820 + ((at - 8820) % 30_870)];
  expect((await listen(tune, 2)).findIndex((sample, at) => sample !== wanted(at))).toBe(-1);
  // The first 10 ms fade in.
  const late = await listen(tune, 1, 3600);
  expect(late.findIndex((sample, at) => at > 500 && sample !== wanted(3600 * 44_100 + at))).toBe(-1);
});

test.each([
  ['resampled audio', sineSamples(100, 1, 48_000), 0.5],
  ['a note that is cut', 'sine step=1000 attack=10 g#2', 0.15],
])('there is no click at the loop point of %s', async (_, sound, amplitude) => {
  const samples = await listen({ sound, loop: { from: 0.21, to: 0.55 } }, 1.5);
  expect(largestStep(samples)).toBeLessThan((1.3 * amplitude * 2 * Math.PI * 100) / 44_100);
});

test('a short track repeats under a long one, and both jump back together', async () => {
  const sound = ['step=200 . . . . . . . .', 'sine step=200 a3 . a4 . e5 .'];
  expect(pitchesOf(await listen({ sound, loop: { from: 0.8 } }, 2.8))).toEqual([220, 440, 660, 220, 660, 220, 660]);
});

test.each([
  [{ from: 0.4, to: 1200 }, /^sounds.tune: loop.to is 1200, but the sound lasts 1.6 seconds/],
  [{ from: 1, to: 0.5 }, /the loop must end after it begins/],
  [{ from: '1' }, /loop.from must be a number of seconds, not "1"/],
  [{ start: 1 }, /a loop has no option "start"/],
  [true, /loop must be an object such as/],
])('ROM.init refuses the loop %j', (loop, message) => {
  expect(() => romOf({ sounds: { tune: { sound: NOTES, loop } } })).toThrow(message);
});

test('loop points beyond the end of a file are reported once it is decoded', async () => {
  const tune = { sound: fileOf(sineSamples(440, 1)), loop: { from: 2 } };
  await expect(listen(tune, 1)).rejects.toThrow('sounds.tune: loop.from is 2, but the sound lasts 1 seconds.');
});
