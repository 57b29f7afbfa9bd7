import type { Loop } from './loop.js';
import { DEFAULT_VOLUME, type PlayOptions } from './options.js';
import type { AudioTrack } from './sounds.js';
import { SAMPLE_RATE } from './synth.js';
import { Voice } from './voice.js';

/** The most sounds that play at once. One more stops the oldest. */
const MAX_SOUNDS = 12;
/** The music jumps when it is this many seconds off the game's time. Correcting less would be heard as stutter. */
const MAX_MUSIC_OFFSET = 0.2;

/** Mixes the sounds and the music into one stream of samples. Whatever is stopped fades out, so that it does not click. */
export class Mixer {
  volume = DEFAULT_VOLUME;
  #sounds: Voice[] = [];
  #music: Voice | undefined;
  #fading: Voice[] = [];
  #beep: Voice | undefined;

  get silent(): boolean {
    return this.#sounds.length === 0 && this.#fading.length === 0 && !this.#music && !this.#beep;
  }

  /**
   * Plays a sound from this many seconds into it, unless it is over by then.
   * One that is started twice at the same instant, pitch and pan would only be louder, so both get the same voice.
   */
  start(tracks: readonly AudioTrack[], { volume = 1, pitch = 1, pan = 0 }: PlayOptions = {}, seconds = 0): Voice {
    const voice = new Voice(tracks, { volume, pitch, pan, position: Math.round(seconds * SAMPLE_RATE) });
    const same = this.#sounds.find((sound) => sound.isInUnisonWith(voice));
    if (same) same.volume = Math.max(same.volume, volume);
    else if (!voice.finished) this.#sounds.push(voice);
    if (this.#sounds.length > MAX_SOUNDS) this.#fadeOut(this.#sounds.shift());
    return same ?? voice;
  }

  voicesOf(tracks: readonly AudioTrack[]): Voice[] {
    return this.#sounds.filter((sound) => sound.tracks === tracks);
  }

  stop(voice: Voice): void {
    const index = this.#sounds.indexOf(voice);
    if (index >= 0) this.#fadeOut(this.#sounds.splice(index, 1)[0]);
  }

  /** Sets the music that should be playing, and how many seconds ago it began. Each of its tracks loops on its own. */
  setMusic(tracks: readonly AudioTrack[] | undefined, seconds = 0, loop?: Required<Loop>): void {
    const music = this.#music;
    const isSame = music && music.tracks === tracks && music.loop?.from === loop?.from && music.loop?.to === loop?.to;
    if (isSame && Math.abs(music.position / SAMPLE_RATE - seconds) < MAX_MUSIC_OFFSET) return;
    this.#fadeOut(music);
    this.#music = tracks && new Voice(tracks, { loops: true, loop, position: Math.round(seconds * SAMPLE_RATE) });
  }

  /** Plays a sound of the engine's own, which `volume` does not affect. */
  beep(tracks: readonly AudioTrack[], volume: number): void {
    this.#fadeOut(this.#beep);
    this.#beep = new Voice(tracks, { volume });
  }

  stopAll(): void {
    for (const sound of this.#sounds.splice(0)) this.#fadeOut(sound);
    this.setMusic(undefined);
  }

  /** Returns the next `count` pairs of samples, left and then right, each from -1 to 1. */
  render(count: number): Float32Array {
    const out = new Float32Array(2 * count);
    for (const sound of this.#sounds) sound.addTo(out, this.volume.sounds);
    this.#music?.addTo(out, this.volume.music);
    this.#beep?.addTo(out, 1);
    if (this.#beep?.finished) this.#beep = undefined;
    for (const voice of this.#fading) voice.addTo(out, 0);
    this.#sounds = this.#sounds.filter((sound) => !sound.finished);
    this.#fading = this.#fading.filter((voice) => voice.audible);
    for (let at = 0; at < out.length; at++) if (Math.abs(out[at]!) > 1) out[at] = Math.sign(out[at]!);
    return out;
  }

  #fadeOut(voice: Voice | undefined): void {
    if (voice?.audible) this.#fading.push(voice);
  }
}
