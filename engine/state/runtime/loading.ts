// Compiled code says when a cartridge begins and ends loading. In between, it gets the deterministic globals.
import alea from 'seedrandom/lib/alea.js';
import { running } from './running.js';

export const loading = {
  /** A cartridge may import another one. */
  depth: 0,
  /** Set for a replay of format 1 or 2, whose modules loaded with the host's own globals. */
  isNative: false,
  /** Whether that would have made a difference to the last cartridge. */
  hasUsedStandIn: false,
  beforeBegin: (): void => {},
  /** What to do once, when the cartridge that is loading has finished and before any code of a site around it runs. */
  atEnd: [] as (() => void)[],
};

export function beginLoading(): void {
  if (loading.depth++ > 0) return;
  loading.beforeBegin();
  // Modules load once for all runs, so the numbers cannot depend on a run's seed.
  if (!loading.isNative) running.globals = { random: alea('loading', { state: true }), now: () => 0 };
}

export function endLoading(isInSite = false): void {
  if (--loading.depth > 0) return;
  const tasks = loading.atEnd.splice(0);
  loading.depth = 0;
  running.globals = undefined;
  if (isInSite) for (const task of tasks) task();
}

/** Whether the game code that is running, or loading, is for a replay of format 1 or 2. */
export function hasOldRules(): boolean {
  if (running.inGame) return !running.globals?.timers;
  if (loading.depth > 0) loading.hasUsedStandIn = true;
  return loading.isNative;
}
