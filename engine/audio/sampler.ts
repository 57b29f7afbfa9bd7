import type { Samples } from './sounds.js';
import { type Playhead, SAMPLE_RATE } from './synth.js';

/** Half the width of the resampling filter, in samples. */
const RADIUS = 12;
/** The entries of the filter's table for each sample of its width. */
const RESOLUTION = 2048;

let filter: Float32Array | undefined;

/** Adds the next part of some recorded audio to `out`, at the output's rate. Returns whether more will follow. */
export function addSamples(out: Float32Array, { samples, rate }: Samples, playhead: Playhead): boolean {
  const { position, pitch, loops } = playhead;
  const { length } = samples;
  const stride = (rate * pitch) / SAMPLE_RATE;
  // A sample that is past the end, or is NaN, is silence. jsfxr gives a NaN when a part of its envelope has no length.
  const read = (index: number): number => samples[loops ? ((index % length) + length) % length : index] || 0;
  for (let at = 0; at < out.length; at++)
    out[at]! += stride === 1 ? read(position + at) : interpolate(read, (position + at) * stride, stride);
  return loops || (position + out.length) * stride < length;
}

/** Returns the value between samples. When samples are skipped, the filter widens to remove the tones that would alias. */
function interpolate(read: (index: number) => number, center: number, stride: number): number {
  filter ??= windowedSinc();
  const width = Math.max(1, stride);
  let sum = 0;
  for (let index = Math.ceil(center - RADIUS * width); index < center + RADIUS * width; index++)
    sum += read(index) * filter[Math.round((Math.abs(index - center) / width) * RESOLUTION)]!;
  return sum / width;
}

/** Returns one half of a low-pass filter: a sinc function with a Hann window. */
function windowedSinc(): Float32Array {
  return Float32Array.from({ length: RADIUS * RESOLUTION + 1 }, (_, index) => {
    const angle = (Math.PI * index) / RESOLUTION;
    return index === 0 ? 1 : ((Math.sin(angle) / angle) * (1 + Math.cos(angle / RADIUS))) / 2;
  });
}
