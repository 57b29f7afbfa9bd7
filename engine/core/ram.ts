import { quote, UserError } from '../../common/errors.js';
import type { Keybinds } from '../../inputs/keys.js';
import { NEWEST_FORMAT } from '../../inputs/replay.js';
import { checkPlayer, checkTick, type RowDraft } from '../../inputs/row.js';
import { resolveSaveData, type SaveData } from '../../inputs/save-data.js';
import { checkSlot, MAX_SLOTS } from '../../inputs/slots.js';
import type { InputTable } from '../../inputs/table.js';
import { checkVolume, type PlayOptions, soundRequest, type Volume } from '../audio/options.js';
import { findSound } from '../audio/sounds.js';
import type { HistoryOptions } from '../history/history.js';
import { markEngineClass, nameClasses, shareMembers } from '../state/marks.js';
import { startOfCheckpoint } from './checkpoint.js';
import type { Debug } from './debug.js';
import { gameEvent } from './effects.js';
import type { Rng } from './rng.js';
import { type AnyROM, describeVersions, isRom, playsVersion, type ROM } from './rom.js';
import type { SaveAccess } from './seats.js';
import { resolveSettings } from './settings.js';
import { Timeline } from './timeline.js';
import type { ActionOf, Flags, Game, NoSaveData, Player, SaveDataOf, Settings, SettingsOf } from './types.js';
import { World } from './world.js';

export interface RamOptions<T extends Settings = Settings, D = SaveData> {
  /** Default: `'0'`. */
  readonly seed?: string | number;
  readonly settings?: Partial<SettingsOf<T>>;
  /** The save data to start with. A field that it lacks takes the ROM's default. */
  readonly saveData?: Partial<SaveDataOf<D>>;
  /** The version of the rules to play, from the ROM's `oldestVersion` up. Default: the ROM's `version`. */
  readonly version?: number;
  /** What `ram.checkpoint()` gave. The RAM starts on that tick, with that run's seed, settings and save data. */
  readonly checkpoint?: Uint8Array;
  /** With `false` no snapshots are kept, so going back in time starts again from the first tick. */
  readonly history?: HistoryOptions | false;
  /** @internal The replay format whose rules the run follows. Default: the newest. */
  readonly format?: number;
}

/** A RAM whose own types do not matter to the code that holds it. */
// biome-ignore lint/suspicious/noExplicitAny: a RAM both takes and gives these types, so only `any` fits them all
export type AnyRAM = RAM<any, any, any, any>;

/** Other RAMs of the same run. */
interface Relatives {
  /** It runs the same code, and shares its input table and its keyframes with the new RAM. */
  readonly twin?: AnyRAM;
  /** It ran the code from before a reload. */
  readonly predecessor?: AnyRAM;
}

