import { addSamples } from './sampler.js';
import type { AudioTrack, Samples, SoundFile } from './sounds.js';
import { addNotes, type Playhead, SAMPLE_RATE } from './synth.js';

/** The most that a gain changes from one sample to the next. A sudden change would click, so a full fade takes 10 ms. */
const MAX_GAIN_STEP = 100 / SAMPLE_RATE;

const decoded = new WeakMap<SoundFile, Samples>();

/** Decodes a file, so that voices can play it. If that fails, the promise rejects and the file plays as silence. */
export async function loadSoundFile(file: SoundFile): Promise<void> {
  let audio = decoded.get(file);
  try {
    audio ??= await file.load();
  } finally {
    decoded.set(file, audio ?? { samples: new Float32Array(1), rate: SAMPLE_RATE });
  }
}

/** A file counts as endless until it is decoded. */
function secondsOf(track: AudioTrack): number {
  const audio = 'load' in track ? decoded.get(track) : track;
  if (!audio) return Infinity;
  return 'notes' in audio ? audio.length / 1000 : audio.samples.length / audio.rate;
}

/** One sound, or the music, while it plays. */
export class Voice implements Playhead {
  readonly tracks: readonly AudioTrack[];
  readonly pitch: number;
  readonly loops: boolean;
  position: number;
  /** The volume that this sound was started with. */
  volume: number;
  #gain = 0;

  constructor(tracks: readonly AudioTrack[], { volume = 1, pitch = 1, loops = false, position = 0 }) {
    this.tracks = tracks;
    this.volume = volume;
    this.pitch = pitch;
    this.loops = loops;
    this.position = position;
  }

  get finished(): boolean {
    return !this.loops && this.tracks.every((track) => this.position * this.pitch >= secondsOf(track) * SAMPLE_RATE);
  }

  get audible(): boolean {
    return this.#gain > 0 && !this.finished;
  }

  isInUnisonWith({ tracks, pitch, position }: Voice): boolean {
    return this.tracks === tracks && this.pitch === pitch && this.position === position;
  }

  /** Adds its next samples to `out`, while its gain moves towards `gain`. It waits while a file is still being decoded. */
  addTo(out: Float32Array, gain: number): void {
    const tracks = this.tracks.map((track) => ('load' in track ? decoded.get(track) : track));
    if (out.length === 0 || !tracks.every((track) => track !== undefined)) return;
    // A voice that starts in the middle fades in. One that starts at its beginning keeps its own attack.
    if (this.position === 0) this.#gain = gain;
    const own = new Float32Array(out.length);
    for (const track of tracks) {
      if ('notes' in track) addNotes(own, track, this);
      else addSamples(own, track, this);
    }
    let current = this.#gain;
    for (let at = 0; at < out.length; at++) {
      if (current !== gain) current = Math.max(current - MAX_GAIN_STEP, Math.min(current + MAX_GAIN_STEP, gain));
      out[at]! += own[at]! * this.volume * current;
    }
    this.#gain = current;
    this.position += out.length;
  }
}
