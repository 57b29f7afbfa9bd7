import { UserError } from '../../common/errors.js';
import { isObject } from '../../common/objects.js';
import { type Binding, bindingsOf, DEFAULT_KEYBINDS, type Keybinds } from '../../inputs/keys.js';
import type { Sounds } from '../audio/sounds.js';
import type { Size } from '../helpers/size.js';
import type { GameOptions } from '../render/options.js';
import { DEFAULT_PALETTE } from '../render/palette/palette.js';
import type { Bitmap } from '../render/raster/bitmap.js';
import type { Scene } from '../render/scene.js';
import type { Sprites } from '../render/sprites/sprite.js';
import { type ModuleState, noteCartridge, type Serializer } from '../state/index.js';
import { makeConstant, share } from '../state/marks.js';
import { checkFields, checkRom } from './rom-checks.js';
import type { CheckedKeybinds, DefaultKeybinds, Game, NewGame, NoSaveData, NoSettings, Settings } from './types.js';

/** What an author writes. Only `name`, `screen` and `custom` are required. */
export interface Cartridge<
  State = unknown,
  K extends Keybinds = DefaultKeybinds,
  T extends Settings = NoSettings,
  D = NoSaveData,
  O = GameOptions,
> {
  readonly name: string;
  /** What progress, savestates and options are kept under. Any text that no other game uses. Never change it. */
  readonly id?: string;
  /** The name that players see. Default: `name`. */
  readonly title?: string;
  /** The picture for its window and its app. Default: the first frame. */
  readonly icon?: Bitmap;
  /** With `'daily'`, a new game's seed is the date in UTC, such as `2027-03-01`. Default: a random seed. */
  readonly seed?: 'daily';
  readonly screen: Size;
  /** Ticks a second. Default: 60. */
  readonly framerate?: number;
  /** How many seconds the rolling backup is behind the present. Default: 2. */
  readonly backupDuration?: number;
  /** Seconds added to a timestamped or online input. Default: 1/60. */
  readonly inputDelay?: number;
  /** Key to action. Default: WASD and the arrows give `up`, `left`, `down` and `right`. */
  readonly keybinds?: K & NoInfer<CheckedKeybinds<K>>;
  /** Seats, up to 8. Default: one for each key map. */
  readonly players?: number;
  /** Raise it when the rules change. Replays store it. Default: 1. */
  readonly version?: number;
  /** The oldest version whose rules the cartridge can still play, by looking at `ram.version`. Default: `version`. */
  readonly oldestVersion?: number;
  /** Defaults for `ram.saveData`, which lasts between runs. They are JSON values, such as `{ best: 0 }`. */
  readonly saveData?: D;
  /** Choices for the engine's menu, such as `{ shake: true, language: ['English', 'Français'] }`. See `scene.options`. */
  readonly options?: O;
  /** Says that the cartridge's replays of formats 1 and 2 were recorded with the deterministic globals. Default: false. */
  readonly deterministicGlobals?: boolean;
  /** For instances whose state the engine cannot see, such as a WebAssembly physics world. */
  readonly serializers?: readonly Serializer[];
  /** For state outside JavaScript that no instance holds. Each RAM has its own, and rolls it back. */
  readonly moduleState?: readonly ModuleState[];
  /** Named defaults, read as `ram.settings` and changed with `--set name=value`. */
  readonly settings?: T;
  /** Constants that the RAM may point to. They are frozen and never copied. */
  readonly data?: unknown;
  readonly sprites?: Sprites;
  /** `#rrggbb` for each palette index: transparent, ink, paper, then colours. */
  readonly palette?: readonly string[];
  /** Sounds and music for `ram.play` and `ram.music`: notation, imported files or `{ samples, rate }`. */
  readonly sounds?: Sounds;
  /** Returns the first `ram.objects`, or nothing for `{}`. Write it above `custom`, so that their type is inferred. */
  startup?(ram: NewGame<K, T, D>): State;
  /** Runs once a tick, and changes `ram.objects` in place. */
  custom(ram: Game<State, K, T, D>): void;
  /** Runs once, when a checkpoint of a lower `version` is opened. `lost` has what was in variables that are gone. */
  migrate?(ram: Game<State, K, T, D>, fromVersion: number, lost: ReadonlyMap<string, unknown>): void;
  /** Draws a frame, and may not change the RAM. Default: `scene.objects(ram.objects)`. */
  draw?(scene: Scene<O>, ram: Game<State, K, T, D>): void;
}

