import { SAMPLE_RATE } from '../../audio/synth.js';

/** The start of a WAV file of this many 16-bit mono samples. */
export function wavHeader(samples: number): Uint8Array {
  const header = Buffer.alloc(44);
  header.write('RIFF....WAVEfmt ', 0);
  header.write('data', 36);
  for (const [at, value] of [
    [4, 36 + 2 * samples],
    [16, 16],
    [24, SAMPLE_RATE],
    [28, 2 * SAMPLE_RATE],
    [40, 2 * samples],
  ] as const) {
    header.writeUInt32LE(Math.min(value, 0xffffffff), at);
  }
  // Plain PCM, one channel, two bytes a frame, 16 bits a sample.
  for (const [at, value] of [
    [20, 1],
    [22, 1],
    [32, 2],
    [34, 16],
  ] as const)
    header.writeUInt16LE(value, at);
  return header;
}

export function wavSamples(samples: Float32Array): Uint8Array {
  const bytes = Buffer.alloc(2 * samples.length);
  for (const [index, sample] of samples.entries()) bytes.writeInt16LE(Math.round(32_767 * sample), 2 * index);
  return bytes;
}
