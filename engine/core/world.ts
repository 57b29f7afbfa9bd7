import { UserError } from '../../common/errors.js';
import type { Row } from '../../inputs/row.js';
import { resolveSaveData } from '../../inputs/save-data.js';
import { DEFAULT_VOLUME, type SoundRequest, type Volume } from '../audio/options.js';
import type { StoredSnapshot } from '../history/store.js';
import { Copier, type GameGlobals, Hasher, hashGraph, runAsGame, running, type Snapshot } from '../state/index.js';
import { CartridgeError, type Phase } from './cartridge-error.js';
import { gameCall } from './game-call.js';
import { ModuleStateHolder } from './module-state.js';
import { type RngState, SeededRng } from './rng.js';
import type { AnyROM } from './rom.js';
import { applySaveRow, initialSaves, type SeatSaves, saveIndexOf } from './seat-saves.js';
import { type Reads, type SaveAccess, Seats } from './seats.js';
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
  readonly saveData: SeatSaves | undefined;
}

/** What tick 0 is made from. */
interface InitialState {
  readonly format: number;
  readonly seed: string;
  /** As JSON. */
  readonly saveData: string;
}

/** The ticks before `before` have been run, so they have written their logs. */
interface LoggedTicks {
  before: number;
}

/** For logging, the `startup` call that begins a run counts as the tick before tick 0. */
const FIRST_STARTUP = -1;

/** Everything that is rolled back, and how one tick changes it. It holds only the present tick. */
export class World {
  // The state that is rolled back.
  ticks = 0;
  #objects: unknown;
  #saves: SeatSaves | undefined;
  seats: Seats;
  readonly rng: SeededRng;
  echo: Game['echo'] = '';
  music: Music | null = null;
  /** What the last tick asked to play. Tick 0 has those of `startup` too. */
  sounds: SoundRequest[] = [];
  volume = DEFAULT_VOLUME;
  ended = false;
  /** The stream behind `Math.random`, if the ROM sets `deterministicGlobals`. */
  readonly #mathRandom: SeededRng | undefined;
  #moduleState: ModuleStateHolder | undefined;

  // The call of game code that is running.
  phase: Phase | undefined;
  /** The game has called `ram.restart`, so `startup` runs again at the end of this tick. */
  restarting = false;

  // What is known about the whole run. It is not rolled back.
  readonly initial: InitialState;
  readonly reads: Reads = { typed: false, pointer: false, leftStick: false, rightStick: false };
  /** Shared with twins and with the same run after a reload, so that a tick logs only once. */
  readonly #logged: LoggedTicks;

  // Options for tools.
  /** With false, each restore makes new objects, so `rcade check` can find a reference that is kept outside the RAM. */
  restoresInPlace = true;
  /** Silences what `draw` logs, for a machine whose pictures nobody sees. */
  drawsOffScreen = false;

  readonly #rom: AnyROM;
  /** The RAM that the cartridge's functions get. */
  readonly #game: Game;
  readonly #saveAccess: SaveAccess;
  readonly #globals: GameGlobals | undefined;
  readonly #copier: Copier;
  /** Each save uses this object again, because a save is quicker if it meets no new object. */
  #lastRoots: Roots = { objects: undefined, saveData: undefined };
  /** Whether code outside the game may be holding its objects. The next restore then leaves them as they are. */
  #isExposed = true;

  /** `predecessor` is another world of the same run. The ticks that it has run do not log again. */
  constructor(rom: AnyROM, initial: InitialState, game: Game, saves: SaveAccess, predecessor?: World) {
    this.#rom = rom;
    this.initial = initial;
    this.#game = game;
    this.#saveAccess = saves;
    this.#logged = predecessor ? predecessor.#logged : { before: FIRST_STARTUP };
    this.rng = new SeededRng(initial.seed);
    this.#copier = new Copier({ name: '', engineObjects: [game, this.rng], serializers: rom.serializers });
    this.seats = Seats.initial(rom, this.reads, saves);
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

  saveDataOf(player: number): unknown {
    return this.#saves!.players[saveIndexOf(this.#saves!, player)];
  }

  setSaveData(player: number, data: unknown): void {
    this.#saves!.players[saveIndexOf(this.#saves!, player)] = data;
  }

  /** Call this on handing out a part of the state. It does nothing while the cartridge's own code is running. */
  expose(): void {
    if (!this.phase) this.#isExposed = true;
  }

  /** Call this when the ticks from here on are new ones, and not repeats as after a rollback. */
  logAgainFrom(tick: number): void {
    this.#logged.before = Math.min(this.#logged.before, tick);
  }

  /** Puts the world on tick 0, by running `startup`, which sees the `save` rows among the rows of tick 0. */
  start(rows: readonly Row[] = []): void {
    this.ticks = 0;
    this.sounds = [];
    this.ended = false;
    this.rng.reseed(this.initial.seed);
    this.#saves = initialSaves(this.initial.saveData, this.#rom.players);
    this.#blameCartridge(() => this.#applySaveRows(rows));
    this.seats = Seats.initial(this.#rom, this.reads, this.#saveAccess);
    this.#mathRandom?.reseed(`${this.initial.seed} Math.random`);
    if (this.#rom.moduleState.length > 0) {
      this.#blameCartridge(() => {
        this.#moduleState ??= new ModuleStateHolder(this.#rom.moduleState);
        this.#moduleState.load(this.#moduleState.initial);
      });
    }
    this.#startup(0);
    this.#logged.before = Math.max(this.#logged.before, 0);
  }

