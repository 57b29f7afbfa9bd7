import { once } from 'node:events';
import type { Row } from '../../../inputs/row.js';
import type { TaskReport } from './archive.js';
import { Gallery } from './gallery.js';
import { TASKS_A_ROUND } from './planner.js';
import type { EndlessRun } from './searcher.js';
import { causeOf, type Sighting } from './sighting.js';
import type { SearchThread } from './threads.js';

/** The shortest run so far that shows something. */
export interface Discovery extends Sighting {
  readonly rows: readonly Row[];
  /** How many ticks had been searched when any run first showed it. */
  readonly searched: number;
}

export interface CoveragePoint {
  readonly searched: number;
  readonly cells: number;
}

/** Runs rounds on some threads, and collects what they find. */
export class Search {
  searched = 0;
  cells = 0;
  /** By cause, in the order of discovery. */
  readonly discoveries = new Map<string, Discovery>();
  readonly coverage: CoveragePoint[] = [];
  readonly gallery = new Gallery();
  /** A run in which the game got stuck, which ends the search. */
  endless: EndlessRun | undefined;
  readonly #threads: readonly SearchThread[];
  #reports: readonly TaskReport[] = [];

  constructor(threads: readonly SearchThread[]) {
    this.#threads = threads;
  }

  /** Searches until the budget is spent, `isDone` is true after a round, or the signal aborts. Then it closes the threads. */
  async run(budget: number, isDone: () => boolean, signal: AbortSignal): Promise<void> {
    const aborted = once(signal, 'abort');
    try {
      do await Promise.race([this.#round(budget - this.searched, signal), aborted]);
      while (!signal.aborted && !this.endless && !isDone() && this.searched < budget);
      // A round with no ticks only counts the cells of the one before.
      if (!signal.aborted && !this.endless) await Promise.race([this.#round(0, signal), aborted]);
    } finally {
      await Promise.all(this.#threads.map((thread) => thread.close()));
    }
  }

  async #round(allowance: number, signal: AbortSignal): Promise<void> {
    const request = {
      reports: this.#reports,
      allowance,
      taken: new Int32Array(new SharedArrayBuffer(4 * TASKS_A_ROUND.max)),
    };
    const results = await Promise.all(this.#threads.map((thread) => thread.round(request)));
    if (signal.aborted) return;
    this.endless = results.find(({ endless }) => endless)?.endless;
    this.cells = results[0]!.cells;
    // The points thin out as the search goes on, so that a long one needs no more memory for them.
    if (allowance === 0 || this.searched >= 1.01 * (this.coverage.at(-1)?.searched ?? 0)) {
      this.coverage.push({ searched: this.searched, cells: this.cells });
    }
    const inOrder = <T extends { task: number }>(items: T[]): T[] => items.sort((a, b) => a.task - b.task);
    this.#reports = inOrder(results.flatMap(({ reports }) => reports));
    for (const report of this.#reports) this.#collect(report);
    for (const screen of inOrder(results.flatMap(({ screens }) => screens))) this.gallery.offer(screen);
  }

  #collect({ ticks, sightings }: TaskReport): void {
    this.searched += ticks;
    for (const sighting of sightings) {
      const known = this.discoveries.get(causeOf(sighting));
      if (known && known.length <= sighting.length) continue;
      this.discoveries.set(causeOf(sighting), { ...sighting, searched: known?.searched ?? this.searched });
    }
  }
}
