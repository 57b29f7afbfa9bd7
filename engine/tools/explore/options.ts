import { quote, refuseUnknownKeys, UserError } from '../../../common/errors.js';
import type { Explore } from '../../core/explore.js';
import type { Settings } from '../../core/types.js';
import type { ExploreFinding } from './findings.js';

export const DEFAULT_SECONDS = 60;
export const MAX_SECONDS = 1_000_000;
export const MAX_JOBS = 64;

export interface ExploreProgress {
  readonly searched: number;
  readonly cells: number;
  /** How much of the time or the budget is used, from 0 to 1. */
  readonly share: number;
  /** What has been found so far. Shrinking may later merge findings that have one cause. */
  readonly findings: readonly Pick<ExploreFinding, 'kind' | 'name'>[];
}

/** With neither `time` nor `budget`, the search stops once it has reached every goal, or after 60 seconds. */
export interface ExploreOptions {
  /** Seconds to search for. */
  readonly time?: number;
  /** Ticks to search. The same seed and budget give the same findings. */
  readonly budget?: number;
  /** The seed of the game and of the search. Default: `'0'`. */
  readonly seed?: string | number;
  readonly settings?: Settings;
  /** The path of a replay. The search takes its seed and settings, and starts from the states along it. */
  readonly from?: string;
  /** Go on looking for a quicker way to each goal. */
  readonly shorten?: boolean;
  /** How many worker threads to use. Default: one for each core. */
  readonly jobs?: number;
  /** The folder for the replays and the report. Default: a new temporary folder. */
  readonly out?: string;
  /** Hints to use in place of the cartridge's own. Functions cannot be sent to a worker, so the search then uses one core. */
  // biome-ignore lint/suspicious/noExplicitAny: the hints may be for any game
  readonly hints?: Explore<any, any, any>;
  /** Aborting it ends the search early, and keeps what was found. */
  readonly signal?: AbortSignal;
  /** Called after each round of the search. */
  readonly onProgress?: (progress: ExploreProgress) => void;
}

// biome-ignore format: a list of names
const NAMES = ['time', 'budget', 'seed', 'settings', 'from', 'shorten', 'jobs', 'out', 'hints', 'signal', 'onProgress'];

export function checkOptions(options: ExploreOptions): void {
  refuseUnknownKeys('explore', 'option', options, NAMES);
  const { time = 1, budget = 1, jobs = 1, from, settings = {} } = options;
  demand('time', time, time > 0 && time <= MAX_SECONDS, `a number of seconds above 0, up to ${MAX_SECONDS}`);
  demand('budget', budget, Number.isSafeInteger(budget) && budget > 0, 'a whole number of ticks above 0');
  demand('jobs', jobs, Number.isInteger(jobs) && jobs >= 1 && jobs <= MAX_JOBS, `a whole number from 1 to ${MAX_JOBS}`);
  if (from !== undefined && Object.keys(settings).length > 0) {
    throw new UserError('a search from a replay takes its settings from that replay, so they cannot be set.');
  }
}

function demand(name: string, value: unknown, isFine: boolean, wanted: string): void {
  if (!isFine || typeof value !== 'number') throw new UserError(`${name} must be ${wanted}, not ${quote(value)}.`);
}
