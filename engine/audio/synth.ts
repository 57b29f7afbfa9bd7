import type { Note, SoundTrack, Voice } from './score.js';

export const SAMPLE_RATE = 44_100;
const SAMPLES_A_MILLISECOND = SAMPLE_RATE / 1000;
/** What one voice at full volume reaches, which leaves room for a few more beside it. */
const HEADROOM = 0.3;

export function samplesIn({ length }: SoundTrack): number {
  return Math.round(length * SAMPLES_A_MILLISECOND);
}

/**
 * Adds a track to `out`, whose first sample is sample `from` of the track. A sample depends on
 * nothing but its position, so playing can start anywhere, which is what a rollback needs.
 */
export function addTrack(out: Float32Array, { notes }: SoundTrack, from: number): void {
  for (const note of notes) {
    const start = Math.round(note.start * SAMPLES_A_MILLISECOND);
    if (start >= from + out.length) return;
    const end = Math.min(from + out.length, Math.round((note.start + note.length) * SAMPLES_A_MILLISECOND));
    for (let at = Math.max(from, start); at < end; at++)
      out[at - from]! += sampleOf(note, (at - start) / SAMPLES_A_MILLISECOND);
  }
}

function sampleOf({ from, to, length, voice }: Note, time: number): number {
  // The frequency moves in a straight line, and the phase is the area under that.
  const cycles = ((from + ((to - from) * time) / (2 * length)) * time) / 1000;
  return waveAt(voice, cycles) * envelopeAt(voice, time, length) * (voice.volume / 100) * HEADROOM;
}

function waveAt({ wave, duty }: Voice, cycles: number): number {
  const phase = cycles - Math.floor(cycles);
  switch (wave) {
    case 'pulse':
      return 100 * phase < duty ? 1 : -1;
    case 'triangle':
      return 1 - 4 * Math.abs(((phase + 0.25) % 1) - 0.5);
    case 'saw':
      return 2 * phase - 1;
    case 'noise':
      return noiseAt(Math.floor(8 * cycles));
  }
}

function noiseAt(index: number): number {
  const mixed = Math.imul(index + 1, 0x9e3779b1);
  return Math.imul(mixed ^ (mixed >>> 15), 0x85ebca77) / 0x80000000;
}

/** The release is the last part of the note itself, so that a note never outlasts its steps. */
function envelopeAt({ attack, decay, sustain, release }: Voice, time: number, length: number): number {
  const fallen = time - attack >= decay ? 1 : (time - attack) / decay;
  const level = time < attack ? time / attack : 1 - fallen * (1 - sustain / 100);
  return length - time < release ? (level * (length - time)) / release : level;
}
