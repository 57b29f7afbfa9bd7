import { type Loop, notesBetween } from './loop.js';
import type { NoteSequence } from './notation.js';
import { addSamples } from './sampler.js';
import { type AudioTrack, decodedAudio, secondsOf } from './sounds.js';
import { addNotes, type Playhead, SAMPLE_RATE } from './synth.js';

/** The most that a gain changes from one sample to the next. A sudden change would click, so a full fade takes 10 ms. */
const MAX_GAIN_STEP = 100 / SAMPLE_RATE;

interface VoiceOptions extends Partial<Playhead> {
  readonly volume?: number;
  readonly pan?: number;
}

/** One sound, or the music, while it plays. */
export class Voice implements Playhead {
  readonly tracks: readonly AudioTrack[];
  readonly pitch: number;
  readonly pan: number;
  readonly loops: boolean;
  readonly loop: Required<Loop> | undefined;
  position: number;
  /** The volume that this sound was started with. */
  volume: number;
  #gain = 0;
  /** With loop points, each sequence's first pass, and the part of it that repeats. */
  readonly #passes = new Map<NoteSequence, readonly [first: NoteSequence, repeated: NoteSequence]>();

  constructor(tracks: readonly AudioTrack[], options: VoiceOptions) {
    const { volume = 1, pitch = 1, pan = 0, loops = false, loop, position = 0 } = options;
    this.tracks = tracks;
    this.volume = volume;
    this.pitch = pitch;
    this.pan = pan;
    this.loops = loops;
    this.loop = loop;
    this.position = position;
  }

  get finished(): boolean {
    return !this.loops && this.position * this.pitch >= secondsOf(this.tracks) * SAMPLE_RATE;
  }

  get audible(): boolean {
    return this.#gain > 0 && !this.finished;
  }

  isInUnisonWith({ tracks, pitch, pan, position }: Voice): boolean {
    return this.tracks === tracks && this.pitch === pitch && this.pan === pan && this.position === position;
  }

  /** Adds its next samples to `out`, while its gain moves towards `gain`. It waits while a file is still being decoded. */
  addTo(out: Float32Array, gain: number): void {
    const channels = this.#render(out.length / 2);
    if (out.length === 0 || !channels) return;
    // A voice that starts in the middle fades in. One that starts at its beginning keeps its own attack.
    if (this.position === 0) this.#gain = gain;
    // Panning moves the far channel into the near one, so no part of a stereo sound is lost, and neither gets louder.
    const [near, far] = this.pan > 0 ? ([1, 0] as const) : ([0, 1] as const);
    const kept = Math.sin(((1 - Math.abs(this.pan)) * Math.PI) / 2);
    const moved = Math.sin((Math.abs(this.pan) * Math.PI) / 2);
    let current = this.#gain;
    for (let at = 0; at < out.length / 2; at++) {
      if (current !== gain) current = Math.max(current - MAX_GAIN_STEP, Math.min(current + MAX_GAIN_STEP, gain));
      const level = this.volume * current;
      out[2 * at + near]! += (level * (channels[near][at]! + moved * channels[far][at]!)) / (1 + moved);
      out[2 * at + far]! += level * kept * channels[far][at]!;
    }
    this.#gain = current;
    this.position += out.length / 2;
  }

  #render(count: number): [left: Float32Array, right: Float32Array] | undefined {
    const tracks = this.tracks.map(decodedAudio);
    if (!tracks.every((track) => track !== undefined)) return undefined;
    const left = new Float32Array(count);
    for (const track of tracks) {
      if ('notes' in track) this.#addNotes(left, track);
      else if (!track.right) addSamples(left, track, this);
    }
    const right = left.slice();
    for (const track of tracks) {
      if ('notes' in track || !track.right) continue;
      addSamples(left, track, this);
      addSamples(right, { samples: track.right, rate: track.rate }, this);
    }
    return [left, right];
  }

  #addNotes(out: Float32Array, notes: NoteSequence): void {
    const { loop, position, pitch } = this;
    if (!loop) {
      addNotes(out, notes, this);
      return;
    }
    if (!this.#passes.has(notes))
      this.#passes.set(notes, [notesBetween(notes, { ...loop, from: 0 }), notesBetween(notes, loop)]);
    const [first, repeated] = this.#passes.get(notes)!;
    addNotes(out, first, { position, pitch, loops: false });
    addNotes(out, repeated, { position: position - Math.round(loop.to * SAMPLE_RATE), pitch, loops: true });
  }
}
