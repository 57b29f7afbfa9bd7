import { messageOf, UserError } from '../../common/errors.js';
import { eachStep, finish, type Steps } from '../../common/steps.js';
import type { Row } from '../../inputs/row.js';
import { resolveSaveData } from '../../inputs/save-data.js';
import { checkVolume, DEFAULT_VOLUME, type SoundRequest, type Volume } from '../audio/options.js';
import type { StoredSnapshot } from '../history/store.js';
import {
  type GameGlobals,
  type OpenedState,
  pack,
  type RunObjects,
  RunState,
  reading,
  runAsGame,
  type StateSnapshot,
  unpack,
} from '../state/index.js';
import { CartridgeError, type Phase } from './cartridge-error.js';
import {
  type CheckpointBody,
  type CheckpointFacts,
  checkBody,
  factsOfCheckpoint,
  startOfCheckpoint,
} from './checkpoint.js';
import type { Effect } from './effects.js';
import { errorIn, gameCall, isGameCodeRunning } from './game-call.js';
import { LiveInput } from './live-input.js';
import { LoggedTicks } from './logging.js';
import { type RngState, SeededRng } from './rng.js';
import type { AnyROM } from './rom.js';
import { applySaveRow, initialSaves, openSaves, type SeatSaves, saveIndexOf } from './seat-saves.js';
import { type Reads, type SaveAccess, Seats } from './seats.js';
import { openTimers, type TimerState, Timers } from './timers.js';
import type { Game } from './types.js';

export interface Music {
  readonly sound: string;
  /** The tick on which it began. */
  readonly since: number;
}

export interface WorldSnapshot extends StoredSnapshot {
  /** The roots and the modules, as one graph. */
  readonly state: StateSnapshot;
  readonly rng: RngState;
  readonly mathRandom: RngState;
  readonly seats: Seats;
  readonly echo: Game['echo'];
  readonly music: Music | null;
  readonly sounds: readonly SoundRequest[];
  readonly effects: readonly Effect[];
  readonly volume: Volume;
  readonly ended: boolean;
}

interface Roots {
  objects: unknown;
  saveData: SeatSaves | undefined;
  timers: TimerState | undefined;
}

/** What the run's first tick is made from. */
interface InitialState {
  readonly format: number;
  readonly seed: string;
  /** As JSON. */
  readonly saveData: string;
  /** The run starts from this, and not from `startup`. */
  readonly checkpoint?: Uint8Array;
}

/** Before this replay format, ticks had the host's own globals, and each tick's input was a new object. */
export const FIRST_WHOLE_PROGRAM_FORMAT = 3;

/** Everything that is rolled back, and how one tick changes it. It holds only the present tick. */
export class World {
  // The state that is rolled back.
  ticks = 0;
  readonly #state: RunState<Roots>;
  seats: Seats;
  readonly rng: SeededRng;
  echo: Game['echo'] = '';
  music: Music | null = null;
  /** What the last tick asked to play. Tick 0 has those of `startup` too. */
  sounds: SoundRequest[] = [];
  /** Likewise, what it asked of the world outside. */
  effects: Effect[] = [];
  volume = DEFAULT_VOLUME;
  ended = false;
  /** The stream behind `Math.random`. */
  readonly #mathRandom = new SeededRng('');

  // The call of game code that is running.
  phase: Phase | undefined;
  /** The game has called `ram.restart`, so `startup` runs again at the end of this tick. */
  restarting = false;

  // What is known about the whole run. It is not rolled back.
  readonly initial: InitialState;
  readonly reads: Reads = { typed: false, pointer: false, leftStick: false, rightStick: false };
  readonly logged: LoggedTicks;

  // Options for tools.
  /** With false, each restore makes new objects, so `rcade check` can find a reference that is kept outside the state. */
  restoresInPlace = true;
  /** Silences what `draw` logs, for a machine whose pictures nobody sees. */
  drawsOffScreen = false;

