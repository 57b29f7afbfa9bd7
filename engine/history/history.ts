import { quote, UserError } from '../../common/errors.js';
import { RollingBackup } from './backup.js';
import { Keyframes } from './keyframes.js';
import { DEFAULT_PERIODS, LeapfrogPair } from './leapfrog.js';
import { newestOf, type Store, type StoredSnapshot } from './store.js';

export interface HistoryOptions {
  /** The period of each leapfrog pair, in ticks. Default: 10, 60, 360, 2160, 8640. */
  readonly periods?: readonly number[];
  /** Memory for keyframes. Default: 128. 0 turns them off. */
  readonly budgetMiB?: number;
}

/** In turbo nobody is about to step back, so the fastest pair is not saved. */
export type Pace = 'normal' | 'turbo';

interface Timing {
  readonly framerate: number;
  readonly backupDuration: number;
}

/** The rolling backup, the leapfrog cache and the keyframes, side by side. It knows nothing of games. */
export class History<S extends StoredSnapshot> {
  readonly stores: readonly Store<S>[];
  /** Tick 0, which depends on no row and is never overwritten. */
  readonly #first: S;
  readonly #backup: RollingBackup<S>;
  readonly #fastestPair: Store<S> | undefined;
  readonly #keyframes: Keyframes<S>[];

  /** A `twin` is of the same run, and the two then keep one set of keyframes. */
  constructor(
    first: S,
    timing: Timing,
    { periods = DEFAULT_PERIODS, budgetMiB = 128 }: HistoryOptions,
    twin?: History<S>,
  ) {
    if (!Array.isArray(periods) || !periods.every((period) => Number.isInteger(period) && period > 0)) {
      throw new UserError('history.periods is a list of whole numbers above 0, such as [10, 60, 360].');
    }
    if (!(budgetMiB >= 0)) throw new UserError(`history.budgetMiB is a number from 0 up, not ${quote(budgetMiB)}.`);
    const pairs = [...periods].sort((a, b) => a - b).map((period) => new LeapfrogPair<S>(period));
    const others = 1 + 2 * pairs.length + Math.ceil(2 * timing.backupDuration + 1);
    if (twin) this.#keyframes = twin.#keyframes;
    else this.#keyframes = budgetMiB > 0 ? [new Keyframes<S>(budgetMiB * 1024 * 1024, others)] : [];
    this.#first = first;
    this.#backup = new RollingBackup(first, timing.framerate, timing.backupDuration);
    this.#fastestPair = pairs[0];
    this.stores = [this.#backup, ...pairs, ...this.#keyframes];
  }

  get backup(): S {
    return this.#backup.current;
  }

  /** The run has reached `tick` on its way to `target`. Calls `save` once if a store wants it, else not at all. */
  reached(tick: number, target: number, pace: Pace, save: () => S): void {
    let state: S | undefined;
    for (const store of this.stores) {
      if (!store.wants(tick, target) || (pace === 'turbo' && store === this.#fastestPair)) continue;
      state ??= this.#heldAt(tick) ?? save();
      store.keep(state);
    }
    this.#backup.trail(tick);
  }

  /** The run has jumped to a saved state. The backup stays if it is still in the recent past. */
  jumpedTo(tick: number): void {
    const oldEnough = this.newest(Math.max(0, tick - this.#backup.age));
    const { current } = this.#backup;
    if (current.tick > tick || current.tick < oldEnough.tick) this.#backup.restartFrom(oldEnough);
  }

  /** The rows of this tick have changed, so every later state is wrong. */
  dropAfter(tick: number): void {
    for (const store of this.stores) store.dropAfter(tick);
    if (this.#backup.states().length === 0) this.#backup.restartFrom(this.newest(Math.max(0, tick - this.#backup.age)));
  }

  newest(tick: number): S {
    const candidates = this.stores.map((store) => store.newest(tick));
    return newestOf(candidates, tick) ?? this.#first;
  }

  /** Every state held, oldest first. */
  states(): S[] {
    const held = new Set([this.#first, ...this.stores.flatMap((store) => store.states())]);
    return [...held].sort((a, b) => a.tick - b.tick);
  }

  #heldAt(tick: number): S | undefined {
    const state = this.newest(tick);
    return state.tick === tick ? state : undefined;
  }
}
