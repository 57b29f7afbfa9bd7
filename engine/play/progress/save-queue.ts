import type { Steps } from '../../../common/steps.js';
import { SLICE, SPARE } from '../../core/timeline.js';

/** For this many seconds, a save may wait for a frame that has time to spare. */
const PATIENCE = 0.05;
/** A save that has waited this many seconds gets a whole `SLICE` of each frame. */
const HURRY_AFTER = 1;

interface Save {
  readonly slot: string;
  readonly steps: Steps<Uint8Array>;
  readonly since: number;
}

export interface SaveQueueServices {
  now(): number;
  store(slot: string, checkpoint: Uint8Array): void;
  fail(error: unknown): void;
}

/** Writes the checkpoints of saved games in order, a little on each frame, so that saving drops no frames. */
export class SaveQueue {
  readonly #services: SaveQueueServices;
  #saves: Save[] = [];
  /** When a frame last had no save to work on, or did work on one. */
  #servedAt = -Infinity;

  constructor(services: SaveQueueServices) {
    this.#services = services;
  }

  get slots(): string[] {
    return this.#saves.map(({ slot }) => slot);
  }

  /**
   * Replaces any waiting save to the same slot. The save in progress is kept: otherwise a game that saves often would
   * never finish one.
   */
  add(slot: string, steps: Steps<Uint8Array>): void {
    const others = this.#saves.filter((save, index) => index === 0 || save.slot !== slot);
    this.#saves = [...others, { slot, steps, since: this.#services.now() }];
  }

  /** Call this at the end of every frame, with the time at which that began. */
  advance(start: number): void {
    const { now } = this.#services;
    const [first] = this.#saves;
    const end = first && start - first.since > HURRY_AFTER ? now() + SLICE : start + SPARE;
    if (first && now() >= end && start - this.#servedAt < PATIENCE) return;
    this.#servedAt = start;
    if (!first) return;
    do this.#step();
    while (this.#saves[0] && now() < end);
  }

  finish(): void {
    while (this.#saves[0]) this.#step();
  }

  #step(): void {
    const { slot, steps } = this.#saves[0]!;
    try {
      const step = steps.next();
      if (!step.done) return;
      this.#saves.shift();
      this.#services.store(slot, step.value);
    } catch (error) {
      this.#saves = this.#saves.filter((save) => save.steps !== steps);
      this.#services.fail(error);
    }
  }
}
