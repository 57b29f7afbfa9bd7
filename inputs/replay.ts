import type { Row } from './row.js';
import type { SaveData } from './save-data.js';

export type SettingValue = number | string | boolean;

/** Format 2 added the `stick` and `save` rows. Format 3 added `origin`, `note`, `slots` and `checkpoint`, and allows a `save` row on any tick. */
export const NEWEST_FORMAT = 3;

/** How a run starts. With its rows, this decides every later state. */
export interface RunFacts {
  /** The replay format whose rules the run follows. A run that continues an old replay keeps that one's format. */
  readonly format: number;
  readonly game: string;
  /** Which copy of the game recorded the run. It has no effect on the state. */
  readonly origin?: string;
  readonly version: number;
  readonly seed: string;
  readonly settings: Readonly<Record<string, SettingValue>>;
  /** The save data that the run starts with, if that is not the cartridge's default. */
  readonly saveData?: SaveData;
  /** The state that the run starts from, if it does not start with `startup` on tick 0. */
  readonly start?: Checkpoint;
}

/** The whole state of one tick. */
export interface Checkpoint {
  readonly tick: number;
  readonly bytes: Uint8Array;
}

/** A savestate's checkpoint of its last tick, with checksums of the code and of the inputs that led to it. */
export interface Shortcut extends Checkpoint {
  readonly code: string;
  readonly inputs: string;
}

export interface Note {
  readonly tick: number;
  readonly text: string;
}

/** A whole run, as a file carries it. */
export interface Replay extends RunFacts {
  readonly rows: readonly Row[];
  /** The hash when `ram.ticks` equals the key. */
  readonly hashes: ReadonlyMap<number, string>;
  readonly shortcut?: Shortcut;
  /** Remarks for whoever opens the run in the studio. */
  readonly notes?: readonly Note[];
  /** The run stops when `ram.ticks` equals this. */
  readonly ticks: number;
}

export function firstTickOf({ start }: Pick<RunFacts, 'start'>): number {
  return start?.tick ?? 0;
}

/** A new run of a game, before its first tick. */
export function blankReplay({ name, version }: { name: string; version: number }, seed: string): Replay {
  return { format: NEWEST_FORMAT, game: name, version, seed, settings: {}, rows: [], hashes: new Map(), ticks: 0 };
}