  readonly #rom: AnyROM;
  /** The RAM that the cartridge's functions get. */
  readonly #game: Game;
  readonly #saveAccess: SaveAccess;
  readonly #globals: GameGlobals | undefined;
  readonly #timers: Timers;
  readonly #liveInput: LiveInput | undefined;
  /** Whether code outside the game may be holding its objects. The next restore then leaves them as they are. */
  #isExposed = true;
  /** The world that `#onCopyOf` used last. Restoring over it is quicker than making all of its objects anew. */
  #spareCopy: World | undefined;

  /** `predecessor` is another world of the same run. The ticks that it has run do not log again. */
  constructor(rom: AnyROM, initial: InitialState, game: Game, saves: SaveAccess, predecessor?: World) {
    this.#rom = rom;
    this.initial = initial;
    this.#game = game;
    this.#saveAccess = saves;
    this.logged = predecessor ? predecessor.logged : new LoggedTicks();
    this.rng = new SeededRng(initial.seed);
    this.seats = Seats.initial(rom, this.reads, saves);
    const [random, now] = [() => this.#mathRandom.next(), this.#now];
    this.#timers = new Timers(() => this.#state.roots, now);
    if (initial.format >= FIRST_WHOLE_PROGRAM_FORMAT) {
      this.#globals = { random, now, timers: this.#timers };
      this.#liveInput = new LiveInput(() => this.seats);
    } else if (rom.deterministicGlobals) this.#globals = { random, now };
    const roots = { objects: undefined, saveData: undefined, timers: undefined };
    const engineObjects = [game, this.rng, ...(this.#liveInput?.objects ?? [])];
    this.#state = this.#blameCartridge(() => new RunState<Roots>(rom, roots, engineObjects, isGameCodeRunning));
    if (initial.format >= FIRST_WHOLE_PROGRAM_FORMAT) this.#blameCartridge(() => this.#state.checkModules());
  }

  get objects(): unknown {
    this.expose();
    return this.#state.roots.objects;
  }

  set objects(objects: unknown) {
    this.#state.roots.objects = objects;
  }

  /** Game code gets objects that follow the input. Other code gets those of this tick, which never change. */
  get input(): Pick<Seats, 'players' | 'any'> {
    return (this.phase && this.#liveInput) || this.seats;
  }

  get #saves(): SeatSaves {
    return this.#state.roots.saveData!;
  }

  get slots(): readonly string[] {
    return this.#saves.slots;
  }

  set slots(slots: readonly string[]) {
    this.#saves.slots = slots;
  }

  saveDataOf(player: number): unknown {
    return this.#saves.players[saveIndexOf(this.#saves, player)];
  }

  setSaveData(player: number, data: unknown): void {
    this.#saves.players[saveIndexOf(this.#saves, player)] = data;
  }

  /** Call this on handing out a part of the state. It does nothing while the cartridge's own code is running. */
  expose(): void {
    if (this.phase) return;
    this.#isExposed = true;
    this.#blameCartridge(() => this.#state.enter());
  }

  /** Puts the world on its first tick: its checkpoint's, or tick 0, where `startup` sees the `save` rows of that tick. */
  start(rows: readonly Row[] = []): void {
    if (this.initial.checkpoint) {
      this.open(this.initial.checkpoint);
      if (this.ticks === 0) this.#blameCartridge(() => this.#applySaveRows(rows));
      return;
    }
    this.ticks = 0;
    this.sounds = [];
    this.effects = [];
    this.ended = false;
    this.rng.reseed(this.initial.seed);
    this.#blameCartridge(() => this.#state.reset());
    const saveData = initialSaves(this.initial.saveData, this.#rom.players);
    Object.assign(this.#state.roots, { objects: undefined, saveData, timers: undefined });
    this.#blameCartridge(() => this.#applySaveRows(rows));
    this.seats = Seats.initial(this.#rom, this.reads, this.#saveAccess);
    this.#mathRandom.reseed(`${this.initial.seed} Math.random`);
    this.#startup(0);
    this.logged.reach(0);
  }

  step(rows: readonly Row[]): void {
    if (this.ticks > 0 && this.sounds.length > 0) this.sounds = [];
    if (this.ticks > 0 && this.effects.length > 0) this.effects = [];
    for (const row of rows) if (row.event === 'reseed') this.rng.reseed(row.value);
    if (this.ticks > 0 && rows.length > 0) this.#blameCartridge(() => this.#applySaveRows(rows));
    this.seats = this.seats.after(rows);
    this.run('custom', this.#custom);
    this.ticks++;
    if (this.restarting && !this.ended) this.#startup(this.ticks - 1);
    this.logged.reach(this.ticks);
  }

  /** Calls game code. Whatever it throws comes out as a CartridgeError that knows the tick. */
  run<T>(phase: Phase, code: () => T, tick: number = this.ticks): T {
    const outer = gameCall.current;
    const isRepeat = phase === 'draw' ? this.drawsOffScreen : this.logged.has(phase, tick, this.ticks);
    const call = { game: this.#rom.name, phase, tick, isRepeat, world: this };
    try {
      this.#state.enter();
      gameCall.current = call;
      this.phase = phase;
      return phase === 'draw' ? code() : runAsGame(this.#globals, code);
    } catch (error) {
      throw errorIn(call, error);
    } finally {
      this.phase = undefined;
      gameCall.current = outer;
    }
  }

  save(): WorldSnapshot {
    const state = this.#blameCartridge(() => this.#state.save());
    const { ticks: tick, seats, echo, music, volume, ended } = this;
    return {
      tick,
      bytes: state.bytes,
      parts: state.parts,
      state,
      rng: this.rng.state,
      mathRandom: this.#mathRandom.state,
      seats,
      echo,
      music,
      sounds: [...this.sounds],
      effects: [...this.effects],
      volume,
      ended,
    };
  }

  load(snapshot: WorldSnapshot): void {
    this.#blameCartridge(() => this.#state.restore(snapshot.state, this.restoresInPlace && !this.#isExposed));
    this.#isExposed = false;
    this.ticks = snapshot.tick;
    this.rng.state = snapshot.rng;
    this.#mathRandom.state = snapshot.mathRandom;
    this.seats = snapshot.seats;
    this.echo = snapshot.echo;
    this.music = snapshot.music;
    this.sounds = [...snapshot.sounds];
    this.effects = [...snapshot.effects];
    this.volume = snapshot.volume;
    this.ended = snapshot.ended;
    this.restarting = false;
  }

  /** The whole state of this tick, as bytes that any host can open. */
  checkpoint(): Uint8Array {
    return this.#blameCartridge(() => finish(this.#write()));
  }

  /** The checkpoint of a snapshot. This world may play on between the steps. */
  checkpointOf(snapshot: WorldSnapshot): Steps<Uint8Array> {
    return this.#onCopyOf(snapshot, (copy) => copy.#write());
  }

  /** The hash of a snapshot. This world may play on between the steps. */
  hashOf(snapshot: WorldSnapshot): Steps<string> {
    return this.#onCopyOf(snapshot, (copy) => copy.hashInSteps());
  }

  /** Opens a checkpoint in a temporary world, and runs `work` on it. This world may play on between the steps. */
  *onOpened<T>(checkpoint: Uint8Array, work: (opened: World) => Steps<T>): Steps<T> {
    // The temporary world shares this one's RAM, so `migrate` would change the wrong state.
    if (factsOfCheckpoint(checkpoint).version !== this.#game.version)
      throw new UserError('the checkpoint is from another version.');
    const opened = new World(this.#rom, this.initial, this.#game, this.#saveAccess);
    try {
      yield* opened.#open(checkpoint);
      return yield* work(opened);
    } finally {
      opened.#close();
    }
  }

  /** Puts the world on a checkpoint of this run. If that throws, the world is on no tick until it is loaded or started. */
  open(checkpoint: Uint8Array): void {
    finish(this.#open(checkpoint));
  }

  /** The engine's own part of what the hash covers, as plain data. */
  describe(): { ticks: number; ended: boolean; rng: number[]; seats: unknown[] } {
    const { s0, s1, s2, c } = this.rng.state;
    return { ticks: this.ticks, ended: this.ended, rng: [s0, s1, s2, c], seats: this.seats.describe() };
  }

  hash(): string {
    return this.#blameCartridge(() => finish(this.hashInSteps()));
  }

  /** This world may not play between the steps. */
  hashInSteps(): Steps<string> {
    return this.#state.hash(this.describe(), this.#state.roots.objects);
  }

  get isSlowToHash(): boolean {
    return this.#state.isSlowToHash;
  }

  /** A stricter checksum than the hash, for comparing runs of the same code. It may change in any release. */
  fingerprint(withModules = true): string {
    return finish(this.fingerprintInSteps(withModules));
  }

  /** This world may not play between the steps. */
  fingerprintInSteps(withModules = true): Steps<string> {
    const { objects, saveData, timers } = this.#state.roots;
    const value = [objects, saveData!.players, timers, this.describe(), this.#mathRandom.state];
    return this.#blameSteps(this.#blameCartridge(() => this.#state.fingerprint(value, withModules)));
  }

  /** The state as tools show it. Read it before another RAM of this cartridge is used, since they share the modules. */
  inspect(): { objects: unknown; modules: object; saveData: unknown; timers: unknown; ram: object } {
    const { objects } = this;
    const timers = this.#state.roots.timers?.pending;
    return { objects, modules: this.#state.variables(), saveData: this.saveDataOf(1), timers, ram: this.describe() };
  }

  readonly #now = (): number => (1000 * this.ticks) / this.#rom.framerate;

  *#onCopyOf<T>(snapshot: WorldSnapshot, work: (copy: World) => Steps<T>): Steps<T> {
    const copy = this.#spareCopy ?? new World(this.#rom, this.initial, this.#game, this.#saveAccess, this);
    this.#spareCopy = undefined;
    copy.load(snapshot);
    try {
      yield;
      return yield* copy.#blameSteps(work(copy));
    } finally {
      // Nothing would free the serializers' instances in a copy that is kept.
      if (this.#rom.serializers.length > 0) copy.#close();
      else this.#spareCopy = copy;
    }
  }

  /** Frees the serializers' instances of a temporary world. */
  #close(): void {
    this.#blameCartridge(() => this.#state.close());
  }

  #namedObjects(): RunObjects {
    const { rng, volume, echo, seats } = this;
    return [
      ...Object.entries({ ram: this.#game, 'ram.rng': rng, 'ram.settings': this.#game.settings }),
      ...Object.entries({ 'default volume': DEFAULT_VOLUME, 'ram.volume': volume }),
      ...(typeof echo === 'string' ? [] : [['ram.echo', echo] as const]),
      ...(this.#liveInput?.named ?? []),
      ...seats.named,
    ];
  }

  *#write(): Steps<Uint8Array> {
    const { name: game, id, saveData } = this.#rom;
    const { ticks, echo, music, volume, ended } = this;
    const { version, settings } = this.#game;
    const { format, seed } = this.initial;
    const facts: CheckpointFacts = { game, id, version, format, seed, settings, ticks };
    const { state, bytes } = yield* this.#state.write(this.#namedObjects());
    const body: CheckpointBody = {
      rng: this.rng.state,
      mathRandom: this.#mathRandom.state,
      seats: this.seats.store(!this.#liveInput),
      echo,
      music,
      volume: volume === DEFAULT_VOLUME ? null : volume,
      ended,
      now: this.#now(),
      saveFields: Object.keys(saveData),
      state,
    };
    return yield* pack({ facts, body, bytes });
  }

  *#open(checkpoint: Uint8Array): Steps<void> {
    const { version, settings } = this.#game;
    startOfCheckpoint(checkpoint, this.#rom, { ...this.initial, version, settings });
    const { ticks, version: fromVersion } = factsOfCheckpoint(checkpoint);
    const steps = eachStep(this.#read(checkpoint, ticks), (step) => reading('state', step));
    const { hasStandIns, lost, missed } = yield* steps;
    if (fromVersion < version) this.#migrate(fromVersion, lost);
    else if (missed) throw this.#refusal(`it holds a value of ${missed}, which the game no longer has a place for.`);
    try {
      // No snapshot accepts a stand-in.
      if (hasStandIns) this.#state.save();
    } catch (error) {
      throw this.#refusal(messageOf(error));
    }
    this.sounds = [];
    this.effects = [];
    this.logged.reach(ticks);
  }

  *#read(checkpoint: Uint8Array, ticks: number): Steps<OpenedState> {
    const { body, bytes } = yield* unpack(checkpoint);
    const { rng, mathRandom, seats, echo, music, volume, ended, now, saveFields, state } = checkBody(body);
    const rom = this.#rom;
    this.ticks = ticks;
    this.rng.state = rng;
    this.#mathRandom.state = mathRandom;
    this.seats = Seats.initial(rom, this.reads, this.#saveAccess).opened(seats);
    this.echo = Object.freeze(echo);
    this.music = music && Object.hasOwn(rom.sounds, music.sound) ? { sound: music.sound, since: music.since } : null;
    this.volume = volume ? checkVolume(volume) : DEFAULT_VOLUME;
    this.ended = ended;
    this.restarting = false;
    this.#isExposed = true;
    // Setters and serializers may run, and they get no more of the RAM than `draw` does.
    this.phase = 'draw';
    try {
      const opened = yield* this.#state.read(state, bytes, this.#namedObjects());
      const { objects, saveData, timers } = opened.roots;
      Object.assign(this.#state.roots, {
        objects,
        saveData: openSaves(saveData, saveFields, rom.saveData, rom.players),
        timers: openTimers(timers, now, this.#now()),
      });
      return opened;
    } finally {
      this.phase = undefined;
    }
  }

  #migrate(fromVersion: number, lost: OpenedState['lost']): void {
    this.run('migrate', () => this.#rom.migrate!(this.#game, fromVersion, lost));
    if (this.restarting) this.#startup(this.ticks);
  }

  #refusal(problem: string): UserError {
    const { name } = this.#rom;
    const advice = 'Its author can raise its version, and replace that in migrate.';
    return new UserError(`${name} has changed since this game was saved, and cannot open it: ${problem} ${advice}`);
  }

  #applySaveRows(rows: readonly Row[]): void {
    for (const { player, event, value } of rows) {
      if (event === 'save') applySaveRow(this.#saves, player, resolveSaveData(this.#rom.saveData, JSON.parse(value)));
      if (event === 'slots') this.slots = JSON.parse(value);
    }
  }

  readonly #custom = (): void => {
    this.#timers.fire();
    const result: unknown = this.#rom.custom(this.#game);
    if (result instanceof Promise) {
      throw new UserError('custom cannot be async, since a tick cannot wait. Count ticks in ram.objects instead.');
    }
    if (this.initial.format >= FIRST_WHOLE_PROGRAM_FORMAT) this.#state.checkConstants(this.ticks);
  };

  #startup(tick: number): void {
    this.#blameCartridge(() => this.#state.discard(this.#state.roots.objects));
    this.objects = undefined;
    // What `startup` returns may include objects of a script that drives the RAM.
    this.#isExposed = true;
    this.echo = '';
    this.music = null;
    this.volume = DEFAULT_VOLUME;
    this.restarting = false;
    const objects: unknown = this.run('startup', () => this.#rom.startup(this.#game), tick);
    this.objects = objects === undefined ? (this.#state.roots.objects ?? {}) : objects;
  }

  #blameSteps<T>(steps: Steps<T>): Steps<T> {
    return eachStep(steps, (step) => this.#blameCartridge(step));
  }

  /** A value that cannot be restored is found between ticks, but it is still the cartridge's fault. */
  #blameCartridge<T>(work: () => T): T {
    try {
      return work();
    } catch (error) {
      throw new CartridgeError(`${this.#rom.name} cannot be saved on tick ${this.ticks}`, error, this.ticks);
    }
  }
}
