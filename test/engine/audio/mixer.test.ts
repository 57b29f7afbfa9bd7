import { expect, test } from 'vitest';
import { Mixer } from '../../../engine/audio/mixer.js';
import { parseNotation } from '../../../engine/audio/notation.js';
import { amplitudeAt, channelOf, largestStep, sineSamples, tonesIn } from '../../support/tones.js';

const hum = () => [parseNotation('triangle volume=100 step=2000 a2')];
/** The wave's own largest step. */
const SMOOTH = (0.3 * 4 * 110) / 44_100;

test.each([
  ['the music stops', (mixer) => mixer.setMusic(undefined)],
  ['the music jumps', (mixer) => mixer.setMusic(hum(), 1.002)],
  ['the volume changes', (mixer) => Object.assign(mixer, { volume: { sounds: 1, music: 0 } })],
  ['a seek stops everything', (mixer) => mixer.stopAll()],
])('there is no click when %s', (_, change) => {
  const mixer = new Mixer();
  mixer.setMusic(hum());
  const before = channelOf(mixer.render(22_150));
  change(mixer);
  expect(before.at(-1)).toBeGreaterThan(0.25);
  expect(largestStep([before.at(-1), ...channelOf(mixer.render(2000))])).toBeLessThan(1.5 * SMOOTH);
});

test('a thirteenth sound fades out the oldest, and the mixer is silent once all have ended', () => {
  const mixer = new Mixer();
  mixer.start(hum());
  const before = channelOf(mixer.render(100));
  for (let count = 0; count < 12; count++) mixer.start([parseNotation('step=100 .')]);
  const after = channelOf(mixer.render(4410));
  expect(largestStep([before.at(-1), ...after])).toBeLessThan(1.5 * SMOOTH);
  expect([after[0] > 0.25, after[500], mixer.silent]).toEqual([true, 0, true]);
});

test.each([
  ['notation', parseNotation('sine volume=100 step=400 a4'), 0.3],
  ['samples', sineSamples(440, 0.4, 22_050), 0.5],
])('volume and pitch are factors for %s', (_, track, amplitude) => {
  const mixer = new Mixer();
  mixer.volume = { sounds: 0.5, music: 0 };
  mixer.start([track], { volume: 0.5, pitch: 2 });
  const samples = channelOf(mixer.render(22_050));
  expect(tonesIn(samples)).toEqual([{ at: 0, seconds: 0.2, hertz: 880 }]);
  expect(amplitudeAt(samples.subarray(0, 8820), 880)).toBeCloseTo(amplitude / 4, 3);
});

test('a sound started twice at once plays once at the higher volume, but two pitches make a chord', () => {
  const [mixer, tracks] = [new Mixer(), [sineSamples(440, 1)]];
  for (const options of [{ volume: 0.2 }, { volume: 0.6 }, { volume: 0.4, pitch: 1.5 }]) mixer.start(tracks, options);
  const samples = channelOf(mixer.render(8820));
  expect([440, 660].map((hertz) => amplitudeAt(samples, hertz))).toEqual([0.3, 0.2].map((it) => expect.closeTo(it, 3)));
});

const mono = sineSamples(440, 1);
const stereo = { ...mono, right: sineSamples(660, 1).samples };

test.each([
  ['mono', 0, mono, [0.5, 0, 0.5, 0]],
  ['mono', -1, mono, [0.5, 0, 0, 0]],
  ['mono', 0.5, mono, [0.354, 0, 0.5, 0]],
  ['stereo', 0, stereo, [0.5, 0, 0, 0.5]],
  ['stereo', 1, stereo, [0, 0, 0.25, 0.25]],
])('a %s sound with the pan %d has the right tones in each ear', (_, pan, track, amplitudes) => {
  const mixer = new Mixer();
  mixer.start([track], { pan });
  const pairs = mixer.render(8820);
  const heard = [0, 1].flatMap((side) => [440, 660].map((hertz) => amplitudeAt(channelOf(pairs, side), hertz)));
  expect(heard).toEqual(amplitudes.map((it) => expect.closeTo(it, 2)));
});
