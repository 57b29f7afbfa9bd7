import { UserError } from '../../common/errors.js';
import type { Row } from '../../inputs/row.js';
import { DEFAULT_VOLUME, type SoundRequest, type Volume } from '../audio/options.js';
import type { StoredSnapshot } from '../history/store.js';
import { Digest } from '../snapshot/digest.js';
import { hashGraph } from '../snapshot/hash.js';
import { type GameGlobals, runAsGame, running } from '../snapshot/runtime/running.js';
import { Copier, type Snapshot } from '../snapshot/snapshot.js';
import { CartridgeError, type Phase } from './cartridge-error.js';
import { gameCall } from './game-call.js';
import { ModuleStateHolder } from './module-state.js';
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
  /** `objects` and `saveData`, as one graph. */
  readonly roots: Snapshot;
  readonly moduleState: Snapshot | undefined;
  readonly rng: RngState;
  readonly mathRandom: RngState | undefined;
  readonly seats: Seats;
  readonly echo: Game['echo'];
  readonly music: Music | null;
  readonly sounds: readonly SoundRequest[];
  readonly volume: Volume;
  readonly ended: boolean;
}

interface Roots {
  readonly objects: unknown;
  readonly saveData: unknown;
}

/** What tick 0 is made from. */
interface Initial {
  readonly seed: string;
  /** As JSON. */
  readonly saveData: string;
}

/** Everything that is rolled back, and how one tick changes it. It holds only the present tick. */
export class World {
  /** `rcade check` turns this off. Each restore then makes new objects, so a reference kept outside the RAM goes stale. */
  restoresInPlace = true;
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
  /** It is not rolled back, and the game cannot see it. */
  readonly reads: Reads = { typed: false, pointer: false, leftStick: false, rightStick: false };
  readonly initial: Initial;
  /** The ticks before this one have been run already. Twins and reloads share it, so that a tick logs only once. */
  readonly played: { ticks: number };
  /** Makes every call of `draw` count as a repeat, for a machine whose pictures nobody sees. */
  drawsOffScreen = false;
  readonly #rom: AnyROM;
  /** These two are set only if the ROM sets `deterministicGlobals`. */
  readonly #mathRandom: SeededRng | undefined;
  readonly #globals: GameGlobals | undefined;
  #moduleState: ModuleStateHolder | undefined;
  /** The RAM that the cartridge's functions get. */
  readonly #game: Game;
  readonly #copier: Copier;
  /** It is used again for each save, because a save is quicker if it meets no new object. */
  #lastRoots: Roots = { objects: undefined, saveData: undefined };
  #objects: unknown;
  /** Whether code outside the game may be holding its objects. The next restore then leaves them as they are. */
  #isExposed = true;

  constructor(rom: AnyROM, initial: Initial, game: Game, played = { ticks: -1 }) {
    this.played = played;
    this.#rom = rom;
    this.initial = initial;
    this.#game = game;
    this.rng = new SeededRng(initial.seed);
    this.#copier = new Copier({ name: '', engineObjects: [game, this.rng], serializers: rom.serializers });
    this.seats = Seats.initial(rom, this.reads);
    if (rom.deterministicGlobals) {
      const stream = new SeededRng('');
      this.#mathRandom = stream;
      this.#globals = { random: () => stream.next(), now: () => (1000 * this.ticks) / rom.framerate };
    }
  }

  get objects(): unknown {
    this.expose();
    return this.#objects;
  }

  set objects(objects: unknown) {
    this.#objects = objects;
  }

  /** Call this on handing out a part of the state. It does nothing while the cartridge's own code is running. */
  expose(): void {
    if (!this.phase) this.#isExposed = true;
  }

  logAgainFrom(tick: number): void {
    this.played.ticks = Math.min(this.played.ticks, tick);
  }

