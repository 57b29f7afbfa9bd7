import { newestOf, type Store, type StoredSnapshot } from './store.js';

export const DEFAULT_PERIODS: readonly number[] = [10, 60, 360, 2160, 8640];

/**
 * Two slots that take turns. With period 10, ticks 20, 40, … go in one and 10, 30, … in the other.
 *
 * At tick 95 the pair holds 80 and 90. A rewind to 75 finds neither of use, so it loads 60 from the
 * next slower pair and recomputes. On the way it saves 70, which replaces 90.
 */
export class LeapfrogPair<S extends StoredSnapshot> implements Store<S> {
  readonly name: string;
  readonly #period: number;
  #slots: (S | undefined)[] = [undefined, undefined];

  constructor(period: number) {
    this.name = `pair ${period}`;
    this.#period = period;
  }

  /** A save two periods or more before the target would be overwritten on the way there. */
  wants(tick: number, target: number): boolean {
    return tick % this.#period === 0 && target - tick < 2 * this.#period;
  }

  keep(state: S): void {
    this.#slots[(state.tick / this.#period) % 2] = state;
  }

  dropAfter(tick: number): void {
    this.#slots = this.#slots.map((state) => (state && state.tick <= tick ? state : undefined));
  }

  newest(tick: number): S | undefined {
    return newestOf(this.#slots, tick);
  }

  states(): S[] {
    return this.#slots.filter((state) => state !== undefined);
  }
}
