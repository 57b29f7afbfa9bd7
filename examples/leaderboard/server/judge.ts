import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import type { Job, Verdict } from './worker.js';

/** In milliseconds. The longest honest replay takes a small part of this. */
const TIME_LIMIT = 20_000;
const MEMORY_LIMIT = { maxOldGenerationSizeMb: 256 };
const MAX_WAITING = 20;

/** Hands replays to the worker, one at a time. A worker that fails, or takes too much time or memory, is replaced. */
export class Judge {
  #worker: Worker | undefined;
  #last: Promise<unknown> = Promise.resolve();
  #waiting = 0;

  get isBusy(): boolean {
    return this.#waiting >= MAX_WAITING;
  }

  judge(job: Job): Promise<Verdict> {
    this.#waiting++;
    const verdict = this.#last.then(() => this.#run(job)).finally(() => this.#waiting--);
    this.#last = verdict.catch(() => {});
    return verdict;
  }

  async #run(job: Job): Promise<Verdict> {
    this.#worker ??= new Worker(new URL('worker.js', import.meta.url), { resourceLimits: MEMORY_LIMIT });
    try {
      this.#worker.postMessage(job);
      const [verdict] = await once(this.#worker, 'message', { signal: AbortSignal.timeout(TIME_LIMIT) });
      return verdict;
    } catch (error) {
      await this.#worker.terminate();
      this.#worker = undefined;
      throw error;
    }
  }
}
