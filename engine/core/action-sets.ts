import type { Flags } from './types.js';

/** Some of a cartridge's actions, as a bit for each. */
export type ActionSet = bigint;

/** Turns sets of actions into what game code reads. Freezing an object is slow, so each set's is made once. */
export class ActionSets {
  readonly #bits: ReadonlyMap<string, ActionSet>;
  readonly #flags = new Map<ActionSet, Flags>();

  constructor(actions: readonly string[]) {
    this.#bits = new Map(actions.map((action, index) => [action, 1n << BigInt(index)]));
  }

  of(action: string): ActionSet {
    return this.#bits.get(action)!;
  }

  names(set: ActionSet): string[] {
    return [...this.#bits.keys()].filter((action) => set & this.of(action));
  }

  flags(set: ActionSet): Flags {
    let flags = this.#flags.get(set);
    if (!flags) {
      flags = Object.freeze(
        Object.fromEntries(Array.from(this.#bits, ([action, bit]) => [action, (set & bit) !== 0n])),
      );
      this.#flags.set(set, flags);
    }
    return flags;
  }
}
