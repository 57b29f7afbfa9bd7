import type { Machine } from '../../core/machine.js';
import { fingerprint } from '../../state/index.js';
import { type Outline, outline } from '../../state/inspect/index.js';

/** The tick on which a run first differed from the straight run, and what its RAM held then. */
export interface Divergence {
  readonly tick: number;
  readonly state: Outline;
}

function stateOf({ world }: Machine): Record<string, unknown> {
  return { objects: world.objects, saveData: world.saveDataOf(1), ram: world.describe() };
}

/** This is stricter than the hash, which leaves out what closures and generators hold, and some bytes of buffers. */
export function fingerprintOf(machine: Machine): string {
  return fingerprint(stateOf(machine));
}

export function outlineOf(machine: Machine): Outline {
  return outline(stateOf(machine));
}

/** Plays by calling `step`, and stops at the first tick whose fingerprint is not the straight run's. */
export function findDivergence(
  machine: Machine,
  fingerprints: readonly string[],
  step: (agrees: () => boolean) => void = () => machine.ram.tick(),
): Divergence | undefined {
  const { ram } = machine;
  const agrees = (): boolean => fingerprintOf(machine) === fingerprints[ram.ticks];
  while (agrees()) {
    if (ram.ticks === fingerprints.length - 1) return undefined;
    step(agrees);
  }
  return { tick: ram.ticks, state: outlineOf(machine) };
}
