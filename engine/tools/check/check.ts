import { Progress } from '../../../common/node/progress.js';
import type { Replay } from '../../../inputs/replay.js';
import type { Loaded } from '../../loader/load.js';
import { deepReplays, type SearchLimits } from './deep-replays.js';
import type { Finding } from './finding.js';
import { FindingList } from './finding-list.js';
import { OtherProcess } from './other-process.js';
import { type CheckContext, ReplayCheck } from './replay-check.js';
import { withTraps } from './traps.js';

export interface CheckOptions {
  /** Findings to set aside, as `--allow` names them. */
  readonly allow?: readonly string[];
  /** If nothing else is found, the check searches for runs that reach further, and plays those too. */
  readonly search?: SearchLimits;
}

export interface CheckResult {
  readonly findings: readonly Finding[];
  readonly allowed: readonly Finding[];
  /** The patterns of `allow` that matched nothing. */
  readonly unusedPatterns: readonly string[];
  /** How many of the search's runs were played. */
  readonly searchedRuns: number;
}

/** Looks for whatever would keep a cartridge from replaying. It stops after the first replay that goes wrong. */
export async function check(
  cartridge: Loaded,
  replays: readonly Replay[],
  { allow = [], search }: CheckOptions = {},
): Promise<CheckResult> {
  const list = new FindingList(allow);
  const context = { bundle: cartridge.bundle, otherProcess: new OtherProcess(), report: list.add };
  let deep: Replay[] = [];
  try {
    await checkAll(context, replays);
    if (list.findings.length === 0 && search && search.budget > 0) {
      deep = await withProgress('searching', (show) =>
        withTraps(cartridge.bundle, list.add, (trapped) => deepReplays(trapped, replays[0]!, search, show)),
      );
      await checkAll(context, deep);
    }
  } finally {
    context.otherProcess.close();
  }
  const { findings, allowed, unusedPatterns } = list;
  return { findings, allowed, unusedPatterns, searchedRuns: deep.length };
}

function checkAll(context: CheckContext, replays: readonly Replay[]): Promise<void> {
  return withProgress('checking', async (show) => {
    for (const [index, replay] of replays.entries()) {
      const onProgress = (share: number): void => show((index + share) / replays.length);
      if (await new ReplayCheck(context, replay, onProgress).fails()) return;
    }
  });
}

async function withProgress<T>(label: string, work: (show: (share: number) => void) => Promise<T>): Promise<T> {
  const progress = new Progress(label);
  try {
    return await work(progress.show);
  } finally {
    progress.clear();
  }
}
