import { readFileSync } from 'node:fs';
import { expect, test, vi } from 'vitest';
import { UserError } from '../../../../common/errors.js';
import { decodeSound } from '../../../../engine/assets/sound/decoders.js';
import { wavHeader, wavSamples } from '../../../../engine/audio/wav.js';
import { amplitudeAt } from '../../../support/tones.js';

const read = (name) => readFileSync(new URL(`files/${name}`, import.meta.url));
const [wav, ogg, mp3] = ['24-bit.wav', 'tone.ogg', 'tone.mp3'].map(read);
const joined = (...parts) => Buffer.concat(parts.map((part) => Buffer.from(part, 'latin1')));
const [free, noXing] = ['free-format.mp3', 'no-xing.mp3'].map(read);
const ID3 = 'ID3\x03\0\0\0\0\0\x05\0\0\0\0\0';
const junk = Buffer.alloc(3000, 'junk');

test.each([
  ['24-bit.wav', 8000, 800, wav],
  ['float.wav', 8000, 800, read('float.wav')],
  ['adpcm.wav', 8000, 1010, read('adpcm.wav')],
  ['odd-chunk.wav', 8000, 800, joined(wav.subarray(0, 12), 'note\x01\0\0\0a\0', wav.subarray(12))],
  ['tone.ogg', 48_000, 24_000, ogg],
  ['really-ogg.wav', 48_000, 24_000, ogg],
  ['tone.mp3', 48_000, 24_000, mp3],
  ['tagged.ogg', 48_000, 24_000, joined(ID3, ogg, Buffer.alloc(128, 'TAG'))],
  // These keep the encoder's delay and padding.
  ['zeros.mp3', 48_000, 25_344, joined(noXing, Buffer.alloc(5000))],
  ['free-format.mp3', 48_000, 26_496, free],
  ['unknown-tag.mp3', 48_000, 24_000, joined(mp3, junk)],
])('%s has its rate and its exact length, and stays stereo', async (name, rate, length, bytes) => {
  const audio = await decodeSound(name, bytes);
  expect([audio.rate, audio.samples.length]).toEqual([rate, length]);
  const heard = [audio.samples, audio.right].flatMap((side) =>
    [440, 660].map((hertz) => amplitudeAt(side, hertz, rate)),
  );
  expect(heard).toEqual([0.5, 0, 0, 0.5].map((it) => expect.closeTo(it, 1)));
});

test.each([
  ['two equal channels are', 2, [0.5, 0.5], 0.5],
  ['three channels are mixed to', 3, [0.5, 0.25, 0], 0.25],
])('%s one', async (_, channels, samples, mono) => {
  const wave = joined(wavHeader(1, 8000, channels), wavSamples(Float32Array.from(samples)));
  const audio = await decodeSound('a.wav', wave);
  expect([audio.samples[0], audio.right]).toEqual([expect.closeTo(mono, 3), undefined]);
});

test.each([
  ['cut.wav', /damaged: it ends after \d+ of its 4800 bytes/, wav.subarray(0, 2000)],
  ['header.wav', /damaged: its header is incomplete/, wav.subarray(0, 30)],
  ['empty.wav', /holds no WAV audio/, joined(wavHeader(0, 8000))],
  ['text.wav', /is not a WAV, Ogg Vorbis or MP3 file/, junk],
  ['long.wav', /longer than 10 minutes/, joined(wavHeader(601_000, 1000), Buffer.alloc(1_202_000))],
  ['slow.wav', /sample rate must be from 1000/, joined(wavHeader(1, 500), '\0\0')],
  ['crowded.wav', /9 channels, and the limit is 8/, Buffer.from(wav).fill(9, 22, 23)],
  ['cut.ogg', /damaged: a part of it is missing/, ogg.subarray(0, -100)],
  ['last-page.ogg', /damaged: a part of it is missing/, ogg.subarray(0, ogg.lastIndexOf('OggS'))],
  ['hole.ogg', /damaged: .* corrupt/, Buffer.from(ogg).fill(0, ogg.length - 90, ogg.length - 80)],
  ['two.ogg', /several streams/, joined(ogg, ogg)],
  ['cut.mp3', /damaged: only 0.\d seconds/, mp3.subarray(0, mp3.length / 2)],
  ['hole.mp3', /damaged: only 0.\d seconds/, Buffer.from(mp3).fill(0, 1500, 3000)],
  ['hole-no-xing.mp3', /damaged: only 0.\d seconds/, Buffer.from(noXing).fill(0, 1000, 2500)],
  ['cut-free.mp3', /damaged: only 0.\d seconds/, free.subarray(0, 3000)],
  ['start.ogg', /cannot decode it as Ogg Vorbis/, ogg.subarray(0, 20)],
  ['header.ogg', /damaged/, Buffer.from(ogg).fill(255, 100, 3900)],
  ['text.mp3', /holds no MP3 audio/, junk],
])('%s is refused by name, and nothing else is printed', async (name, message, bytes) => {
  const printed = vi.spyOn(console, 'error');
  const error = await decodeSound(name, bytes).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(UserError);
  expect([error.message.split(': ')[0], error.message]).toEqual([name, expect.stringMatching(message)]);
  expect(printed).not.toHaveBeenCalled();
});
