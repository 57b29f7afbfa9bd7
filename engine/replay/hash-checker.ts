/** The first hash row that a run does not reproduce. */
export interface HashMismatch {
  /** The tick of the last hash that matched before it, or null if none did. */
  readonly lastGood: number | null;
  readonly firstBad: number;
  readonly expected: string;
  /** Undefined if the game ended before that tick. */
  readonly actual: string | undefined;
  /** A description for the user, in whole sentences. */
  readonly message: string;
}

export interface HashReport {
  /** How many hash rows matched, before any mismatch. */
  readonly matched: number;
  readonly mismatch?: HashMismatch;
}

/** Compares the hash rows of a replay with the hashes that a run of it gives. */
export class HashChecker {
  readonly #expected: ReadonlyMap<number, string>;
  /** In ascending order. */
  readonly #ticks: readonly number[];
  #lastTick: number;

  /** Rows after `length` are not played, so they are not checked. */
  constructor(expected: ReadonlyMap<number, string>, length = Infinity) {
    this.#expected = expected;
    this.#ticks = [...expected.keys()].sort((a, b) => a - b);
    this.#lastTick = length;
  }

  /** Whether the run needs to be hashed on this tick. */
  expects(tick: number): boolean {
    return tick <= this.#lastTick && this.#expected.has(tick);
  }

  /** Stops checking after this tick, because the inputs have changed there. */
  forgetAfter(tick: number): void {
    this.#lastTick = Math.min(this.#lastTick, tick);
  }

  /** Checks the rows as far as the run has got. A tick that is missing from `hashes` was skipped by a restore. */
  check(
    run: { readonly ticks: number; readonly ended: boolean },
    hashes: { get(tick: number): string | undefined },
  ): HashReport {
    let matched = 0;
    let lastGood: number | null = null;
    for (const tick of this.#ticks) {
      if (tick > this.#lastTick) break;
      const expected = this.#expected.get(tick)!;
      const actual = hashes.get(tick);
      if (actual === expected) {
        [matched, lastGood] = [matched + 1, tick];
      } else if (actual !== undefined || (run.ended && tick > run.ticks)) {
        const cause = actual
          ? `hash mismatch: the file has ${expected}, and the run gives ${actual}.`
          : `mismatch: the game ended on tick ${run.ticks}, and the file has later hashes.`;
        const message = `${cause} Last good tick: ${lastGood ?? 'none'}. First bad tick: ${tick}.`;
        return { matched, mismatch: { lastGood, firstBad: tick, expected, actual, message } };
      }
    }
    return { matched };
  }
}
