import { dependenciesOf, isDeepFrozen } from '../values/constants.js';
import type { Part } from './part.js';

/** About what the JS engine spends on an object with its entry among the constants, and on one field. */
const [OBJECT_BYTES, FIELD_BYTES] = [80, 16];

/**
 * The memory behind deep-frozen objects that a snapshot points to. A game that uses Immer freezes a new state on every
 * tick, and then only the snapshots keep the old ones alive, so they must count towards the history's budget.
 */
class FrozenPart implements Part {
  readonly parent = undefined;
  readonly roots: object[] = [];
  #bytes: number | undefined;

  /** Weighing visits every object, so it waits until the budget asks, which it does only for a keyframe. */
  get bytes(): number {
    this.#bytes ??= weigh(this.roots.splice(0));
    return this.#bytes;
  }

  get chainBytes(): number {
    return this.bytes;
  }
}

const parts = new WeakMap<object, Part>();

/** The parts for the deep-frozen objects among these values. An object keeps its part, so it is counted only once. */
export function frozenPartsOf(values: readonly unknown[]): Set<Part> {
  const found = new Set<Part>();
  const fresh = new FrozenPart();
  for (const value of values) {
    if (!isDeepFrozen(value)) continue;
    if (!parts.has(value)) {
      parts.set(value, fresh);
      fresh.roots.push(value);
    }
    found.add(parts.get(value)!);
  }
  return found;
}

function weigh(roots: readonly object[]): number {
  const reached = new Set(roots);
  let bytes = 0;
  for (const object of reached) {
    bytes += OBJECT_BYTES;
    for (const value of dependenciesOf(object)) {
      bytes += FIELD_BYTES + (typeof value === 'string' ? value.length : 0);
      if (isDeepFrozen(value)) reached.add(value);
    }
  }
  return bytes;
}
