import { quote, refuseUnknownKeys, UserError } from '../../common/errors.js';
import { isObject } from '../../common/objects.js';
import { MAX_PLAYERS } from '../../inputs/row.js';
import { formatSaveData, type SaveData } from '../../inputs/save-data.js';
import { parseSounds, type Sounds } from '../audio/sounds.js';
import type { Size } from '../helpers/size.js';
import { checkPalette } from '../render/palette/palette.js';
import { isBitmap, MAX_SIDE } from '../render/raster/bitmap.js';
import { checkSprites, type Sprites } from '../render/sprites/sprite.js';
import type { Serializer } from '../state/index.js';
import { isSettingValue } from './settings.js';

type NumberField = 'framerate' | 'backupDuration' | 'inputDelay' | 'players' | 'version' | 'oldestVersion';
type OtherField = 'name' | 'title' | 'keybinds' | 'deterministicGlobals' | 'startup' | 'custom' | 'draw';

/** A ROM with its defaults filled in, whose fields may still be anything. */
interface UncheckedRom extends Record<NumberField, number>, Record<OtherField, unknown> {
  readonly screen: Size;
  readonly id?: unknown;
  readonly icon?: unknown;
  readonly seed?: unknown;
  readonly migrate?: unknown;
  readonly settings: object;
  readonly options: object;
  readonly saveData: SaveData;
  readonly serializers: readonly Serializer[];
  readonly moduleState: readonly object[];
  readonly palette: readonly string[];
  readonly sprites: Sprites;
  readonly sounds: Sounds;
}

/** `actions` and `bindings` are accepted so that one ROM can be spread into another. */
// biome-ignore format: a list of names
const FIELDS = [
  'name', 'screen', 'framerate', 'backupDuration', 'inputDelay', 'keybinds', 'players', 'version', 'settings',
  'data', 'sprites', 'palette', 'sounds', 'startup', 'custom', 'draw', 'actions', 'bindings',
  'oldestVersion', 'saveData', 'deterministicGlobals', 'moduleState', 'serializers', 'id', 'options',
  'title', 'icon', 'seed', 'migrate',
];

export function checkFields(cartridge: object): void {
  refuseUnknownKeys('a ROM', 'field', cartridge, FIELDS);
}

export function checkRom(rom: UncheckedRom): void {
  const { name, title, id, icon, seed, screen, framerate, players, version, settings, options } = rom;
  const maps = Math.max(1, [rom.keybinds].flat().length);
  demand('name', name, isOneLine(name), 'a short text, such as "drift"');
  demand('title', title, isOneLine(title), 'a short text, such as "Drift King"');
  demand('icon', icon, icon === undefined || (isBitmap(icon) && icon.pixels.length > 0), 'a bitmap, such as a PNG');
  demand('seed', seed, seed === undefined || seed === 'daily', '"daily" or left out');
  demand(
    'id',
    id,
    id === undefined || (typeof id === 'string' && /^\S{1,100}$/.test(id)),
    'a word of up to 100 characters',
  );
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
  demand('options', options, isObject(options) && !Array.isArray(options), 'an object such as { shake: true }');
  for (const [option, value] of Object.entries(options)) {
    demand(`options.${option}`, value, isOption(value), 'true, false or a list of different strings');
  }
  for (const field of ['startup', 'custom', 'draw'] as const) {
    demand(field, rom[field], typeof rom[field] === 'function', 'a function');
  }
  demand('migrate', rom.migrate, rom.migrate === undefined || typeof rom.migrate === 'function', 'a function');
  // Each of these throws if its part of the ROM is wrong.
  formatSaveData(rom.saveData);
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

function isOneLine(value: unknown): boolean {
  return typeof value === 'string' && /^\S(.*\S)?$/.test(value);
}

function isOption(value: unknown): boolean {
  if (!Array.isArray(value)) return typeof value === 'boolean';
  return value.length > 0 && new Set(value).size === value.length && value.every((entry) => typeof entry === 'string');
}

function isWithin(value: number, low: number, high: number): boolean {
  return typeof value === 'number' && value >= low && value <= high;
}

function isWhole(value: number, low: number, high: number): boolean {
  return Number.isInteger(value) && isWithin(value, low, high);
}