  step(rows: readonly Row[]): void {
    if (this.ticks > 0 && this.sounds.length > 0) this.sounds = [];
    for (const row of rows) if (row.event === 'reseed') this.rng.reseed(row.value);
    if (this.ticks > 0 && rows.length > 0) this.#blameCartridge(() => this.#applySaveRows(rows));
    this.seats = this.seats.after(rows);
    this.run('custom', this.#custom);
    this.ticks++;
    if (this.restarting && !this.ended) this.#startup(this.ticks - 1);
    if (this.ticks > this.#logged.before) this.#logged.before = this.ticks;
  }

  /** Calls game code. Whatever it throws comes out as a CartridgeError that knows the tick. */
  run<T>(phase: Phase, code: () => T, tick: number = this.ticks): T {
    const outer = gameCall.current;
    gameCall.current = { phase, tick, isRepeat: this.#isRepeat(phase, tick), abort: this.#abort };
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

  save(): WorldSnapshot {
    const roots = this.#blameCartridge(() => this.#copier.save(this.#roots()));
    const { ticks: tick, seats, echo, music, volume, ended } = this;
    return {
      tick,
      bytes: roots.bytes,
      parts: roots.parts,
      roots,
      moduleState: this.#blameCartridge(() => this.#moduleState?.save()),
      rng: this.rng.state,
      mathRandom: this.#mathRandom?.state,
      seats,
      echo,
      music,
      sounds: [...this.sounds],
      volume,
      ended,
    };
  }

  load(snapshot: WorldSnapshot): void {
    const roots = this.#blameCartridge(() => this.#restore(snapshot.roots));
    this.#lastRoots = roots;
    this.#objects = roots.objects;
    this.#saves = roots.saveData;
    this.#isExposed = false;
    this.ticks = snapshot.tick;
    this.rng.state = snapshot.rng;
    if (this.#mathRandom) this.#mathRandom.state = snapshot.mathRandom!;
    if (snapshot.moduleState) this.#blameCartridge(() => this.#moduleState?.load(snapshot.moduleState!));
    this.seats = snapshot.seats;
    this.echo = snapshot.echo;
    this.music = snapshot.music;
    this.sounds = [...snapshot.sounds];
    this.volume = snapshot.volume;
    this.ended = snapshot.ended;
    this.restarting = false;
  }

  /** The engine's own part of what the hash covers, as plain data. */
  describe(): { ticks: number; ended: boolean; rng: number[]; seats: unknown[] } {
    const { s0, s1, s2, c } = this.rng.state;
    return { ticks: this.ticks, ended: this.ended, rng: [s0, s1, s2, c], seats: this.seats.describe() };
  }

  hash(): string {
    const hasher = new Hasher();
    hashGraph(this.describe(), hasher);
    this.#blameCartridge(() => hashGraph(this.#objects, hasher, { serializers: this.#rom.serializers }));
    return hasher.finish();
  }

  #applySaveRows(rows: readonly Row[]): void {
    for (const { player, event, value } of rows)
      if (event === 'save') applySaveRow(this.#saves!, player, resolveSaveData(this.#rom.saveData, JSON.parse(value)));
  }

  #roots(): Roots {
    return Object.assign(this.#lastRoots, { objects: this.#objects, saveData: this.#saves });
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
    this.#blameCartridge(() => this.#copier.discard(this.#roots()));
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
    this.#objects = this.run('startup', startup, tick);
  }

  #isRepeat(phase: Phase, tick: number): boolean {
    if (phase === 'draw') return this.drawsOffScreen;
    return (phase === 'startup' && this.ticks === 0 ? FIRST_STARTUP : tick) < this.#logged.before;
  }

  #errorIn(phase: Phase, tick: number, cause: unknown): CartridgeError {
    return new CartridgeError(`${this.#rom.name} failed in ${phase} on tick ${tick}`, cause, tick, phase);
  }

  /** Terminated code skips every `finally`, so this does what those of `run` and `runAsGame` would have done. */
  readonly #abort = (cause: unknown): CartridgeError => {
    const { phase, tick } = gameCall.current!;
    if (phase !== 'draw') this.ticks = tick;
    this.phase = gameCall.current = running.globals = undefined;
    running.inGame = false;
    return this.#errorIn(phase, tick, cause);
  };

  /** A value that cannot be restored is found between ticks, but it is still the cartridge's fault. */
  #blameCartridge<T>(work: () => T): T {
    try {
      return work();
    } catch (error) {
      throw new CartridgeError(`${this.#rom.name} cannot be saved on tick ${this.ticks}`, error, this.ticks);
    }
  }
}
