import type { Instrument } from './notation.js';

/** Half the width, in samples, of the filter that smooths a wave's edges. */
const RADIUS = 3;

type Edge = 'jump' | 'corner';

/** Returns a wave's value, from -1 to 1, after this many cycles. `stride` is the cycles from one sample to the next. */
export function waveAt({ wave, duty }: Instrument, cycles: number, stride: number): number {
  if (wave === 'noise') return noiseAt(Math.floor(8 * cycles));
  // The note itself is above half the sample rate.
  if (stride >= 0.5) return 0;
  if (wave === 'sine') return Math.sin(2 * Math.PI * cycles);
  if (wave === 'triangle') return triangleAt(cycles, stride);
  const saw = sawAt(cycles, stride);
  // A pulse is the difference between two saws.
  return wave === 'saw' ? saw : sawAt(cycles - duty / 100, stride) - saw + duty / 50 - 1;
}

function sawAt(cycles: number, stride: number): number {
  const phase = cycles - Math.floor(cycles);
  const isNearJump = phase < RADIUS * stride || 1 - phase < RADIUS * stride;
  return 2 * (isNearJump ? phase - smoothing(phase, stride, 'jump') : phase) - 1;
}

function triangleAt(cycles: number, stride: number): number {
  const phase = cycles + 0.25 - Math.floor(cycles + 0.25);
  const value = 1 - 4 * Math.abs(phase - 0.5);
  if (1 - Math.abs(value) > 4 * RADIUS * stride) return value;
  return value + 8 * stride * (smoothing(phase, stride, 'corner') - smoothing(phase - 0.5, stride, 'corner'));
}

/**
 * A sharp jump or corner has harmonics above half the sample rate, which would be heard as wrong tones (aliasing).
 * So each is replaced by its low-pass filtered shape. The method is known as PolyBLEP, and as PolyBLAMP for corners.
 *
 * Returns what filtering adds to a wave whose value (at a jump) or slope (at a corner) rises by 1 on every whole cycle.
 * The filter is a B-spline of order 6, which never overshoots. These polynomials are its first and second integrals.
 */
function smoothing(cycles: number, stride: number, kind: Edge): number {
  let sum = 0;
  for (let edge = Math.ceil(cycles - RADIUS * stride); edge < cycles + RADIUS * stride; edge++) {
    const depth = RADIUS - Math.abs(cycles - edge) / stride;
    const spline = term(depth, kind) - 6 * term(depth - 1, kind) + 15 * term(depth - 2, kind);
    sum += kind === 'corner' || cycles < edge ? spline : -spline;
  }
  return sum;
}

/** Returns x^6 / 6! for a jump, x^7 / 7! for a corner, and 0 for a negative x. Multiplying is much faster than `**`. */
function term(x: number, kind: Edge): number {
  if (x <= 0) return 0;
  const cube = x * x * x;
  return ((cube * cube) / 720) * (kind === 'corner' ? x / 7 : 1);
}

function noiseAt(index: number): number {
  const mixed = Math.imul(index + 1, 0x9e3779b1);
  return Math.imul(mixed ^ (mixed >>> 15), 0x85ebca77) / 0x80000000;
}
