import type { Row } from './row.js';

/** The newest version of the tick form that this release reads and writes. */
export const FORMAT = 1;

export type SettingValue = number | string | boolean;

/** What a run needs beside its rows. */
export interface RunFacts {
  readonly game: string;
  readonly version: number;
  readonly seed: string;
  readonly settings: Readonly<Record<string, SettingValue>>;
}

/** A whole run, as a file carries it. */
export interface Replay extends RunFacts {
  readonly rows: readonly Row[];
  /** The hash when `ram.ticks` equals the key. */
  readonly hashes: ReadonlyMap<number, string>;
  /** The run stops when `ram.ticks` equals this. */
  readonly ticks: number;
}
