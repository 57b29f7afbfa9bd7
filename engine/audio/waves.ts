import type { Instrument } from './notation.js';

/** Half the width, in samples, of the filter that smooths a wave's edges. */
const RADIUS = 3;

/**
 * Returns a wave's value, from -1 to 1, after this many cycles. `stride` is the cycles from one sample to the next.
 *
 * A sharp jump or corner has harmonics above half the sample rate, which would be heard as wrong tones (aliasing).
 * So each is replaced by its low-pass filtered shape. The method is known as PolyBLEP, and as PolyBLAMP for corners.
 */
export function waveAt({ wave, duty }: Instrument, cycles: number, stride: number): number {
  if (wave === 'noise') return noiseAt(Math.floor(8 * cycles));
  // The note itself is above half the sample rate.
  if (stride >= 0.5) return 0;
  switch (wave) {
    case 'sine':
      return Math.sin(2 * Math.PI * cycles);
    case 'saw':
      return sawAt(cycles, stride);
    case 'pulse':
      return sawAt(cycles - duty / 100, stride) - sawAt(cycles, stride) + duty / 50 - 1;
    case 'triangle': {
      const corners = smoothing(cycles + 0.25, stride, 'corner') - smoothing(cycles - 0.25, stride, 'corner');
      return 1 - 4 * Math.abs(((cycles + 0.25) % 1) - 0.5) + 8 * stride * corners;
    }
  }
}

function sawAt(cycles: number, stride: number): number {
  return 2 * (cycles - Math.floor(cycles) - smoothing(cycles, stride, 'jump')) - 1;
}

/**
 * Returns what filtering adds to a wave whose value (at a jump) or slope (at a corner) rises by 1 on every whole cycle.
 * The filter is a B-spline of order 6, which never overshoots. These polynomials are its first and second integrals.
 */
function smoothing(cycles: number, stride: number, kind: 'jump' | 'corner'): number {
  let sum = 0;
  for (let edge = Math.ceil(cycles - RADIUS * stride); edge < cycles + RADIUS * stride; edge++) {
    const depth = RADIUS - Math.abs(cycles - edge) / stride;
    const power = kind === 'jump' ? 6 : 7;
    const spline = depth ** power - 6 * Math.max(0, depth - 1) ** power + 15 * Math.max(0, depth - 2) ** power;
    sum += kind === 'corner' ? spline / 5040 : (cycles < edge ? spline : -spline) / 720;
  }
  return sum;
}

function noiseAt(index: number): number {
  const mixed = Math.imul(index + 1, 0x9e3779b1);
  return Math.imul(mixed ^ (mixed >>> 15), 0x85ebca77) / 0x80000000;
}
