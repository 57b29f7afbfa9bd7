import type { Row } from './row.js';

export type SettingValue = number | string | boolean;

export type JsonValue = null | boolean | number | string | JsonValue[] | { [key: string]: JsonValue };

/** What a game remembers between runs. */
export type SaveData = Record<string, JsonValue>;

/** In characters of JSON. */
export const MAX_SAVE_DATA_LENGTH = 64_000;

/** How a run starts. With its rows, this decides every later state. */
export interface RunFacts {
  readonly game: string;
  readonly version: number;
  readonly seed: string;
  readonly settings: Readonly<Record<string, SettingValue>>;
  /** The save data that the run starts with, if that is not the cartridge's default. */
  readonly saveData?: SaveData;
}

/** A whole run, as a file carries it. */
export interface Replay extends RunFacts {
  readonly rows: readonly Row[];
  /** The hash when `ram.ticks` equals the key. */
  readonly hashes: ReadonlyMap<number, string>;
  /** The run stops when `ram.ticks` equals this. */
  readonly ticks: number;
}
