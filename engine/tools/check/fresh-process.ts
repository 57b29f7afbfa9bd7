// The other end of the check's run in a fresh process. It gets one job, answers it, and exits.
import type { Replay } from '../../../inputs/replay.js';
import { isFailure } from '../../core/cartridge-error.js';
import type { Bundle } from '../../loader/bundle.js';
import { describeFailure } from '../../loader/failures.js';
import { instantiate } from '../../loader/load.js';
import { machineFor } from '../../replay/load.js';
import { type Divergence, findDivergence } from './trace.js';

export interface Job {
  readonly bundle: Bundle;
  readonly replay: Replay;
  readonly hashes: readonly string[];
}

export interface Answer {
  readonly divergence?: Divergence;
  readonly error?: string;
}

async function answer({ bundle, replay, hashes }: Job): Promise<Answer> {
  try {
    const { rom } = await instantiate(bundle);
    return { divergence: findDivergence(machineFor(rom, replay, false), replay, hashes) };
  } catch (error) {
    if (!isFailure(error)) throw error;
    return { error: describeFailure(error) };
  }
}

process.once('message', async (job: Job) => process.send!(await answer(job), () => process.exit()));
