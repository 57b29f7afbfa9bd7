import type { Effect } from '../core/effects.js';
import type { Machine } from '../core/machine.js';

export interface OutboxOptions {
  /** Whether a tick that has just become final is the player's own play. The effects of any other are dropped. */
  isOwn(tick: number): boolean;
  /** Called right after the effect's tick. It may add to the effect, or return undefined to drop it. */
  prepare?(effect: Effect, machine: Machine): Effect | undefined;
  perform(effect: Effect): void;
}

/**
 * Holds each tick's effects until the tick is final, and then has them performed once.
 *
 * Say that tick 100 emits a score. If a late row undoes that tick before it is final, the score is dropped. Once it has
 * been sent, no rollback or rewind sends it again. Only a player who cuts the run before tick 100 plays that tick anew.
 */
export class Outbox {
  readonly #options: OutboxOptions;
  #machine!: Machine;
  /** In tick order. */
  #held: { readonly tick: number; readonly effect: Effect }[] = [];
  /** The ticks before this one have been dealt with for good. */
  #settled = 0;
  /** The first tick that has not been looked at. */
  #next = 0;

  constructor(machine: Machine, options: OutboxOptions) {
    this.#options = options;
    this.follow(machine);
  }

  /** Goes on with another machine, as after a reload of code. The ticks that it repeats have no effects. */
  follow(machine: Machine): void {
    this.#machine = machine;
    machine.timeline.tickListeners.push(() => machine === this.#machine && this.#look());
    machine.timeline.editListeners.push((tick) => machine === this.#machine && this.#undoFrom(tick));
  }

  /** Call this before the run is replaced by one whose past up to this tick comes from a replay or a savestate. */
  startAt(tick: number): void {
    // No late row can reach the old run any more.
    this.#sendBefore(this.#next);
    this.#settled = this.#next = tick;
  }

  /** Call this when the player plays on from a tick. Whatever the run had after it is gone. */
  playFrom(tick: number): void {
    this.#settled = Math.min(this.#settled, tick);
    this.#undoFrom(tick);
  }

  /** Runs a frame's ticks, and sends what is final. If a tick throws, those before it still count. */
  sendAfter<T>(runTicks: () => T): T {
    try {
      return runTicks();
    } finally {
      this.send();
    }
  }

  send(): void {
    const { timeline, world } = this.#machine;
    // A run that has stopped for a saved game to load gets no more late rows.
    this.#sendBefore(Math.min(world.ticks >= timeline.limit ? Infinity : timeline.finalTicks, this.#next));
  }

  #sendBefore(end: number): void {
    const { isOwn, perform } = this.#options;
    this.#settled = Math.max(this.#settled, end);
    while (this.#held[0] && this.#held[0].tick < this.#settled) {
      const { tick, effect } = this.#held.shift()!;
      if (isOwn(tick)) perform(effect);
    }
  }

  #look(): void {
    const { world } = this.#machine;
    const tick = world.ticks - 1;
    if (tick < this.#next) return;
    const { isOwn, prepare } = this.#options;
    for (const asked of world.effects) {
      const effect = prepare && isOwn(tick) ? prepare(asked, this.#machine) : asked;
      if (effect) this.#held.push({ tick, effect });
    }
    this.#next = tick + 1;
  }

  #undoFrom(tick: number): void {
    if (tick >= this.#next) return;
    this.#next = Math.max(tick, this.#settled);
    this.#held = this.#held.filter((it) => it.tick < this.#next);
  }
}
