import type { Replay } from '../../inputs/replay.js';
import type { HashedRun } from '../replay/hashed-run.js';
import { versionMismatch } from '../replay/start.js';
import { tsconfigAdvice } from './digest-tsconfig.js';
import { cartridgeOf } from './load.js';

/** Describes each way in which a run did not go as its replay says, and names a tsconfig.json that could be the cause. */
export function problemsOf({ ram, mismatch }: Pick<HashedRun, 'ram' | 'mismatch'>, replay: Replay): string[] {
  const bundle = mismatch && cartridgeOf(ram.rom)?.bundle;
  const advice = bundle && tsconfigAdvice(bundle);
  return [versionMismatch(replay, ram.rom), mismatch?.message, advice].filter((problem) => problem !== undefined);
}
