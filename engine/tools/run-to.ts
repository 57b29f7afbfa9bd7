import { Progress } from '../../common/node/progress.js';
import type { Machine } from '../core/machine.js';

/** Runs a RAM forward to a tick, or its end, as fast as it goes. `each` is called on every tick, the first and last too. */
export async function runTo(
  { ram, timeline }: Machine,
  target: number,
  label: string,
  each?: () => 'stop' | undefined,
): Promise<void> {
  const progress = new Progress(label);
  try {
    while (each?.() !== 'stop' && ram.ticks < target && !ram.ended) {
      timeline.step(target);
      if (ram.ticks % 16 === 0 && progress.show(ram.ticks / target)) await progress.breathe();
    }
  } finally {
    progress.clear();
  }
}
