import { firstTickOf, type Replay } from '../../../inputs/replay.js';
import { SeededRng } from '../../core/rng.js';
import { type Archive, HINTED, type TaskReport } from './archive.js';
import type { Hints } from './hints.js';
import { ROOT, type RunNode } from './run-tree.js';
import { causeOf } from './sighting.js';

/** What every thread of a search is told. It is plain data. */
export interface SearchSetup {
  /** The seed and settings of every run. The search also starts from the states along this run. */
  readonly start: Replay;
  /** The seed of the search's own random choices. */
  readonly seed: string;
  readonly shorten: boolean;
  readonly words: readonly string[];
  /** How much memory this thread's snapshots may take. */
  readonly maxBytes: number;
}

/** A piece of the search. Its result depends only on the task and the archive, and not on which thread runs it. */
export interface Task {
  /**
   * - `play` plays short bursts at random, and goes on from whatever new states they find.
   * - `extend` adds to one long run, to find the faults that only time brings.
   * - `follow` plays the run that the search was given.
   * - `probe` measures how the RAM's fields behave.
   */
  readonly kind: 'play' | 'extend' | 'follow' | 'probe';
  /** Counts up over the whole search. */
  readonly number: number;
  readonly start: RunNode;
  /** The group in which it looks for new cells. */
  readonly group: number;
  readonly ticks: number;
  /** Whether every goal has been reached, and the search now looks for quicker ways. */
  readonly isShortening: boolean;
}

type Draft = Pick<Task, 'kind' | 'start' | 'group' | 'ticks'>;

/** Small rounds build on each other's results sooner, and large ones keep more threads busy, so they grow. */
export const TASKS_A_ROUND = { min: 8, max: 128, ticksEach: 40_000 };
const TASK_TICKS = 256;
const PROBE_TICKS = 3 * 96;
const PROBES = { everyRoundUntil: 12, thenEvery: 4 };
const MAX_ZOOM = 16;
/** The long run gets this share of the search, and starts again after ten minutes at 60 ticks a second. */
const LONG_RUN = { share: 1 / 16, maxTicks: 36_000 };

/** Divides the search into rounds of tasks. Nothing here depends on the number of threads or on the time. */
export class Planner {
  readonly #setup: SearchSetup;
  readonly #hints: Hints;
  readonly #archive: Archive;
  readonly #rng: SeededRng;
  #round: readonly Task[] = [];
  #rounds = 0;
  #tasks = 0;
  #lastZoom = 0;
  #longRun = ROOT;
  #extendedTicks = 0;

  constructor(setup: SearchSetup, hints: Hints, archive: Archive) {
    this.#setup = setup;
    this.#hints = hints;
    this.#archive = archive;
    this.#rng = new SeededRng(`plan ${setup.seed}`);
  }

  /** Merges the last round's reports, and returns the next round's tasks, which run at most `allowance` ticks in all. */
  next(reports: readonly TaskReport[], allowance: number): readonly Task[] {
    for (const report of reports) {
      const { kind, start, ticks, isShortening } = this.#round[report.task]!;
      const last = this.#archive.merge(report, start, isShortening);
      if (kind === 'extend')
        this.#longRun = last?.tick === start.tick + ticks && last.tick < LONG_RUN.maxTicks ? last : ROOT;
    }
    const maxTick = this.#maxTick();
    const tasks: Task[] = [];
    let left = allowance;
    for (const draft of this.#draft(maxTick)) {
      if (left <= 0) break;
      tasks.push({
        ...draft,
        number: ++this.#tasks,
        ticks: Math.min(draft.ticks, left),
        isShortening: maxTick < Infinity,
      });
      left -= draft.ticks;
    }
    this.#rounds++;
    this.#round = tasks;
    return tasks;
  }

  #draft(maxTick: number): Draft[] {
    const { searched } = this.#archive;
    const { start } = this.#setup;
    const isAutomatic = !this.#hints.cell;
    const atRoot = { start: ROOT, group: HINTED };
    // The first round of probes also shows which kinds of input the game reads, so that the second can use them.
    const probeRounds = isAutomatic ? 2 : 0;
    if (this.#rounds < probeRounds)
      return Array(1 + 2 * this.#rounds).fill({ ...atRoot, kind: 'probe', ticks: PROBE_TICKS });
    if (this.#rounds === probeRounds) return [{ ...atRoot, kind: 'follow', ticks: start.ticks - firstTickOf(start) }];
    if (isAutomatic) this.#zoomIfStuck();
    const count = Math.min(TASKS_A_ROUND.max - 1, TASKS_A_ROUND.min + Math.floor(searched / TASKS_A_ROUND.ticksEach));
    const isProbeDue = this.#rounds < PROBES.everyRoundUntil || this.#rounds % PROBES.thenEvery === 0;
    const drafts = this.#archive.choose(count, this.#rng, maxTick).map((choice, index): Draft => {
      if (isAutomatic && index === 0 && isProbeDue) return { ...choice, kind: 'probe', ticks: PROBE_TICKS };
      return { ...choice, kind: 'play', ticks: TASK_TICKS * heavyTail(this.#rng, 3) };
    });
    const due = Math.floor(searched * LONG_RUN.share - this.#extendedTicks);
    if (due < TASK_TICKS || maxTick < Infinity) return drafts;
    this.#extendedTicks += due;
    return [...drafts, { kind: 'extend', start: this.#longRun, group: HINTED, ticks: due }];
  }

  #zoomIfStuck(): void {
    const { searched, lastDiscovery, model } = this.#archive;
    const stuckFor = searched - Math.max(lastDiscovery, this.#lastZoom);
    if (stuckFor < Math.max(10_000, searched / 8) || model.zoom >= MAX_ZOOM) return;
    model.zoom *= 2;
    this.#lastZoom = searched;
  }

  /** When shortening, a state that is later than every goal's best run is of no use. */
  #maxTick(): number {
    if (!this.#setup.shorten) return Infinity;
    const lengths = this.#hints.goals.map(([name]) => this.#archive.lengthOf(causeOf({ kind: 'goal', name })));
    return Math.max(...lengths) - firstTickOf(this.#setup.start);
  }
}

/** Usually 1, and each doubling is a quarter as likely, up to `doublings` of them. */
export function heavyTail(rng: SeededRng, doublings: number): number {
  let factor = 1;
  while (factor < 1 << doublings && rng.next() < 0.25) factor *= 2;
  return factor;
}
