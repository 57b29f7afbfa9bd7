// The entry point of a search's worker thread. It answers each round's request with its share of the results.
import { types } from 'node:util';
import { parentPort, workerData } from 'node:worker_threads';
import { isFailure } from '../../core/cartridge-error.js';
import type { Bundle } from '../../loader/bundle.js';
import { describeFailure } from '../../loader/failures.js';
import { instantiate } from '../../loader/load.js';
import { detectProxiesWith } from '../../state/index.js';
import { readHints } from './hints.js';
import type { SearchSetup } from './planner.js';
import { type RoundRequest, type RoundResult, Searcher } from './searcher.js';

detectProxiesWith(types.isProxy);

export interface WorkerData {
  readonly bundle: Bundle;
  readonly setup: SearchSetup;
}

export type WorkerAnswer = RoundResult | { readonly failure: string };

let searcher: Searcher | undefined;

async function answer(request: RoundRequest): Promise<WorkerAnswer> {
  try {
    if (!searcher) {
      const { bundle, setup } = workerData as WorkerData;
      const { rom, explore } = await instantiate(bundle);
      searcher = new Searcher({ rom, hints: readHints(explore) }, setup);
    }
    return searcher.round(request);
  } catch (error) {
    if (!isFailure(error)) throw error;
    return { failure: describeFailure(error) };
  }
}

parentPort!.on('message', async (request: RoundRequest) => parentPort!.postMessage(await answer(request)));
