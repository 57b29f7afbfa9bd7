import { quote, suggest, UserError } from '../../common/errors.js';
import type { SettingValue } from '../../inputs/replay.js';
import type { Settings } from './types.js';

interface Defaults {
  readonly name: string;
  readonly settings: Settings;
}

const BOOLEANS = new Map([
  ...['true', 'yes', 'on', '1'].map((word) => [word, true] as const),
  ...['false', 'no', 'off', '0'].map((word) => [word, false] as const),
]);

/** A ROM's settings with some of them changed. */
export function resolveSettings(rom: Defaults, changes: Readonly<Partial<Settings>>): Settings {
  const settings = { ...rom.settings };
  for (const [name, value] of Object.entries(changes)) {
    const defaultValue = defaultOf(rom, name);
    if (value === undefined) continue;
    if (typeof value !== typeof defaultValue || !isSettingValue(value)) throw wrongType(name, defaultValue, value);
    settings[name] = value;
  }
  // A file cannot tell -0 from 0, so the game must not either.
  for (const [name, value] of Object.entries(settings)) if (value === 0) settings[name] = 0;
  return Object.freeze(settings);
}

/** Reads `name=value`, taking the value as the type of the setting's default. */
export function parseSetting(rom: Defaults, assignment: string): [name: string, value: SettingValue] {
  const equals = assignment.indexOf('=');
  if (equals < 0) throw new UserError(`a setting is written name=value, not ${quote(assignment)}.`);
  const name = assignment.slice(0, equals).trim();
  const text = assignment.slice(equals + 1);
  const defaultValue = defaultOf(rom, name);
  if (typeof defaultValue === 'string') return [name, text];
  const word = text.trim().toLowerCase();
  const value = typeof defaultValue === 'boolean' ? BOOLEANS.get(word) : word === '' ? undefined : Number(word);
  if (!isSettingValue(value)) throw wrongType(name, defaultValue, text);
  return [name, value];
}

export function isSettingValue(value: unknown): value is SettingValue {
  return typeof value === 'string' || typeof value === 'boolean' || Number.isFinite(value);
}

function defaultOf({ name: game, settings }: Defaults, name: string): SettingValue {
  if (Object.hasOwn(settings, name)) return settings[name]!;
  throw new UserError(`${game} has no setting ${quote(name)}. ${suggest(name, Object.keys(settings))}`);
}

function wrongType(name: string, defaultValue: SettingValue, value: unknown): UserError {
  const kind = typeof defaultValue === 'boolean' ? 'true or false' : `a ${typeof defaultValue}`;
  return new UserError(`the setting ${name} is ${kind}, not ${quote(value)}.`);
}
