import type { DEFAULT_KEYBINDS, Key, Keybinds } from '../../inputs/keys.js';
import type { SettingValue } from '../../inputs/replay.js';
import type { JsonValue } from '../../inputs/save-data.js';
import type { PlayOptions, Volume } from '../audio/options.js';
import type { Rng } from './rng.js';

export type Settings = Readonly<Record<string, SettingValue>>;
export type NoSettings = Record<never, never>;
export type DefaultKeybinds = typeof DEFAULT_KEYBINDS;

/** A setting's default fixes its type, not its value. */
export type SettingsOf<T> = {
  readonly [N in keyof T]: T[N] extends infer V
    ? V extends number
      ? number
      : V extends boolean
        ? boolean
        : string
    : never;
};

export type NoSaveData = Record<never, never>;

/** A default of `[]` says nothing about the items, so they may be any JSON values. */
export type SaveDataOf<D> = { -readonly [N in keyof D]: [D[N]] extends [never[]] ? JsonValue[] : D[N] };

type MapsOf<K> = K extends readonly (infer Map)[] ? Map : K;
type ValuesOf<Map> = Map extends unknown ? Map[keyof Map] : never;
type UnknownKeys<Map> = Map extends unknown ? Exclude<`${keyof Map & (string | number)}`, Key> : never;

/** The action names that these keybinds give. */
export type ActionOf<K> = Extract<ValuesOf<MapsOf<K>>, string>;

/** If the keybinds' type would let a typo through, this becomes a string type that says what to change. */
export type CheckedKeybinds<K> =
  string extends ActionOf<K>
    ? 'The action names have widened to string. Add `as const` after the keybinds.'
    : [UnknownKeys<MapsOf<K>>] extends [never]
      ? unknown
      : `There is no key named "${UnknownKeys<MapsOf<K>>}".`;

export type Flags<Action extends string = string> = { readonly [A in Action]: boolean };

/** An analog stick's position, from -1 to 1 in steps of 1/32. Right and down are positive. */
export interface Stick {
  readonly x: number;
  readonly y: number;
}

export interface Sticks {
  readonly left: Stick;
  readonly right: Stick;
}

/** One seat's input on this tick. */
export interface Input<Action extends string = string> {
  /** Went down on this tick. */
  readonly actions: Flags<Action>;
  /** Went down on this tick, or is still down. */
  readonly held: Flags<Action>;
  /** Was held on the tick before, and is not now. */
  readonly released: Flags<Action>;
  /** Text entered on this tick, else `''`. */
  readonly typed: string;
  /** In whole screen pixels. It stays where it was last put. */
  readonly pointer: { readonly x: number; readonly y: number; readonly inside: boolean };
  readonly sticks: Sticks;
}

export interface Player<Action extends string = string, D = NoSaveData> extends Input<Action> {
  /** From 1. */
  readonly number: number;
  readonly present: boolean;
  /** This player's progress. Seats at one machine share one object, and online each has its own. */
  saveData: SaveDataOf<D>;
}

/** The RAM as `startup` sees it, before there are objects. Its own input fields are player 1's. */
export interface NewGame<K extends Keybinds = DefaultKeybinds, T extends Settings = NoSettings, D = NoSaveData>
  extends Input<ActionOf<K>> {
  /** Ticks run so far: 0 in the first `custom` call. */
  readonly ticks: number;
  readonly settings: SettingsOf<T>;
  /** The version of the rules that this run plays: the ROM's, or that of an older replay. */
  readonly version: number;
  /** Player 1's progress, which is remembered between runs. It outlives `restart`, and is not hashed. */
  saveData: SaveDataOf<D>;
  /** The names of the slots that hold a saved game. */
  readonly savedGames: readonly string[];
  /** Stores the whole state at the end of this tick in a slot, once the tick is final. */
  saveGame(slot: string | number): void;
  /** After this tick, a new run starts from that slot, with the player's present save data. It does nothing online. */
  loadGame(slot: string | number): void;
  readonly rng: Rng;
  readonly players: readonly Player<ActionOf<K>, D>[];
  /** The actions of all seats together. */
  readonly any: Flags<ActionOf<K>>;
  /** Text shown under the screen until it is changed: a string, or a list of lines. */
  echo: string | readonly string[];
  /** The name of one of the ROM's sounds to loop, or null. Setting the one that is playing does not restart it. */
  music: string | null;
  /** Plays one of the ROM's sounds, once, however often this tick is run. It fades out if a rollback removes it. */
  play(sound: string, options?: PlayOptions): void;
  /** Fades out every sound of this name that `play` has started. */
  stop(sound: string): void;
  /** Factors for all sounds and for the music. Assign a new object to change them. One that is left out becomes 1. */
  get volume(): Volume;
  set volume(volume: Partial<Volume>);
  /** Tells the page around the game of an event, once, when this tick is final. The value is anything that JSON can hold. */
  emit(name: string, value?: unknown): void;
  player(number: number): Player<ActionOf<K>, D>;
  setRng(seed: string | number): void;
  /** Stops the run after this tick. */
  end(): void;
}

/** The RAM as game code sees it. Give helpers a `Game<State, typeof keybinds, typeof settings, typeof saveData>`. */
export interface Game<
  State = unknown,
  K extends Keybinds = DefaultKeybinds,
  T extends Settings = NoSettings,
  D = NoSaveData,
> extends NewGame<K, T, D> {
  objects: State;
  /** Runs `startup` again after this tick. Ticks, the RNG and the seats go on. */
  restart(): void;
}
