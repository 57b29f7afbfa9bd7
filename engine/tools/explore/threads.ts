import { once } from 'node:events';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { Worker } from 'node:worker_threads';
import { UserError } from '../../../common/errors.js';
import { packageRoot } from '../../../common/node/package-root.js';
import type { RoundRequest, RoundResult, Searcher } from './searcher.js';
import type { WorkerAnswer, WorkerData } from './worker.js';

/** Somewhere for a share of the search to run. */
export interface SearchThread {
  round(request: RoundRequest): Promise<RoundResult>;
  close(): Promise<void>;
}

export function thisThread(searcher: Searcher): SearchThread {
  return {
    async round(request) {
      // Signals and timers get their turn between rounds.
      await setImmediate();
      return searcher.round(request);
    },
    async close() {},
  };
}

export function workerThread(workerData: WorkerData): SearchThread {
  // Whatever the cartridge prints while it loads has been printed once already, by the main thread.
  const worker = new Worker(join(packageRoot(), 'dist/bin/explore-worker.cjs'), {
    workerData,
    stdout: true,
    stderr: true,
  });
  worker.stdout.resume();
  worker.stderr.resume();
  let isClosed = false;
  worker.once('exit', (status) => {
    if (!isClosed) worker.emit('message', { failure: `the cartridge called process.exit(${status}). Use ram.end().` });
  });
  return {
    async round(request) {
      worker.postMessage(request);
      const [answer] = (await once(worker, 'message')) as [WorkerAnswer];
      if ('failure' in answer) throw new UserError(answer.failure);
      return answer;
    },
    async close() {
      isClosed = true;
      await worker.terminate();
    },
  };
}