/** The fields that have no default value. */
type Optional = 'id' | 'icon' | 'seed';

/** A checked cartridge with its defaults filled in. It never changes. */
export interface ROM<State = unknown, K extends Keybinds = Keybinds, T extends Settings = Settings, D = NoSaveData>
  extends Required<Omit<Cartridge<State, K, T, D>, 'keybinds' | 'migrate' | Optional>>,
    Pick<Cartridge, Optional>,
    Pick<Cartridge<State, K, T, D>, 'migrate'> {
  readonly keybinds: K;
  /** Every action that a key is bound to. */
  readonly actions: readonly string[];
  /** @internal */
  readonly bindings: readonly Binding[];
}

/** A ROM whose own types do not matter to the code that holds it. */
// biome-ignore lint/suspicious/noExplicitAny: a ROM both takes and gives these types, so only `any` fits them all
export type AnyROM = ROM<any, any, any, any>;

type UncheckedCartridge = Cartridge<unknown, DefaultKeybinds, Settings>;

const checkedRoms = new WeakSet<object>();

export const ROM = Object.freeze({
  init<
    State,
    const K extends Keybinds = DefaultKeybinds,
    T extends Settings = NoSettings,
    D extends object = NoSaveData,
    const O extends GameOptions = Record<never, never>,
  >(cartridge: Cartridge<State, K, T, D, O>): ROM<State, K, T, D> {
    if (!isObject(cartridge)) throw new UserError('ROM.init takes an object with name, screen and custom.');
    const rom: AnyROM = withDefaults(cartridge as unknown as UncheckedCartridge);
    checkRom(rom);
    checkedRoms.add(rom);
    noteCartridge(rom);
    return makeConstant(rom);
  },
});

export function isRom(value: unknown): value is AnyROM {
  return isObject(value) && checkedRoms.has(value);
}

/** Whether a cartridge can play a run under this version of its rules. */
export function playsVersion({ oldestVersion, version }: AnyROM, wanted: number): boolean {
  return Number.isInteger(wanted) && wanted >= oldestVersion && wanted <= version;
}

export function describeVersions({ oldestVersion, version }: AnyROM): string {
  return oldestVersion === version ? `is version ${version}` : `plays versions ${oldestVersion} to ${version}`;
}

const noStartup = share((): void => {});

function withDefaults(cartridge: UncheckedCartridge): AnyROM {
  checkFields(cartridge);
  const keybinds = cartridge.keybinds ?? DEFAULT_KEYBINDS;
  const bindings = bindingsOf(keybinds);
  const rom = {
    ...cartridge,
    framerate: cartridge.framerate ?? 60,
    backupDuration: cartridge.backupDuration ?? 2,
    inputDelay: cartridge.inputDelay ?? 1 / 60,
    keybinds,
    bindings,
    actions: [...new Set(bindings.map(({ action }) => action))],
    players: cartridge.players ?? Math.max(1, [keybinds].flat().length),
    version: cartridge.version ?? 1,
    settings: cartridge.settings ?? {},
    data: cartridge.data ?? {},
    sprites: cartridge.sprites ?? {},
    palette: cartridge.palette ?? DEFAULT_PALETTE,
    sounds: cartridge.sounds ?? {},
    startup: cartridge.startup ?? noStartup,
    draw: cartridge.draw ?? ((scene, ram) => scene.objects(ram.objects)),
  } satisfies Partial<AnyROM>;
  // These defaults are not enumerable, so they change no hash of a game that keeps its ROM in its state.
  const hidden = {
    title: rom.name,
    oldestVersion: rom.version,
    saveData: {},
    options: {},
    deterministicGlobals: false,
    moduleState: [],
    serializers: [],
  };
  for (const [field, value] of Object.entries(hidden)) {
    if (Reflect.get(rom, field) === undefined) Object.defineProperty(rom, field, { value, enumerable: false });
  }
  return rom as AnyROM;
}
