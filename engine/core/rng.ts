import alea from 'seedrandom/lib/alea.js';
import { quote, UserError } from '../../common/errors.js';
import { markEngineClass, nameClasses, shareMembers } from '../state/marks.js';

/** The game's source of random numbers. It is rolled back with the rest of the RAM. */
export interface Rng {
  /** From 0 up to, but not including, 1. */
  next(): number;
  /** A whole number from `low` to `high`, both included. */
  int(low: number, high: number): number;
  pick<T>(items: readonly T[]): T;
  /** Shuffles in place, and returns the same array. */
  shuffle<T>(items: T[]): T[];
}

export interface RngState {
  readonly c: number;
  readonly s0: number;
  readonly s1: number;
  readonly s2: number;
}

/** Replays depend on how many draws each method makes, and in what order. */
export class SeededRng implements Rng {
  #draw: { (): number; state(): RngState };

  constructor(seed: string) {
    this.#draw = alea(seed, { state: true });
  }

  get state(): RngState {
    return this.#draw.state();
  }

  set state(state: RngState) {
    this.#draw = alea('', { state });
  }

  reseed(seed: string): void {
    this.#draw = alea(seed, { state: true });
  }

  copy(): SeededRng {
    return Object.assign(new SeededRng(''), { state: this.state });
  }

  next(): number {
    return this.#draw();
  }

  int(low: number, high: number): number {
    if (!Number.isInteger(low) || !Number.isInteger(high) || low > high) {
      throw new UserError(`rng.int takes two whole numbers, the lower first, not ${quote(low)} and ${quote(high)}.`);
    }
    return low + Math.floor(this.next() * (high - low + 1));
  }

  pick<T>(items: readonly T[]): T {
    if (!(items?.length > 0)) throw new UserError('rng.pick needs an array with something in it.');
    return items[this.int(0, items.length - 1)]!;
  }

  shuffle<T>(items: T[]): T[] {
    for (let i = items.length - 1; i > 0; i--) {
      const j = this.int(0, i);
      [items[i], items[j]] = [items[j]!, items[i]!];
    }
    return items;
  }
}

shareMembers(SeededRng.prototype);
nameClasses({ Rng: SeededRng });
markEngineClass(SeededRng, 'ram.rng');
