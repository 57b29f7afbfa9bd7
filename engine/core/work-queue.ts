import type { Steps } from '../../common/steps.js';
import { SLICE, SPARE } from './timeline.js';

/** If no frame has had time to spare for this many seconds, a job gets one step anyway. */
const PATIENCE = 0.05;
/** A job that has waited this many seconds gets a whole `SLICE` of each frame. */
const HURRY_AFTER = 1;

interface Job {
  readonly name: string;
  readonly steps: Steps<void>;
  readonly since: number;
}

/** Does long jobs, such as writing a checkpoint, in order and a little on each frame, so that they drop no frames. */
export class WorkQueue {
  readonly #now: () => number;
  #jobs: Job[] = [];
  /** When a frame last had no job to work on, or did work on one. */
  #servedAt = -Infinity;

  constructor(now: () => number) {
    this.#now = now;
  }

  get names(): string[] {
    return this.#jobs.map(({ name }) => name);
  }

  /** Replaces any waiting job of that name. The job in progress is kept, so that frequent additions cannot starve it. */
  add(name: string, steps: Steps<void>): void {
    const others = this.#jobs.filter((job, index) => index === 0 || job.name !== name);
    this.#jobs = [...others, { name, steps, since: this.#now() }];
  }

  /** Call this at the end of every frame, with its start time. Once a job is `maxAge` seconds old, all jobs are finished. */
  advance(start: number, maxAge = Infinity): void {
    const now = this.#now;
    const [first] = this.#jobs;
    const age = first ? start - first.since : 0;
    let end = start + SPARE;
    if (age >= maxAge) end = Infinity;
    else if (age > HURRY_AFTER) end = now() + SLICE;
    if (first && now() >= end && start - this.#servedAt < PATIENCE) return;
    this.#servedAt = start;
    if (!first) return;
    do this.#step();
    while (this.#jobs[0] && now() < end);
  }

  finish(): void {
    while (this.#jobs[0]) this.#step();
  }

  /** Drops the jobs, and lets the one in progress free what it holds. */
  clear(): void {
    this.#jobs.splice(0)[0]?.steps.return();
  }

  /** If a job throws, its generator has ended, and the next call removes it. */
  #step(): void {
    if (this.#jobs[0]!.steps.next().done) this.#jobs.shift();
  }
}
