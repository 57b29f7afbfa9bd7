import type { SoundTrack } from './score.js';
import { addTrack, SAMPLE_RATE, samplesIn } from './synth.js';

/** Sounds at once. Past this, the oldest gives way. */
const MAX_SOUNDS = 12;
/** Seconds that the music may be off the game's time before it jumps. Less would be heard as stutter. */
const MUSIC_SLACK = 0.2;

interface Playing {
  readonly tracks: readonly SoundTrack[];
  /** In samples. */
  position: number;
}

/** Mixes the sounds that have been started with the music, a stretch at a time. */
export class Mixer {
  #sounds: Playing[] = [];
  #music: Playing | undefined;

  get silent(): boolean {
    return this.#sounds.length === 0 && !this.#music;
  }

  /** The same sound started twice at the same instant would only be louder, so it plays once. */
  start(tracks: readonly SoundTrack[]): void {
    if (this.#sounds.some((sound) => sound.tracks === tracks && sound.position === 0)) return;
    this.#sounds = [...this.#sounds.slice(1 - MAX_SOUNDS), { tracks, position: 0 }];
  }

  /** Says what music should be playing, and how many seconds ago it began. */
  follow(tracks: readonly SoundTrack[] | undefined, seconds = 0): void {
    const music = this.#music;
    if (music && music.tracks === tracks && Math.abs(music.position / SAMPLE_RATE - seconds) < MUSIC_SLACK) return;
    this.#music = tracks && { tracks, position: Math.round(seconds * SAMPLE_RATE) };
  }

  hush(): void {
    this.#sounds = [];
    this.#music = undefined;
  }

  /** The next samples, from -1 to 1. */
  render(count: number): Float32Array {
    const out = new Float32Array(count);
    for (const sound of this.#sounds) {
      for (const track of sound.tracks) addTrack(out, track, sound.position);
      sound.position += count;
    }
    this.#sounds = this.#sounds.filter(({ tracks, position }) => tracks.some((track) => position < samplesIn(track)));
    if (this.#music) {
      // Each track loops on its own, so a bar of drums can run under a long tune.
      for (const track of this.#music.tracks) {
        const length = samplesIn(track);
        for (let from = this.#music.position % length; from > -count; from -= length) addTrack(out, track, from);
      }
      this.#music.position += count;
    }
    for (let at = 0; at < count; at++) if (Math.abs(out[at]!) > 1) out[at] = Math.sign(out[at]!);
    return out;
  }
}
