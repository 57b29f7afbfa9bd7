import { quote, suggest, UserError } from '../../common/errors.js';
import { type Binding, bindingsOf, DEFAULT_KEYBINDS, type Keybinds } from '../../inputs/keys.js';
import { MAX_PLAYERS } from '../../inputs/row.js';
import { parseSounds, type Sounds } from '../audio/sounds.js';
import type { Size } from '../helpers/size.js';
import { MAX_SIDE } from '../render/bitmap.js';
import { checkPalette, DEFAULT_PALETTE } from '../render/palette.js';
import type { Scene } from '../render/scene.js';
import { checkSprites, type Sprites } from '../render/sprite.js';
import { isObject, makeConstant } from '../snapshot/constants.js';
import type { Serializer } from '../snapshot/serializers.js';
import type { ModuleState } from './module-state.js';
import { formatSaveData } from './save-data.js';
import { isSettingValue } from './settings.js';
import type { CheckedKeybinds, DefaultKeybinds, Game, NewGame, NoSaveData, NoSettings, Settings } from './types.js';

/** What an author writes. Only `name`, `screen`, `startup` and `custom` are required. */
export interface Cartridge<
  State = unknown,
  K extends Keybinds = DefaultKeybinds,
  T extends Settings = NoSettings,
  D = NoSaveData,
> {
  readonly name: string;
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
  /**
   * Makes `Math.sin` and its kin, `**`, `Math.random`, `Date` and `performance.now` deterministic in `startup` and
   * `custom`, in npm packages too. Default: false.
   */
  readonly deterministicGlobals?: boolean;
  /** For instances whose state the engine cannot see, such as a WebAssembly physics world. */
  readonly serializers?: readonly Serializer[];
  /** For state that a library keeps in its module, such as an id counter. Each RAM has its own, and rolls it back. */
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
  /** Returns the first `ram.objects`. Write it above `custom`, so that their type is inferred. */
  startup(ram: NewGame<K, T, D>): State;
  /** Runs once a tick, and changes `ram.objects` in place. */
  custom(ram: Game<State, K, T, D>): void;
  /** Draws a frame, and may not change the RAM. Default: `scene.objects(ram.objects)`. */
  draw?(scene: Scene, ram: Game<State, K, T, D>): void;
}

/** A checked cartridge with its defaults filled in. It never changes. */
export interface ROM<State = unknown, K extends Keybinds = Keybinds, T extends Settings = Settings, D = NoSaveData>
  extends Required<Omit<Cartridge<State, K, T, D>, 'keybinds'>> {
  readonly keybinds: K;
  /** Every action that a key is bound to. */
  readonly actions: readonly string[];
  /** @internal */
  readonly bindings: readonly Binding[];
}

/** A ROM whose own types do not matter to the code that holds it. */
// biome-ignore lint/suspicious/noExplicitAny: a ROM both takes and gives these types, so only `any` fits them all
export type AnyROM = ROM<any, any, any, any>;

type Unchecked = Cartridge<unknown, DefaultKeybinds, Settings>;

// biome-ignore format: a list of names
const FIELDS = [
  'name', 'screen', 'framerate', 'backupDuration', 'inputDelay', 'keybinds', 'players', 'version', 'settings',
  'data', 'sprites', 'palette', 'sounds', 'startup', 'custom', 'draw', 'actions', 'bindings',
  'oldestVersion', 'saveData', 'deterministicGlobals', 'moduleState', 'serializers',
];

const made = new WeakSet<object>();

export const ROM = Object.freeze({
  init<
    State,
    const K extends Keybinds = DefaultKeybinds,
    T extends Settings = NoSettings,
    D extends object = NoSaveData,
  >(cartridge: Cartridge<State, K, T, D>): ROM<State, K, T, D> {
    if (!isObject(cartridge)) throw new UserError('ROM.init takes an object with name, screen, startup and custom.');
    const rom: AnyROM = withDefaults(cartridge as unknown as Unchecked);
    check(rom);
    made.add(rom);
    return makeConstant(rom);
  },
});

export function isRom(value: unknown): value is AnyROM {
  return isObject(value) && made.has(value);
}

/** Whether a cartridge can play a run under this version of its rules. */
export function playsVersion({ oldestVersion, version }: AnyROM, wanted: number): boolean {
  return isWhole(wanted, oldestVersion, version);
}