  /** Makes this tick 0. */
  start(): void {
    this.ticks = 0;
    this.sounds = [];
    this.ended = false;
    this.rng.reseed(this.initial.seed);
    this.saveData = JSON.parse(this.initial.saveData);
    this.seats = Seats.initial(this.#rom, this.reads);
    this.#mathRandom?.reseed(`${this.initial.seed} Math.random`);
    if (this.#rom.moduleState.length > 0) {
      this.#inspect(() => {
        this.#moduleState ??= new ModuleStateHolder(this.#rom.moduleState);
        this.#moduleState.load(this.#moduleState.initial);
      });
    }
    this.#startup(0);
    this.played.ticks = Math.max(this.played.ticks, 0);
  }

  step(rows: readonly Row[]): void {
    if (this.ticks > 0 && this.sounds.length > 0) this.sounds = [];
    for (const row of rows) if (row.event === 'reseed') this.rng.reseed(row.value);
    this.seats = this.seats.after(rows);
    this.run('custom', this.#custom);
    this.ticks++;
    if (this.restarting && !this.ended) this.#startup(this.ticks - 1);
    if (this.ticks > this.played.ticks) this.played.ticks = this.ticks;
  }

  /** Calls game code. Whatever it throws comes out as a CartridgeError that knows the tick. */
  run<T>(phase: Phase, code: () => T, tick: number = this.ticks): T {
    const outer = gameCall.current;
    const isRepeat =
      phase === 'draw'
        ? this.drawsOffScreen
        : (this.ticks === 0 && phase === 'startup' ? -1 : tick) < this.played.ticks;
    gameCall.current = { phase, tick, isRepeat, abort: this.#abort };
    this.phase = phase;
    try {
      this.#moduleState?.activate();
      return phase === 'draw' ? code() : runAsGame(this.#globals, code);
    } catch (error) {
      throw this.#errorIn(phase, tick, error);
    } finally {
      this.phase = undefined;
      gameCall.current = outer;
    }
  }

  #errorIn(phase: Phase, tick: number, cause: unknown): CartridgeError {
    return new CartridgeError(`${this.#rom.name} failed in ${phase} on tick ${tick}`, cause, tick, phase);
  }

  readonly #abort = (cause: unknown): CartridgeError => {
    const { phase, tick } = gameCall.current!;
    if (phase !== 'draw') this.ticks = tick;
    this.phase = gameCall.current = running.globals = undefined;
    running.inGame = false;
    return this.#errorIn(phase, tick, cause);
  };

  save(): WorldSnapshot {
    const roots = this.#inspect(() => this.#copier.save(this.#roots()));
    const { ticks: tick, seats, echo, music, ended } = this;
    return {
      tick,
      bytes: roots.bytes,
      parts: roots.parts,
      roots,
      moduleState: this.#inspect(() => this.#moduleState?.save()),
      rng: this.rng.state,
      mathRandom: this.#mathRandom?.state,
      seats,
      echo,
      music,
      sounds: [...this.sounds],
      volume: this.volume,
      ended,
    };
  }

  load(state: WorldSnapshot): void {
    const roots = this.#inspect(() => this.#restore(state.roots));
    this.#lastRoots = roots;
    this.#objects = roots.objects;
    this.saveData = roots.saveData;
    this.#isExposed = false;
    this.ticks = state.tick;
    this.rng.state = state.rng;
    if (this.#mathRandom) this.#mathRandom.state = state.mathRandom!;
    if (state.moduleState) this.#inspect(() => this.#moduleState?.load(state.moduleState!));
    this.seats = state.seats;
    this.echo = state.echo;
    this.music = state.music;
    this.sounds = [...state.sounds];
    this.volume = state.volume;
    this.ended = state.ended;
    this.restarting = false;
  }

  /** The engine's own part of what the hash covers, as plain data. */
  describe(): { ticks: number; ended: boolean; rng: number[]; seats: unknown[] } {
    const { s0, s1, s2, c } = this.rng.state;
    return { ticks: this.ticks, ended: this.ended, rng: [s0, s1, s2, c], seats: this.seats.describe() };
  }

  hash(): string {
    const digest = new Digest();
    hashGraph(this.describe(), digest);
    this.#inspect(() => hashGraph(this.#objects, digest, { serializers: this.#rom.serializers }));
    return digest.finish();
  }

  #roots(): Roots {
    return Object.assign(this.#lastRoots, { objects: this.#objects, saveData: this.saveData });
  }

  #restore(snapshot: Snapshot): Roots {
    if (this.restoresInPlace && !this.#isExposed) return this.#copier.restoreOver(this.#roots(), snapshot) as Roots;
    this.#copier.discard(this.#roots());
    return this.#copier.restore(snapshot) as Roots;
  }

  readonly #custom = (): void => {
    const result: unknown = this.#rom.custom(this.#game);
    if (result instanceof Promise) {
      throw new UserError('custom cannot be async, since a tick cannot wait. Count ticks in ram.objects instead.');
    }
  };

  #startup(tick: number): void {
    this.#inspect(() => this.#copier.discard(this.#roots()));
    this.#objects = undefined;
    // What `startup` returns may include the module's own objects.
    this.#isExposed = true;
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
