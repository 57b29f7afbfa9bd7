import { Cues } from './cues.js';
import { Mixer } from './mixer.js';
import { findSound, type Sounds } from './score.js';
import { SAMPLE_RATE } from './synth.js';

/** Where samples go. */
export interface Speaker {
  /** Seconds that have been written and not yet heard. */
  readonly queued: number;
  write(samples: Float32Array): void;
  close?(): void;
}

/** What the jukebox reads from a running game. A `Machine` is one. */
export interface SoundSource {
  readonly ram: { readonly rom: { readonly framerate: number; readonly sounds: Sounds } };
  readonly world: {
    readonly ticks: number;
    readonly ended: boolean;
    readonly sounds: readonly string[];
    readonly music: { readonly sound: string; readonly since: number } | null;
  };
  readonly timeline: { readonly tickListeners: (() => void)[] };
}

/** Seconds of sound kept ready. It is how late a sound is heard, and how long an update may stall without a gap. */
const LEAD = 0.07;
/** Seconds. Each write has a cost of its own, so there is one on every second frame. */
const SHORTEST_WRITE = 0.02;

/** Turns what a RAM asks for, over ticks that may run many times, into what is heard. */
export class Jukebox {
  readonly #mixer = new Mixer();
  readonly #source: SoundSource;
  readonly #cues: Cues;

  /** While `isSilent`, sounds are passed over for good. */
  constructor(source: SoundSource, isSilent: () => boolean = () => false) {
    const { ram, world, timeline } = source;
    this.#source = source;
    this.#cues = new Cues(ram.rom.framerate);
    this.#cues.startAt(world.ticks);
    timeline.tickListeners.push(() => {
      if (isSilent()) this.#cues.startAt(world.ticks);
      else
        for (const sound of this.#cues.fresh(world.ticks - 1, world.sounds))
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
    const { rom } = this.#source.ram;
    const { ticks, ended, music } = this.#source.world;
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
