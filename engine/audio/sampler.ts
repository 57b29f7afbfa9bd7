import type { Samples } from './sounds.js';
import { type Playhead, SAMPLE_RATE } from './synth.js';

/** Half the width of the resampling filter, in samples. */
const RADIUS = 12;
/** The entries of the filter's table for each sample of its width. */
const RESOLUTION = 2048;

let filter: Float32Array | undefined;

/** Adds the next part of some recorded audio to `out`, at the output's rate. */
export function addSamples(out: Float32Array, audio: Samples, playhead: Playhead): void {
  const { position, pitch } = playhead;
  const stride = (audio.rate * pitch) / SAMPLE_RATE;
  // When samples are skipped, the filter widens to remove the tones that would alias.
  const width = Math.max(1, stride);
  const first = Math.floor(position * stride - RADIUS * width) - 1;
  const source = excerpt(audio, first, Math.ceil(out.length * stride + 2 * RADIUS * width) + 3, playhead);
  for (let at = 0; at < out.length; at++) {
    const center = (position + at) * stride - first;
    out[at]! += stride === 1 ? source[center]! : interpolate(source, center, width);
  }
}

/** Copies `count` samples, starting at index `first`. Outside the audio, a loop repeats and anything else is silent. */
function excerpt({ samples, rate }: Samples, first: number, count: number, { loops, loop }: Playhead): Float32Array {
  const { length } = samples;
  const [from, to] = loop ? [Math.round(loop.from * rate), Math.round(loop.to * rate)] : [0, length];
  const copy = new Float32Array(count);
  // Before an introduction there is silence, but a loop that has none is seamless from its first sample.
  const isInLoop = loops && (first >= to || from === 0);
  let index = isInLoop ? from + modulo(first - from, to - from) : first;
  for (let at = 0; at < count; at++, index++) {
    if (loops && index === to) index = from;
    // NaN becomes silence too. jsfxr gives one when a part of its envelope has no length.
    copy[at] = samples[loops ? index % length : index] || 0;
  }
  return copy;
}

function modulo(value: number, divisor: number): number {
  return ((value % divisor) + divisor) % divisor;
}

/** Returns the value at a position between samples. */
function interpolate(source: Float32Array, center: number, width: number): number {
  filter ??= windowedSinc();
  const weights = filter;
  const entriesPerSample = RESOLUTION / width;
  const end = center + RADIUS * width;
  let sum = 0;
  for (let index = Math.ceil(center - RADIUS * width); index < end; index++)
    sum += source[index]! * weights[(Math.abs(index - center) * entriesPerSample + 0.5) | 0]!;
  return sum / width;
}

/** Returns one half of a low-pass filter: a sinc function with a Hann window. */
function windowedSinc(): Float32Array {
  return Float32Array.from({ length: RADIUS * RESOLUTION + 1 }, (_, index) => {
    const angle = (Math.PI * index) / RESOLUTION;
    return index === 0 ? 1 : ((Math.sin(angle) / angle) * (1 + Math.cos(angle / RADIUS))) / 2;
  });
}
