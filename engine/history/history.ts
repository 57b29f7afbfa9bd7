import { quote, UserError } from '../../common/errors.js';
import { RollingBackup } from './backup.js';
import { ConfirmedSnapshot } from './confirmed.js';
import { Keyframes } from './keyframes.js';
import { DEFAULT_PERIODS, LeapfrogPair } from './leapfrog.js';
import { PinnedSnapshot } from './pinned.js';
import { newestOf, type Store, type StoredSnapshot } from './store.js';

export interface HistoryOptions {
  /** The period of each leapfrog pair, in ticks. Default: 10, 60, 360, 2160, 8640. */
  readonly periods?: readonly number[];
  /** Memory for keyframes. Default: 128. 0 turns them off. */
  readonly budgetMiB?: number;
}

/** At turbo speed nobody is about to step back, so the fastest pair is not saved. */
export type Pace = 'normal' | 'turbo';

interface Timing {
  readonly framerate: number;
  readonly backupDuration: number;
}

/** Decides which snapshots to keep, by asking each store: the rolling backup, the leapfrog pairs and the keyframes. */
export class History<S extends StoredSnapshot> {
  readonly stores: readonly Store<S>[];
  /** Tick 0, which is always kept. */
  #first: S;
  readonly #backup: RollingBackup<S>;
  readonly #fastestPair: Store<S> | undefined;
  readonly #keyframes: Keyframes<S>[];
  readonly #confirmed = new ConfirmedSnapshot<S>();
  readonly #pinned = new PinnedSnapshot<S>();
  readonly #all: readonly Store<S>[];
  /** The last tick that was run. */
  #present = 0;

  /** A `twin` is the history of another RAM in the same run. The two then share one set of keyframes. */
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
    this.#all = [...this.stores, this.#confirmed, this.#pinned];
  }

  get backup(): S {
    return this.#backup.current;
  }

  /** Call this when the run reaches `tick` on its way to `target`. It calls `save` once if any store wants that tick. */
  reached(tick: number, target: number, pace: Pace, save: () => S): void {
    const isUnconfirmed = this.#confirmed.isUnconfirmed(tick);
    let snapshot: S | undefined;
    for (const store of this.#all) {
      if (!store.wants(tick, target) || (pace === 'turbo' && store === this.#fastestPair)) continue;
      if (isUnconfirmed && (store !== this.#backup || this.#backup.postponeSave(this.newest(tick), tick))) continue;
      snapshot ??= this.#heldAt(tick) ?? save();
      store.keep(snapshot);
    }
    this.#present = tick;
    this.#backup.trail(tick);
  }

  /** Call this when the run has jumped to a snapshot. The backup stays if it is still in the recent past. */
  jumpedTo(tick: number): void {
    const oldEnough = this.newest(Math.max(0, tick - this.#backup.age));
    const { current } = this.#backup;
    if (current.tick > tick || current.tick < oldEnough.tick) this.#backup.restartFrom(oldEnough);
  }

  /** Call this when the rows of a tick have changed, which makes every later snapshot wrong. */
  dropAfter(tick: number): void {
    this.#confirmed.noteEdit(tick, this.#present);
    for (const store of this.#all) store.dropAfter(tick);
    if (this.#backup.states().length === 0) this.#backup.restartFrom(this.newest(Math.max(0, tick - this.#backup.age)));
  }

  /** Call this when the run starts from another state than before, after `dropAfter(0)`. */
  replaceFirst(first: S): void {
    this.#first = first;
    this.#backup.restartFrom(first);
  }

  /** Keeps a snapshot of a tick that the run has not been played to. */
  pin(snapshot: S): void {
    this.#pinned.keep(snapshot);
  }

  newest(tick: number): S {
    const candidates = this.#all.map((store) => store.newest(tick));
    return newestOf(candidates, tick) ?? this.#first;
  }

  /** Every snapshot that is held, oldest first. */
  states(): S[] {
    const held = new Set([this.#first, ...this.#all.flatMap((store) => store.states())]);
    return [...held].sort((a, b) => a.tick - b.tick);
  }

  #heldAt(tick: number): S | undefined {
    const state = this.newest(tick);
    return state.tick === tick ? state : undefined;
  }
}
