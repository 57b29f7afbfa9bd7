import { expect, test } from 'vitest';
import { addSamples } from '../../../engine/audio/sampler.js';
import { sineSamples } from '../../support/tones.js';

function play(audio, playhead = {}) {
  const out = new Float32Array(8820);
  addSamples(out, audio, { position: 0, pitch: 1, loops: true, ...playhead });
  return out;
}

const largestError = (samples, wanted) => Math.max(...samples.map((sample, at) => Math.abs(sample - wanted[at])));

test.each([8000, 22_050, 44_100, 48_000, 96_000])(
  'a loop at %d Hz is one unbroken tone, also after an hour',
  (rate) => {
    const loop = sineSamples(1000, 0.02, rate);
    const wanted = sineSamples(1000, 0.2).samples;
    expect(largestError(play(loop), wanted)).toBeLessThan(0.001);
    expect(largestError(play(loop, { position: 3600 * 44_100 }), wanted)).toBeLessThan(0.001);
  },
);

test('a tone that is pitched above half the sample rate is removed, and does not alias', () => {
  expect(Math.max(...play(sineSamples(10_000, 0.1), { pitch: 3 }).map(Math.abs))).toBeLessThan(0.001);
});
