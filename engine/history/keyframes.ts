import type { Part } from '../state/index.js';
import type { Store, StoredSnapshot } from './store.js';

/** A multiple of the backup's and the fastest pair's periods, so a keyframe rarely costs a snapshot of its own. */
const FIRST_SPACING = 90;

/**
 * Snapshots that are spread evenly over the whole run, which bounds the cost of any seek. When they outgrow the
 * budget, every second one is dropped: ticks 90, 180, 270, 360 become 180, 360, and the next is 540.
 */
export class Keyframes<S extends StoredSnapshot> implements Store<S> {
  readonly name = 'keyframes';
  readonly #budget: number;
  readonly #others: number;
  readonly #byTick = new Map<number, S>();
  /** How many snapshots and other parts hold each part. */
  readonly #holders = new Map<Part, number>();
  #spacing = FIRST_SPACING;
  #bytes = 0;
  #last = 0;

  /** `others` is how many snapshots the other stores hold. Up to half of the budget is left for those. */
  constructor(budgetBytes: number, others: number) {
    this.#budget = budgetBytes;
    this.#others = others;
  }

  wants(tick: number): boolean {
    return tick % this.#spacing === 0 && !this.#byTick.has(tick);
  }

  keep(state: S): void {
    this.#byTick.set(state.tick, state);
    this.#count(state, 1);
    this.#last = Math.max(this.#last, state.tick);
    const alone = (state.parts ?? []).reduce((bytes, part) => bytes + part.chainBytes, state.bytes);
    const room = this.#budget - Math.min(this.#others * alone, this.#budget / 2);
    while (this.#bytes > room) {
      this.#spacing *= 2;
      for (const tick of this.#byTick.keys()) if (tick % this.#spacing !== 0) this.#drop(tick);
    }
  }

  dropAfter(tick: number): void {
    if (tick >= this.#last) return;
    // This counts back from the end, so that a short rollback costs the same however many keyframes there are.
    for (let at = this.#last - (this.#last % this.#spacing); at > tick; at -= this.#spacing) this.#drop(at);
    this.#last = tick;
    // A run that is cut short has room for close keyframes again.
    while (this.#spacing > FIRST_SPACING && this.#spacing > tick) this.#spacing /= 2;
  }

  newest(tick: number): S | undefined {
    const from = Math.min(tick, this.#last);
    for (let at = from - (from % this.#spacing); at > 0; at -= this.#spacing) {
      const state = this.#byTick.get(at);
      if (state) return state;
    }
    return undefined;
  }

  states(): S[] {
    return [...this.#byTick.values()];
  }

  #drop(tick: number): void {
    const state = this.#byTick.get(tick);
    if (state) this.#count(state, -1);
    this.#byTick.delete(tick);
  }

  /** A part counts once, from when it gets its first holder until it loses its last. */
  #count({ bytes, parts = [] }: S, change: 1 | -1): void {
    this.#bytes += change * bytes;
    for (const first of parts) {
      for (let part: Part | undefined = first; part; part = part.parent) {
        const before = this.#holders.get(part) ?? 0;
        if (before + change > 0) this.#holders.set(part, before + change);
        else this.#holders.delete(part);
        if (before > 0 && before + change > 0) break;
        this.#bytes += change * part.bytes;
      }
    }
  }
}
