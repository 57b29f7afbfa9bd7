import { Progress } from '../../../common/node/progress.js';
import type { Replay } from '../../../inputs/replay.js';
import type { Bundle } from '../../loader/bundle.js';
import type { Finding } from './finding.js';
import { scanSource } from './scan.js';
import { Trial } from './trial.js';

/** Looks for whatever would keep a cartridge from replaying. It stops after the first replay that shows something. */
export async function check(bundle: Bundle, replays: readonly Replay[]): Promise<Finding[]> {
  const findings = new Map(scanSource(bundle).map((finding) => [finding.message, finding]));
  const progress = new Progress('checking');
  let shown = false;
  for (const [index, replay] of replays.entries()) {
    const found = (finding: Finding): void => {
      findings.set(finding.message, finding);
      shown ||= finding.kind !== 'source';
    };
    await new Trial(bundle, replay, found, (share) => progress.show((index + share) / replays.length)).run();
    if (shown) break;
  }
  progress.clear();
  return [...findings.values()];
}
