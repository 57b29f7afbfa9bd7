import type { Steps } from '../../../common/steps.js';
import { SLICE } from '../../core/timeline.js';

/** The seconds of a frame that go to a checkpoint. Once it has been waited for as long as `HURRY_AFTER`, it gets a whole slice. */
const [SHORT_SLICE, HURRY_AFTER] = [0.002, 1];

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

/** Writes the checkpoints of saved games in order, a little on each frame, so that a large world drops none. */
export class SaveQueue {
  readonly #services: SaveQueueServices;
  #saves: Save[] = [];

  constructor(services: SaveQueueServices) {
    this.#services = services;
  }

  get slots(): string[] {
    return this.#saves.map(({ slot }) => slot);
  }

  /** It replaces a save to the same slot that waits. The first one goes on, or a game that saves often would never be saved. */
  add(slot: string, steps: Steps<Uint8Array>): void {
    const others = this.#saves.filter((save, index) => index === 0 || save.slot !== slot);
    this.#saves = [...others, { slot, steps, since: this.#services.now() }];
  }

  /** Call this on every frame. */
  advance(): void {
    const { now } = this.#services;
    if (!this.#saves[0]) return;
    const end = now() + (now() - this.#saves[0].since < HURRY_AFTER ? SHORT_SLICE : SLICE);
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
