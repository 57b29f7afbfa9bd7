import { CueSheet } from './cue-sheet.js';
import { Mixer } from './mixer.js';
import { DEFAULT_VOLUME, type SoundRequest, type Volume } from './options.js';
import { findSound, loadSounds, type Sounds } from './sounds.js';
import { SAMPLE_RATE } from './synth.js';

/** An audio output, which each host provides. */
export interface Speaker {
  /** The seconds of audio that have been written but not yet played. */
  readonly queued: number;
  /** Takes pairs of samples, left and then right. */
  write(samples: Float32Array): void;
  close?(): void;
}

/** What the jukebox reads from a running game. A `Machine` has this shape. */
export interface SoundSource {
  readonly ram: { readonly rom: { readonly framerate: number; readonly sounds: Sounds } };
  readonly world: {
    readonly ticks: number;
    readonly ended: boolean;
    readonly sounds: readonly SoundRequest[];
    readonly music: { readonly sound: string; readonly since: number } | null;
    readonly volume: Volume;
  };
  readonly timeline: { readonly tickListeners: (() => void)[]; readonly finalTicks: number };
}

/** The seconds of audio to keep queued. A sound is heard this late, and an update may stall this long without a gap. */
const BUFFER_LENGTH = 0.07;
/** The fewest seconds to write at once. Each write has a fixed cost, so this makes one on every second frame. */
const MIN_WRITE = 0.02;
const OWN_SOUNDS: Sounds = { beep: 'step=80 a4' };

/** Plays the sounds and the music that a running game asks for, and follows its rollbacks. */
export class Jukebox {
  /** Resolves when the ROM's sound files are decoded. It rejects with an error that names a faulty one. */
  readonly ready: Promise<unknown>;
  /** The player's own volume, which multiplies the game's. */
  volume = DEFAULT_VOLUME;
  readonly #mixer = new Mixer();
  readonly #source: SoundSource;
  readonly #cues: CueSheet;

  /** The sounds of ticks that run while `isSilent` returns true are skipped, and a later rollback does not play them. */
  constructor(source: SoundSource, isSilent: () => boolean = () => false) {
    const { ram, world, timeline } = source;
    this.ready = loadSounds(ram.rom.sounds);
    this.#source = source;
    this.#cues = new CueSheet(ram.rom, this.#mixer);
    this.#cues.startAt(world.ticks);
    timeline.tickListeners.push(() => {
      if (isSilent()) return this.#cues.startAt(world.ticks);
      this.#cues.note(world.ticks - 1, world.sounds);
      this.#followSounds();
    });
  }

  /** Call this on a seek. It stops what is playing, and the sounds from this tick on will be played again. */
  jumpTo(tick: number): void {
    this.#cues.startAt(tick);
    this.#mixer.stopAll();
  }

  /** Applies `ram.music` and `ram.volume`. Call this only when the RAM has caught up with the present. */
  followMusic(audible: boolean): void {
    const { rom } = this.#source.ram;
    const { ticks, ended, music, volume } = this.#source.world;
    this.#mixer.volume = { sounds: volume.sounds * this.volume.sounds, music: volume.music * this.volume.music };
    const sound = music && audible && !ended ? findSound(rom.sounds, music.sound) : undefined;
    this.#mixer.setMusic(sound?.tracks, Math.max(0, ticks - 1 - (music?.since ?? 0)) / rom.framerate, sound?.loop);
  }

  /** Plays a short tone, to let the player judge a volume. */
  beep(volume: number): void {
    this.#mixer.beep(findSound(OWN_SOUNDS, 'beep').tracks, volume);
  }

  /** Returns the next `count` pairs of samples. */
  render(count: number): Float32Array {
    return this.#mixer.render(count);
  }

  /** Fills the speaker's queue. Call this on every frame. */
  feed(speaker: Speaker): void {
    // Ticks also become final while none runs, as after the last one.
    this.#followSounds();
    const room = this.#mixer.silent ? 0 : BUFFER_LENGTH - speaker.queued;
    if (room > MIN_WRITE) speaker.write(this.render(Math.floor(room * SAMPLE_RATE)));
  }

  /** Halfway through a rollback it is not known yet which sounds remain, so this waits for its end. */
  #followSounds(): void {
    const { world, timeline } = this.#source;
    if (world.ticks >= this.#cues.present || world.ended) this.#cues.perform(timeline.finalTicks);
  }
}
