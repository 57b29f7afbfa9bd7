import { type AnyRAM, internalsOf } from '../core/ram.js';
import { Cues } from './cues.js';
import { Mixer } from './mixer.js';
import { findSound } from './score.js';
import { SAMPLE_RATE } from './synth.js';

/** Where samples go. */
export interface Speaker {
  /** Seconds that have been written and not yet heard. */
  readonly queued: number;
  write(samples: Float32Array): void;
  close?(): void;
}

/** Seconds of sound kept ready. It is how late a sound is heard, and how long an update may stall without a gap. */
const LEAD = 0.07;
/** Seconds. Each write has a cost of its own, so there is one on every second frame. */
const SHORTEST_WRITE = 0.02;

/** Turns what a RAM asks for, over ticks that may run many times, into what is heard. */
export class Jukebox {
  readonly #mixer = new Mixer();
  readonly #ram: AnyRAM;
  readonly #cues: Cues;

  /** While `isSilent`, sounds are passed over for good. */
  constructor(ram: AnyRAM, isSilent: () => boolean = () => false) {
    const { world, timeline } = internalsOf(ram);
    this.#ram = ram;
    this.#cues = new Cues(ram.rom.framerate);
    this.#cues.startAt(ram.ticks);
    timeline.tickListeners.push(() => {
      if (isSilent()) this.#cues.startAt(ram.ticks);
      else
        for (const sound of this.#cues.fresh(ram.ticks - 1, world.sounds))
          this.#mixer.start(findSound(ram.rom.sounds, sound));
    });
  }

  /** A seek is silent, and what comes after it is heard afresh. */
  jumpTo(tick: number): void {
    this.#cues.startAt(tick);
    this.#mixer.hush();
  }

  /** Call it when the RAM is in the present. */
  followMusic(audible: boolean): void {
    const { rom, ticks, ended } = this.#ram;
    const { music } = internalsOf(this.#ram).world;
    if (music && audible && !ended)
      this.#mixer.follow(findSound(rom.sounds, music.sound), Math.max(0, ticks - 1 - music.since) / rom.framerate);
    else this.#mixer.follow(undefined);
  }

  render(count: number): Float32Array {
    return this.#mixer.render(count);
  }

  feed(speaker: Speaker): void {
    const room = this.#mixer.silent ? 0 : LEAD - speaker.queued;
    if (room > SHORTEST_WRITE) speaker.write(this.render(Math.floor(room * SAMPLE_RATE)));
  }
}