/** A running game. Game code uses the members that `Game` describes. The others are for the code that runs the game. */
export class RAM<State = unknown, K extends Keybinds = Keybinds, T extends Settings = Settings, D = NoSaveData>
  implements Game<State, K, T, D>
{
  readonly rom: ROM<State, K, T, D>;
  readonly seed: string;
  readonly settings: SettingsOf<T>;
  readonly version: number;
  readonly #world: World;
  readonly #timeline: Timeline;
  readonly #saves: SaveAccess = {
    get: (player) => {
      this.#world.expose();
      return this.#world.saveDataOf(player);
    },
    set: (player, data) => this.#worldFor('ram.saveData = ...').setSaveData(player, data),
  };
  #rngPreview: { readonly revision: number; readonly rng: Rng } | undefined;

  private constructor(
    rom: ROM<State, K, T, D>,
    options: RamOptions<T, D>,
    { twin, predecessor = twin }: Relatives = {},
  ) {
    const { checkpoint, saveData, history = {} } = options;
    const start = checkpoint === undefined ? options : startOfCheckpoint(checkpoint, rom, options as RamOptions);
    const { seed = '0', settings = {}, version = rom.version, format = NEWEST_FORMAT } = start;
    if (!playsVersion(rom, version)) {
      throw new UserError(`${rom.name} ${describeVersions(rom)}, so it cannot play version ${quote(version)}.`);
    }
    this.rom = rom;
    this.version = version;
    this.seed = String(seed);
    // A game may keep this object in its state, and twins restore each other's snapshots, so they must share it.
    this.settings = (twin?.settings ?? resolveSettings(rom, settings)) as SettingsOf<T>;
    const initial = {
      format,
      seed: this.seed,
      saveData: resolveSaveData(rom.saveData as SaveData, saveData),
      checkpoint,
    };
    this.#world = new World(rom, initial, this as AnyRAM, this.#saves, predecessor ? predecessor.#world : undefined);
    this.#world.start();
    this.#timeline = new Timeline(rom, this.#world, history, twin ? twin.#timeline : undefined);
  }

  static init<State, K extends Keybinds, T extends Settings, D = NoSaveData>(
    rom: ROM<State, K, T, D>,
    options: RamOptions<NoInfer<T>, NoInfer<D>> = {},
  ): RAM<State, K, T, D> {
    if (!isRom(rom)) throw new UserError(`RAM.init takes what ROM.init returns, not ${quote(rom)}.`);
    if (options.checkpoint && Object.keys(options.saveData ?? {}).length > 0)
      throw new UserError('a checkpoint has its own save data. Leave saveData out, or add a save row.');
    return new RAM(rom, options);
  }

  /** @internal The parts that a `Machine` hands to the rest of the engine. */
  static partsOf(ram: AnyRAM): { readonly world: World; readonly timeline: Timeline } {
    return { world: ram.#world, timeline: ram.#timelineFor('render.ram, a Clock or a host') };
  }

  /** @internal See `Machine.twin`. */
  static twinOf(ram: AnyRAM, history: HistoryOptions | false): AnyRAM {
    const { rom, seed, version } = ram;
    const { format, saveData, checkpoint } = ram.#world.initial;
    return new RAM(rom, { format, seed, version, saveData: JSON.parse(saveData), checkpoint, history }, { twin: ram });
  }

  /** @internal See `Machine.start`. */
  static successorOf(predecessor: AnyRAM, rom: AnyROM, options: RamOptions): AnyRAM {
    return new RAM(rom, options, { predecessor });
  }

  // What game code sees.

  get objects(): State {
    return this.#world.objects as State;
  }

  set objects(objects: State) {
    this.#worldFor('ram.objects = ...').objects = objects;
  }

  get saveData(): SaveDataOf<D> {
    return this.#saves.get(1) as SaveDataOf<D>;
  }

  set saveData(saveData: SaveDataOf<D>) {
    this.#saves.set(1, saveData);
  }

  get echo(): string | readonly string[] {
    return this.#world.echo;
  }

  set echo(lines: string | readonly string[]) {
    this.#worldFor('ram.echo = ...').echo = Array.isArray(lines)
      ? Object.freeze(lines.map(String))
      : String(lines ?? '');
  }

  get music(): string | null {
    return this.#world.music?.sound ?? null;
  }

  set music(sound: string | null) {
    const world = this.#worldFor('ram.music = ...');
    if (sound) findSound(this.rom.sounds, sound);
    if (sound !== this.music) world.music = sound ? { sound, since: world.ticks } : null;
  }

  get volume(): Volume {
    return this.#world.volume;
  }

  set volume(volume: Partial<Volume>) {
    this.#worldFor('ram.volume = ...').volume = checkVolume(volume);
  }

  play(sound: string, options?: PlayOptions): void {
    findSound(this.rom.sounds, sound);
    this.#worldFor('ram.play').sounds.push(soundRequest(sound, options));
  }

  stop(sound: string): void {
    findSound(this.rom.sounds, sound);
    this.#worldFor('ram.stop').sounds.push({ stop: sound });
  }

  emit(name: string, value?: unknown): void {
    this.#worldFor('ram.emit').effects.push(gameEvent(name, value));
  }

  get savedGames(): readonly string[] {
    return [...this.#world.slots];
  }

  saveGame(slot: string | number): void {
    const [world, name] = [this.#worldFor('ram.saveGame'), checkSlot(slot)];
    if (!world.slots.includes(name)) {
      if (world.slots.length >= MAX_SLOTS) throw new UserError(`a game may have ${MAX_SLOTS} saved games at most.`);
      world.slots = [...world.slots, name].sort();
    }
    world.effects.push({ kind: 'save', slot: name });
  }

  loadGame(slot: string | number): void {
    this.#worldFor('ram.loadGame').effects.push({ kind: 'load', slot: checkSlot(slot) });
  }

  get ticks(): number {
    return this.#world.ticks;
  }

  get players(): readonly Player<ActionOf<K>, D>[] {
    return this.#world.input.players as readonly Player<ActionOf<K>, D>[];
  }

  get any(): Flags<ActionOf<K>> {
    return this.#world.input.any as Flags<ActionOf<K>>;
  }

  get actions(): Flags<ActionOf<K>> {
    return this.players[0]!.actions;
  }

  get held(): Flags<ActionOf<K>> {
    return this.players[0]!.held;
  }

  get released(): Flags<ActionOf<K>> {
    return this.players[0]!.released;
  }

  get typed(): string {
    return this.players[0]!.typed;
  }

  get pointer(): Player['pointer'] {
    return this.players[0]!.pointer;
  }

  get sticks(): Player['sticks'] {
    return this.players[0]!.sticks;
  }

  player(number: number): Player<ActionOf<K>, D> {
    checkPlayer(number, this.rom);
    return this.players[number - 1]!;
  }

  /** From outside the game this is a copy, so looking at the stream does not change the run. */
  get rng(): Rng {
    if (this.#world.phase) return this.#worldFor('ram.rng').rng;
    const { revision } = this.#timeline;
    if (this.#rngPreview?.revision !== revision) this.#rngPreview = { revision, rng: this.#world.rng.copy() };
    return this.#rngPreview.rng;
  }

  /** From outside the game this adds a `reseed` row. */
  setRng(seed: string | number): void {
    if (this.#world.phase) this.#worldFor('ram.setRng').rng.reseed(String(seed));
    else this.input({ event: 'reseed', value: String(seed) });
  }

  restart(): void {
    if (this.#world.phase === 'startup')
      throw new UserError('ram.restart in startup would never finish. Call it from custom.');
    this.#worldFor('ram.restart').restarting = true;
  }

  end(): void {
    this.#worldFor('ram.end').ended = true;
  }

  // For the code that runs the game.

  get ended(): boolean {
    return this.#world.ended;
  }

  /** The input table. It is never rolled back, and editing a tick already run rolls the RAM back to it. */
  get inputs(): InputTable {
    return this.#timelineFor('ram.inputs').inputs;
  }

  /** The tick of the rolling backup. */
  get backup(): number {
    return this.#timelineFor('ram.backup').backup;
  }

  get debug(): Debug {
    return this.#timelineFor('ram.debug').debug;
  }

  /** Adds a row. The tick defaults to `ram.ticks`, and the player to 1. */
  input(row: Omit<RowDraft, 'tick'> & { readonly tick?: number }): void {
    this.#timelineFor('ram.input').inputs.insert({ ...row, tick: this.#withinRun(row.tick ?? this.ticks) });
  }

  tick(): void {
    this.#timelineFor('ram.tick').step(this.ticks + 1);
  }

  /** Goes to exactly this tick, forwards or backwards, or to the game's end if that comes first. */
  seek(tick: number): void {
    this.#timelineFor('ram.seek').seek(this.#withinRun(checkTick(tick)));
  }

  /** Restores the rolling backup, or the newest snapshot at or before a tick. It does not run forward again. */
  rollback(tick?: number): void {
    const timeline = this.#timelineFor('ram.rollback');
    timeline.rollback(this.#withinRun(checkTick(tick ?? timeline.backup)));
  }

  /** The hash of the present state. It is the same on every JS engine. */
  hash(): string {
    this.#timelineFor('ram.hash');
    return this.#world.hash();
  }

  /** The whole state of this tick. `RAM.init(rom, { checkpoint })` opens it in any host, also after a patch. */
  checkpoint(): Uint8Array {
    this.#timelineFor('ram.checkpoint');
    return this.#world.checkpoint();
  }

  /** The ticks that have a snapshot, in ascending order. */
  savestates(): number[] {
    return this.#timelineFor('ram.savestates')
      .snapshots()
      .map(({ tick }) => tick);
  }

  #withinRun(tick: number): number {
    const { firstTick } = this.#timeline;
    if (!(firstTick > 0 && tick < firstTick)) return tick;
    throw new UserError(`this RAM began at a checkpoint of tick ${firstTick}, so it has no tick ${tick}.`);
  }

  /** Throws unless `startup` or `custom` is running. `what` names the member that was used, for the message. */
  #worldFor(what: string): World {
    const { phase } = this.#world;
    if (phase === 'draw') throw new UserError(`${what} changes the RAM, which draw may not do. Move it to custom.`);
    if (phase) return this.#world;
    throw new UserError(`${what} works only in startup and custom. From outside, change the game with ram.input.`);
  }

  /** Throws if any game code is running. */
  #timelineFor(what: string): Timeline {
    const { phase } = this.#world;
    if (!phase) return this.#timeline;
    throw new UserError(
      `${what} cannot be used from ${phase}: a game sees only its present tick. ` +
        'Keep what it must remember in ram.objects, and use ram.restart() to begin again.',
    );
  }
}

shareMembers(RAM.prototype);
nameClasses({ RAM });
markEngineClass(RAM, 'the RAM itself');
