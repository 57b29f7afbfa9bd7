import { Progress } from '../../common/node/progress.js';
import { say } from '../../common/node/say.js';
import type { Machine } from '../core/machine.js';
import { Watchdog } from './watchdog.js';

/**
 * Runs a machine forward to a tick, or to its end, as fast as it goes. `each` is called once on every tick, the first and
 * last too. `mayHang` is for a replay that is not known to finish, such as the recording of a crash.
 */
export async function runTo(
  { ram, timeline }: Machine,
  target: number,
  label: string,
  each?: () => 'stop' | undefined,
  mayHang = false,
): Promise<void> {
  const { firstTick } = timeline;
  const progress = new Progress(label);
  const watchdog = new Watchdog({ onRetry: say });
  // With no signal handler, Ctrl-C ends even an endless loop, so a short replay does not need the watchdog's thread.
  if (mayHang || process.listenerCount('SIGINT') > 0) watchdog.start();
  try {
    let isStopped = each?.() === 'stop';
    await watchdog.run(async () => {
      while (!isStopped && timeline.isShortOf(target)) {
        timeline.step(target);
        isStopped = each?.() === 'stop';
        if (ram.ticks % 16 !== 0 || !progress.show((ram.ticks - firstTick) / (target - firstTick))) continue;
        watchdog.start();
        await progress.handleSignals();
      }
    });
  } finally {
    watchdog.stop();
    progress.clear();
  }
}
