import type { Loop } from './loop.js';
import type { Instrument, Note, NoteSequence } from './notation.js';
import { waveAt } from './waves.js';

export const SAMPLE_RATE = 44_100;
/** The amplitude of one note at full volume. It is low enough that a few notes can play together without clipping. */
const NOTE_AMPLITUDE = 0.3;

/** Says which part of a track to render, and how. */
export interface Playhead {
  /** The number of output samples since the track began. */
  readonly position: number;
  /** A factor for the speed, and so for the pitch. */
  readonly pitch: number;
  readonly loops: boolean;
  /** Without loop points, the whole track loops. */
  readonly loop?: Required<Loop>;
}

/**
 * Adds the next samples of a note sequence to `out`.
 * A sample depends only on its position, so playback can start anywhere, which a rollback needs.
 */
export function addNotes(out: Float32Array, { notes, length }: NoteSequence, playhead: Playhead): void {
  const { position, pitch, loops } = playhead;
  const samplesPerMillisecond = SAMPLE_RATE / 1000 / pitch;
  const sampleAt = (time: number): number => Math.round(time * samplesPerMillisecond);
  const stop = position + out.length;
  // A loop's length is never rounded to whole samples, since the error would add up and tracks would drift apart.
  const firstLoop = loops ? Math.max(0, Math.floor(position / samplesPerMillisecond / length)) : 0;
  const lastLoop = loops ? Math.floor(stop / samplesPerMillisecond / length) : 0;
  for (let loop = firstLoop; loop <= lastLoop; loop++) {
    for (const note of notes) {
      const start = sampleAt(loop * length + note.start);
      if (start >= stop) break;
      const end = Math.min(stop, sampleAt(loop * length + note.start + note.length));
      const first = Math.max(position, start);
      if (first < end) addNote(out.subarray(first - position, end - position), note, first - start, pitch);
    }
  }
}

/** `skipped` is the number of samples since the note began. */
function addNote(out: Float32Array, { from, to, length, instrument }: Note, skipped: number, pitch: number): void {
  const millisecondsPerSample = (1000 * pitch) / SAMPLE_RATE;
  const stridePerHertz = pitch / SAMPLE_RATE;
  const amplitude = (instrument.volume / 100) * NOTE_AMPLITUDE;
  const slope = (1000 * (to - from)) / length;
  // With this depth, the highest and the lowest frequency are twice `vibrato` cents apart.
  const depth = Math.tanh((instrument.vibrato / 1200) * Math.LN2);
  const speed = 2 * Math.PI * instrument.rate;
  for (let at = 0; at < out.length; at++) {
    const time = (skipped + at + 0.5) * millisecondsPerSample;
    const seconds = 0.001 * time;
    // A slide changes the frequency linearly. The number of cycles so far is the integral of the frequency.
    let hertz = from + slope * seconds;
    let cycles = ((from + hertz) / 2) * seconds;
    if (depth > 0) {
      const sine = Math.sin(speed * seconds);
      cycles += (depth / speed) * (from - hertz * Math.cos(speed * seconds) + (slope / speed) * sine);
      hertz *= 1 + depth * sine;
    }
    out[at]! += amplitude * envelopeAt(instrument, time, length) * waveAt(instrument, cycles, hertz * stridePerHertz);
  }
}

/** The release is the last part of the note itself, so a note never lasts longer than its steps. */
function envelopeAt({ attack, decay, sustain, release }: Instrument, time: number, length: number): number {
  const decayed = time - attack >= decay ? 1 : (time - attack) / decay;
  const level = time < attack ? time / attack : 1 - decayed * (1 - sustain / 100);
  const left = Math.max(0, length - time);
  return left < release ? (level * left) / release : level;
}
