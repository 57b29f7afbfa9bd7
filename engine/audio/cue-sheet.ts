import type { Mixer } from './mixer.js';
import type { PlayRequest, SoundRequest } from './options.js';
import { findSound, type Sounds } from './sounds.js';
import type { Voice } from './voice.js';

/** A rollback may move a sound by this many seconds, and it still counts as the same sound. */
const MAX_SHIFT = 0.1;
/** A rollback does not affect the sounds from more seconds ago than this. */
const MAX_AGE = 60;

/** One call of `ram.play`, and what has become of it. */
interface Cue {
  request: PlayRequest;
  tick: number;
  /** True from a rollback until the game asks for the sound again. */
  isUndone: boolean;
  /** The tick on which `ram.stop` ended it. */
  stoppedAt?: number;
  /** The value of `present` at which its beginning was heard, or should have been. */
  began?: number;
  voice?: Voice;
}

/**
 * Keeps the sounds that are playing in agreement with the ticks that have run, through rollbacks.
 *
 * Say that a jump was played on tick 100 and a hit on 104, and on tick 110 a rollback goes back to 90. That undoes both.
 * The game asks for the jump again, so it plays on. It does not ask for the hit, so that fades out. It now asks for a coin
 * on tick 95, which starts 15 ticks into its sound. Sounds match by name, as a rollback often changes a random pitch.
 */
export class CueSheet {
  /** The most ticks that have run since the last seek. */
  present = 0;
  readonly #framerate: number;
  readonly #sounds: Sounds;
  readonly #mixer: Mixer;
  #cues: Cue[] = [];
  /** The cues that may have to start or stop. */
  readonly #changed = new Set<Cue>();
  #nextTick = 0;
  #silentBefore = 0;

  constructor({ framerate, sounds }: { readonly framerate: number; readonly sounds: Sounds }, mixer: Mixer) {
    this.#framerate = framerate;
    this.#sounds = sounds;
    this.#mixer = mixer;
  }

  /** Call this after a seek. Sounds before this tick are never played, and those from it on are played again. */
  startAt(tick: number): void {
    this.#cues = [];
    this.#changed.clear();
    this.present = this.#nextTick = this.#silentBefore = tick;
  }

  /** Call this after every tick, with what it asked for. */
  note(tick: number, requests: readonly SoundRequest[]): void {
    if (tick < this.#nextTick) this.#undoFrom(Math.max(tick, this.#silentBefore));
    this.#nextTick = tick + 1;
    this.present = Math.max(this.present, tick + 1);
    this.#silentBefore = Math.max(this.#silentBefore, tick - MAX_AGE * this.#framerate);
    if (requests.length === 0 || tick < this.#silentBefore) return;
    while (this.#cues[0] && this.#cues[0].tick < this.#silentBefore) this.#cues.shift();
    for (const request of requests) {
      if ('stop' in request) this.#stop(tick, request.stop);
      else this.#add(tick, request);
    }
  }

  /** Starts and stops what has changed. A sound with the option `confirmed` waits until its tick is final. */
  perform(finalTicks: number): void {
    for (const cue of this.#changed) {
      if (cue.isUndone || cue.stoppedAt !== undefined) this.#silence(cue);
      else if (cue.request.confirmed && cue.tick >= finalTicks) continue;
      else if (!cue.voice) this.#play(cue);
      this.#changed.delete(cue);
    }
  }

  #undoFrom(tick: number): void {
    for (const cue of this.#cues) {
      if ((cue.stoppedAt ?? cue.tick) < tick) continue;
      cue.isUndone ||= cue.tick >= tick;
      cue.stoppedAt = undefined;
      this.#changed.add(cue);
    }
  }

  #add(tick: number, request: PlayRequest): void {
    const shiftOf = (cue: Cue): number => Math.abs(cue.tick - tick) / this.#framerate;
    let [cue] = this.#cues
      .filter((old) => old.isUndone && old.request.name === request.name && shiftOf(old) <= MAX_SHIFT)
      .sort((a, b) => shiftOf(a) - shiftOf(b));
    if (cue) {
      Object.assign(cue, { request, tick, isUndone: false });
    } else {
      cue = { request, tick, isUndone: false };
      this.#cues.push(cue);
    }
    this.#changed.add(cue);
  }

  #stop(tick: number, name: string): void {
    for (const cue of this.#cues) {
      if (cue.request.name !== name || cue.isUndone || cue.stoppedAt !== undefined) continue;
      cue.stoppedAt = tick;
      this.#changed.add(cue);
    }
    // A very long sound outlives its cue.
    for (const voice of this.#mixer.voicesOf(findSound(this.#sounds, name).tracks)) this.#release(voice);
  }

  #play(cue: Cue): void {
    const { request } = cue;
    cue.began ??= request.confirmed ? this.present : cue.tick + 1;
    const seconds = (this.present - cue.began) / this.#framerate;
    cue.voice = this.#mixer.start(findSound(this.#sounds, request.name).tracks, request, seconds);
  }

  #silence(cue: Cue): void {
    const { voice } = cue;
    cue.voice = undefined;
    if (voice) this.#release(voice);
  }

  /** Stops a voice unless a cue has it. Sounds that began in unison share one. */
  #release(voice: Voice): void {
    if (!this.#cues.some((cue) => cue.voice === voice)) this.#mixer.stop(voice);
  }
}
