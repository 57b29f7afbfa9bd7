import { sfxr } from 'jsfxr';
import { expect, test } from 'vitest';
import { Mixer } from '../../../engine/audio/mixer.js';
import { findSound } from '../../../engine/audio/sounds.js';
import { romOf } from '../../support/games.js';
import { channelOf } from '../../support/tones.js';

test('a sound from jsfxr plays sample for sample, with silence for its NaN', () => {
  const { buffer, header } = sfxr.toWave(sfxr.generate('tone'));
  const samples = Float32Array.from(buffer);
  const mixer = new Mixer();
  mixer.start(findSound(romOf({ sounds: { tone: { samples, rate: header.sampleRate } } }).sounds, 'tone').tracks);
  expect(samples.includes(Number.NaN)).toBe(true);
  expect(Math.max(...samples.subarray(0, 1000))).toBeGreaterThan(0.1);
  expect(channelOf(mixer.render(samples.length)).findIndex((sample, at) => sample !== (samples[at] || 0))).toBe(-1);
});

const samples = new Float32Array(4);

test.each([
  [/samples must be a Float32Array/, { samples: [0, 1], rate: 8000 }],
  [/that is not empty/, { samples: new Float32Array(0), rate: 8000 }],
  [/the sample rate must be from 1000 to 192000, not undefined/, { samples }],
  [/a sound has no option "left"/, { samples, rate: 8000, left: samples }],
  [/loop points go around the whole sound/, { samples, rate: 8000, loop: true }],
  [/right must be a Float32Array of the same length/, { samples, right: new Float32Array(3), rate: 8000 }],
  [/sample 1 is Infinity/, { samples: Float32Array.of(0, Infinity), rate: 8000 }],
  [/must be from -1 to 1, but sample 0 is 128/, { samples: Float32Array.of(128), rate: 8000 }],
  [/^sounds.jump: a sound must be text .* an imported file, \{ samples, rate \}/, samples],
  [/not null/, null],
])('ROM.init refuses a sound with %s', (message, jump) => {
  expect(() => romOf({ sounds: { jump } })).toThrow(message);
});
