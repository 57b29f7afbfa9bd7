// The entry point of the check's child process. It plays each replay that it is sent, and says where that diverged.
import { types } from 'node:util';
import type { Replay } from '../../../inputs/replay.js';
import { isFailure } from '../../core/cartridge-error.js';
import type { Bundle } from '../../loader/bundle.js';
import { describeFailure } from '../../loader/failures.js';
import { instantiate } from '../../loader/load.js';
import { machineFor } from '../../replay/start.js';
import { detectProxiesWith } from '../../state/index.js';
import { type Divergence, findDivergence } from './divergence.js';
import { useLanguage } from './other-language.js';

detectProxiesWith(types.isProxy);
// Turkish differs from most languages in its numbers, its sorting and even the case of `i`.
useLanguage(new Intl.Locale(new Intl.Collator().resolvedOptions().locale).language === 'tr' ? 'en-US' : 'tr-TR');

export interface Job {
  readonly bundle: Bundle;
  readonly replay: Replay;
  /** The fingerprint of the straight run on each tick. */
  readonly fingerprints: readonly string[];
  /** The parent's working folder, which the paths in messages are relative to. */
  readonly folder: string;
}

export interface Answer {
  readonly divergence?: Divergence;
  readonly error?: string;
}

async function answer({ bundle, replay, fingerprints, folder }: Job): Promise<Answer> {
  try {
    const { rom } = await instantiate(bundle);
    return { divergence: findDivergence(machineFor(rom, replay, false), fingerprints) };
  } catch (error) {
    if (!isFailure(error)) throw error;
    process.chdir(folder);
    return { error: describeFailure(error) };
  }
}

process.on('message', async (job: Job) => process.send!(await answer(job)));
// A timer that the cartridge has set would keep the process alive.
process.once('disconnect', () => process.exit());
