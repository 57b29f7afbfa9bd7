import type { Replay } from '../../../inputs/replay.js';
import type { Machine } from '../../core/machine.js';
import { type OutlineItem, outline } from '../../snapshot/outline.js';

/** Where a run first left the straight one, and what its RAM held there. */
export interface Divergence {
  readonly tick: number;
  readonly state: readonly OutlineItem[];
}

/** All that the hash covers, in a form that can be compared. */
export function outlineOf({ ram, world }: Machine): OutlineItem[] {
  return outline({ objects: ram.objects, ram: world.describe() });
}

/** Plays to the end of a replay by `step`, and stops at the first tick whose hash is not the straight run's. */
export function findDivergence(
  machine: Machine,
  { ticks }: Pick<Replay, 'ticks'>,
  hashes: readonly string[],
  step: (agrees: () => boolean) => void = () => machine.ram.tick(),
): Divergence | undefined {
  const { ram } = machine;
  const agrees = (): boolean => ram.hash() === hashes[ram.ticks];
  while (agrees()) {
    if (ram.ticks >= ticks || ram.ended) return undefined;
    step(agrees);
  }
  return { tick: ram.ticks, state: outlineOf(machine) };
}
