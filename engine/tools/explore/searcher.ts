import type { Row } from '../../../inputs/row.js';
import { machineFor } from '../../replay/start.js';
import { Archive, type TaskReport } from './archive.js';
import { AutomaticCells } from './cells/automatic.js';
import type { Subject } from './hints.js';
import { Monitor } from './monitor.js';
import { Planner, type SearchSetup, type Task } from './planner.js';
import { quietly } from './quiet.js';
import { scriptedInput } from './random-player.js';
import { ROOT } from './run-tree.js';
import { SnapshotCache } from './snapshot-cache.js';
import { type Screen, type TaskContext, TaskRun } from './task-run.js';
import { finishesWithin } from './time-limit.js';

export interface RoundRequest {
  /** What all the threads did in the last round, in the order of its tasks. */
  readonly reports: readonly TaskReport[];
  /** The most ticks that this round may run. */
  readonly allowance: number;
  /** A flag for each task, in shared memory. The thread that sets one runs that task. */
  readonly taken: Int32Array;
}

/** A run that never gets past its last tick. */
export interface EndlessRun {
  readonly rows: readonly Row[];
  readonly tick: number;
}

export interface RoundResult {
  readonly reports: TaskReport[];
  readonly screens: (Screen & { readonly task: number })[];
  /** The number of cells that were known when the round began. */
  readonly cells: number;
  endless?: EndlessRun;
}

/** A tick that takes this many seconds counts as one that never ends. */
export const ENDLESS_SECONDS = 3;

/** One thread's share of a search. */
export class Searcher {
  readonly archive: Archive;
  readonly #subject: Subject;
  readonly #setup: SearchSetup;
  readonly #planner: Planner;
  #context: TaskContext;
  /** After this many seconds a round is stopped, to see whether the game is stuck. It doubles whenever it was not. */
  #patience = ENDLESS_SECONDS;

  constructor(subject: Subject, setup: SearchSetup) {
    this.#subject = subject;
    this.#setup = setup;
    const monitor = this.#newMonitor();
    this.archive = new Archive(monitor.machine.world.reads);
    this.#planner = new Planner(setup, subject.hints, this.archive);
    this.#context = this.#contextFor(monitor);
  }

  round({ reports, allowance, taken }: RoundRequest): RoundResult {
    const queue = this.#inOrderOfPreference(this.#planner.next(reports, allowance));
    const result: RoundResult = { reports: [], screens: [], cells: this.archive.size };
    let run: TaskRun | undefined;
    const runTasks = (): void => {
      // If a task was stopped, it is still first in the queue, and this thread has taken it already.
      for (; queue.length > 0; queue.shift()) {
        const [index, task] = queue[0]!;
        if (!run && Atomics.exchange(taken, index, 1) === 1) continue;
        run = new TaskRun(task, this.#context);
        result.reports.push(run.run(index));
        if (run.screen) result.screens.push({ ...run.screen, task: index });
        run = undefined;
      }
    };
    while (!finishesWithin(this.#patience, () => quietly(runTasks))) {
      if (run && this.#isEndless(run.soFar)) return { ...result, endless: run.soFar };
      this.#patience *= 2;
      this.#context = this.#contextFor(this.#newMonitor());
    }
    return result;
  }

  #isEndless({ rows, tick }: EndlessRun): boolean {
    const monitor = this.#newMonitor();
    const input = scriptedInput(rows);
    return quietly(() => {
      for (let at = monitor.machine.world.ticks; at < tick; at++) monitor.step(input(at));
      return !finishesWithin(ENDLESS_SECONDS, () => monitor.draw() && monitor.step(input(tick)));
    });
  }

  #newMonitor(): Monitor {
    const machine = quietly(() => machineFor(this.#subject.rom, { ...this.#setup.start, rows: [] }, false));
    return new Monitor(machine, this.#subject.hints);
  }

  #contextFor(monitor: Monitor): TaskContext {
    const { archive } = this;
    const cache = new SnapshotCache(monitor, this.#setup.maxBytes);
    const first = monitor.save();
    if (first) cache.add(ROOT, first);
    const valuesSeen = (field: number): number => archive.groupSize(field);
    const automatic = this.#subject.hints.cell
      ? undefined
      : new AutomaticCells(monitor.reader, archive.model, valuesSeen);
    return { setup: this.#setup, archive, monitor, cache, automatic };
  }

  /** Tasks whose snapshots this thread has come first. Long ones come before short ones, so the threads end together. */
  #inOrderOfPreference(tasks: readonly Task[]): [number, Task][] {
    const isCached = ({ start }: Task): number => Number(this.#context.cache.has(start));
    return [...tasks.entries()].sort(([, a], [, b]) => isCached(b) - isCached(a) || b.ticks - a.ticks);
  }
}
