import type { Flags } from './types.js';

/** A set of a cartridge's actions, with one bit for each. */
export type ActionSet = bigint;

/** Turns sets of actions into the objects that game code reads. Freezing is slow, so they are cached. */
export class ActionSets {
  readonly #bits: ReadonlyMap<string, ActionSet>;
  readonly #flags = new Map<ActionSet, Flags>();

  constructor(actions: readonly string[]) {
    this.#bits = new Map(actions.map((action, index) => [action, 1n << BigInt(index)]));
  }

  of(action: string): ActionSet {
    return this.#bits.get(action)!;
  }

  /** An action that the cartridge does not have is left out. */
  from(actions: readonly string[]): ActionSet {
    return actions.reduce((set, action) => set | (this.#bits.get(action) ?? 0n), 0n);
  }

  /** Every set whose flags have been asked for. */
  get used(): ActionSet[] {
    return [...this.#flags.keys()];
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