export function describeVersions({ oldestVersion, version }: AnyROM): string {
  return oldestVersion === version ? `is version ${version}` : `plays versions ${oldestVersion} to ${version}`;
}

function withDefaults(cartridge: Unchecked): AnyROM {
  for (const field of Object.keys(cartridge)) {
    if (!FIELDS.includes(field)) throw new UserError(`a ROM has no field ${quote(field)}. ${suggest(field, FIELDS)}`);
  }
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
    draw: cartridge.draw ?? ((scene, ram) => scene.objects(ram.objects)),
  } satisfies Partial<AnyROM>;
  // These defaults are not enumerable, so they change no hash of a game that keeps its ROM in its state.
  const hidden = {
    oldestVersion: rom.version,
    saveData: {},
    deterministicGlobals: false,
    moduleState: [],
    serializers: [],
  };
  for (const [field, value] of Object.entries(hidden)) {
    if (Reflect.get(rom, field) === undefined) Object.defineProperty(rom, field, { value, enumerable: false });
  }
  return rom as AnyROM;
}

function check(rom: AnyROM): void {
  const { name, screen, framerate, players, version, settings } = rom;
  const maps = Math.max(1, [rom.keybinds].flat().length);
  demand('name', name, typeof name === 'string' && /^\S(.*\S)?$/.test(name), 'a short text, such as "drift"');
  demand('screen', screen, isObject(screen), 'a size in pixels, such as { width: 64, height: 32 }');
  for (const side of ['width', 'height'] as const) {
    demand(`screen.${side}`, screen[side], isWhole(screen[side], 1, MAX_SIDE), `a whole number from 1 to ${MAX_SIDE}`);
  }
  demand('framerate', framerate, isWithin(framerate, 0.01, 1000), 'a number from 0.01 to 1000');
  for (const field of ['backupDuration', 'inputDelay'] as const) {
    demand(field, rom[field], isWithin(rom[field], 0, 60), 'a number of seconds from 0 to 60');
  }
  demand('players', players, isWhole(players, maps, MAX_PLAYERS), `a whole number from ${maps} to ${MAX_PLAYERS}`);
  demand('version', version, isWhole(version, 0, 999_999_999), 'a whole number');
  demand(
    'oldestVersion',
    rom.oldestVersion,
    isWhole(rom.oldestVersion, 0, version),
    `a whole number up to its version, ${version}`,
  );
  formatSaveData(rom.saveData);
  demand(
    'deterministicGlobals',
    rom.deterministicGlobals,
    typeof rom.deterministicGlobals === 'boolean',
    'true or false',
  );
  demandListOf('serializers', rom.serializers, ['type', 'save', 'restore']);
  for (const [index, { dispose = () => {} }] of rom.serializers.entries())
    demand(`serializers[${index}].dispose`, dispose, typeof dispose === 'function', 'a function');
  demandListOf('moduleState', rom.moduleState, ['save', 'restore']);
  demand('settings', settings, isObject(settings) && !Array.isArray(settings), 'an object of named defaults');
  for (const [setting, value] of Object.entries(settings)) {
    demand("settings' name", setting, /^[^\s=]+$/.test(setting), 'one word with no "="');
    demand(`settings.${setting}`, value, isSettingValue(value), 'a number, a string or a boolean');
  }
  for (const field of ['startup', 'custom', 'draw'] as const) {
    demand(field, rom[field], typeof rom[field] === 'function', 'a function');
  }
  checkPalette(rom.palette);
  checkSprites(rom.sprites);
  parseSounds(rom.sounds);
}

function demand(field: string, value: unknown, isFine: boolean, wanted: string): void {
  if (!isFine) throw new UserError(`the ROM's ${field} must be ${wanted}, but it is ${quote(value)}.`);
}

function demandListOf(field: string, list: readonly object[], methods: readonly string[]): void {
  demand(field, list, Array.isArray(list), `a list of { ${methods.join(', ')} }`);
  for (const [index, item] of list.entries()) {
    for (const method of methods) {
      const value: unknown = isObject(item) ? Reflect.get(item, method) : undefined;
      demand(`${field}[${index}].${method}`, value, typeof value === 'function', 'a function');
    }
  }
}

function isWithin(value: number, low: number, high: number): boolean {
  return typeof value === 'number' && value >= low && value <= high;
}

function isWhole(value: number, low: number, high: number): boolean {
  return Number.isInteger(value) && isWithin(value, low, high);
}
