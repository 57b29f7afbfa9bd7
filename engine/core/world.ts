import { UserError } from '../../common/errors.js';
import type { Row } from '../../inputs/row.js';
import { DEFAULT_VOLUME, type SoundRequest, type Volume } from '../audio/options.js';
import type { StoredSnapshot } from '../history/store.js';
import { Digest } from '../snapshot/digest.js';
import { hashGraph } from '../snapshot/hash.js';
import { Copier, type Snapshot } from '../snapshot/snapshot.js';
import { Trail } from '../snapshot/trail.js';
import { CartridgeError, type Phase } from './cartridge-error.js';
import { type RngState, SeededRng } from './rng.js';
import type { AnyROM } from './rom.js';
import { type Reads, Seats } from './seats.js';
import type { Game } from './types.js';

export interface Music {
  readonly sound: string;
  /** The tick on which it began. */
  readonly since: number;
}

export interface WorldSnapshot extends StoredSnapshot {
  readonly objects: Snapshot;
  readonly saveData: Snapshot;
  readonly rng: RngState;
  readonly seats: Seats;
  readonly echo: Game['echo'];
  readonly music: Music | null;
  readonly sounds: readonly SoundRequest[];
  readonly volume: Volume;
  readonly ended: boolean;
}

/** What tick 0 is made from. */
interface Initial {
  readonly seed: string;
  /** As JSON. */
  readonly saveData: string;
}

/** Everything that is rolled back, and how one tick changes it. It holds only the present tick. */
export class World {
  objects: unknown;
  saveData: unknown;
  ticks = 0;
  seats: Seats;
  echo: Game['echo'] = '';
  music: Music | null = null;
  /** What the last tick asked to play. Tick 0 has those of `startup` too. */
  sounds: SoundRequest[] = [];
  volume = DEFAULT_VOLUME;
  ended = false;
  restarting = false;
  phase: Phase | undefined;
  readonly rng: SeededRng;
  /** This is the only field that is not rolled back. The game cannot see it. */
  readonly reads: Reads = { typed: false, pointer: false, leftStick: false, rightStick: false };
  readonly initial: Initial;
  readonly #rom: AnyROM;
  /** The RAM that the cartridge's functions get. */
  readonly #game: Game;
  readonly #copier = new Copier();
  readonly #saveDataCopier = new Copier();
  readonly #hashTrail = new Trail();

  constructor(rom: AnyROM, initial: Initial, game: Game) {
    this.#rom = rom;
    this.initial = initial;
    this.#game = game;
    this.rng = new SeededRng(initial.seed);
    this.seats = Seats.initial(rom, this.reads);
  }

  /** Makes this tick 0. */
  start(): void {
    this.ticks = 0;
    this.sounds = [];
    this.ended = false;
    this.rng.reseed(this.initial.seed);
    this.saveData = JSON.parse(this.initial.saveData);
    this.seats = Seats.initial(this.#rom, this.reads);
    this.#startup(0);
  }

  step(rows: readonly Row[]): void {
    if (this.ticks > 0 && this.sounds.length > 0) this.sounds = [];
    for (const row of rows) if (row.event === 'reseed') this.rng.reseed(row.value);
    this.seats = this.seats.after(rows);
    this.run('custom', this.#custom);
    this.ticks++;
    if (this.restarting && !this.ended) this.#startup(this.ticks - 1);
  }

  /** Calls game code. Whatever it throws comes out as a CartridgeError that knows the tick. */
  run<T>(phase: Phase, code: () => T, tick: number = this.ticks): T {
    this.phase = phase;
    try {
      return code();
    } catch (error) {
      throw new CartridgeError(`${this.#rom.name} failed in ${phase} on tick ${tick}`, error, tick, phase);
    } finally {
      this.phase = undefined;
    }
  }

  save(): WorldSnapshot {
    const objects = this.#inspect(() => this.#copier.save(this.objects));
    const { ticks: tick, seats, echo, music, ended } = this;
    return {
      tick,
      bytes: objects.bytes,
      parts: objects.parts,
      objects,
      saveData: this.#saveDataCopier.save(this.saveData),
      rng: this.rng.state,
      seats,
      echo,
      music,
      sounds: [...this.sounds],
      volume: this.volume,
      ended,
    };
  }

  load(state: WorldSnapshot): void {
    this.objects = this.#copier.restore(state.objects);
    this.saveData = this.#saveDataCopier.restore(state.saveData);
    this.ticks = state.tick;
    this.rng.state = state.rng;
    this.seats = state.seats;
    this.echo = state.echo;
    this.music = state.music;
    this.sounds = [...state.sounds];
    this.volume = state.volume;
    this.ended = state.ended;
    this.restarting = false;
  }

  /** The engine's own share of what the hash covers, as plain data. */
  describe(): { ticks: number; ended: boolean; rng: number[]; seats: unknown[] } {
    const { s0, s1, s2, c } = this.rng.state;
    return { ticks: this.ticks, ended: this.ended, rng: [s0, s1, s2, c], seats: this.seats.describe() };
  }

  hash(): string {
    const digest = new Digest();
    hashGraph(this.describe(), digest);
    this.#inspect(() => hashGraph(this.objects, digest, this.#hashTrail));
    return digest.finish();
  }

  readonly #custom = (): void => {
    const result: unknown = this.#rom.custom(this.#game);
    if (result instanceof Promise) {
      throw new UserError('custom cannot be async, since a tick cannot wait. Count ticks in ram.objects instead.');
    }
  };

  #startup(tick: number): void {
    this.objects = undefined;
    this.echo = '';
    this.music = null;
    this.volume = DEFAULT_VOLUME;
    this.restarting = false;
    const startup = (): unknown => {
      const objects: unknown = this.#rom.startup(this.#game);
      if (objects !== undefined) return objects;
      throw new UserError('startup must return the first ram.objects, as in startup: () => ({ score: 0 }).');
    };
    this.objects = this.run('startup', startup, tick);
  }

  /** A value that cannot be restored is found between ticks, but it is still the cartridge's fault. */
  #inspect<T>(look: () => T): T {
    try {
      return look();
    } catch (error) {
      throw new CartridgeError(`${this.#rom.name} cannot be saved on tick ${this.ticks}`, error, this.ticks);
    }
  }
}
