import type { Replay } from '../../../inputs/replay.js';
import { type AnyRAM, internalsOf } from '../../core/ram.js';
import { type OutlineItem, outline } from '../../history/outline.js';

/** Where a run first left the straight one, and what its RAM held there. */
export interface Divergence {
  readonly tick: number;
  readonly state: readonly OutlineItem[];
}

/** All that the hash covers, in a form that can be compared. */
export function outlineOf(ram: AnyRAM): OutlineItem[] {
  return outline({ objects: ram.objects, ram: internalsOf(ram).world.describe() });
}

/** Plays to the end of a replay by `step`, and stops at the first tick whose hash is not the straight run's. */
export function findDivergence(
  ram: AnyRAM,
  { ticks }: Pick<Replay, 'ticks'>,
  hashes: readonly string[],
  step: (agrees: () => boolean) => void = () => ram.tick(),
): Divergence | undefined {
  const agrees = (): boolean => ram.hash() === hashes[ram.ticks];
  while (agrees()) {
    if (ram.ticks >= ticks || ram.ended) return undefined;
    step(agrees);
  }
  return { tick: ram.ticks, state: outlineOf(ram) };
}
