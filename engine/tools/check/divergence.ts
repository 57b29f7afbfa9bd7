import type { Machine } from '../../core/machine.js';
import { type Outline, outline } from '../../state/inspect/index.js';

/** The tick on which a run first differed from the straight run, and what its RAM held then. */
export interface Divergence {
  readonly tick: number;
  readonly state: Outline;
}

export function outlineOf(machine: Machine): Outline {
  return outline(machine.world.inspect());
}

/** Plays by calling `step`, and stops at the first tick whose fingerprint is not the straight run's. */
export function findDivergence(
  machine: Machine,
  fingerprints: readonly string[],
  step: (agrees: () => boolean) => void = () => machine.ram.tick(),
): Divergence | undefined {
  const { ram } = machine;
  const played = (): number => ram.ticks - machine.timeline.firstTick;
  const agrees = (): boolean => machine.world.fingerprint() === fingerprints[played()];
  while (agrees()) {
    if (played() === fingerprints.length - 1) return undefined;
    step(agrees);
  }
  return { tick: ram.ticks, state: outlineOf(machine) };
}
