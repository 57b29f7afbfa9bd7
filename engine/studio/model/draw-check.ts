import { CartridgeError } from '../../core/cartridge-error.js';
import { drawScene } from '../../core/draw.js';
import type { Machine } from '../../core/machine.js';
import { SLICE } from '../../core/timeline.js';
import { Scene } from '../../render/scene.js';

/**
 * Draws every tick of a run off screen, to find the first one on which `draw` throws. Drawing costs far more than
 * ticking, so this has a machine of its own, and saving and scrubbing do not wait for it.
 */
export class DrawCheck {
  /** The first tick that has not been drawn successfully. */
  nextTick: number;
  crash: CartridgeError | undefined;
  readonly #machine: Machine;

  constructor(shown: Machine) {
    this.nextTick = shown.timeline.firstTick;
    this.#machine = shown.twin({ periods: [] });
    this.#machine.world.drawsOffScreen = true;
    this.#machine.timeline.editListeners.push((tick) => this.forgetAfter(tick));
  }

  isDone(lastTick: number): boolean {
    return this.crash !== undefined || this.nextTick > lastTick;
  }

  forgetAfter(tick: number): void {
    if (this.nextTick > tick) [this.nextTick, this.crash] = [tick + 1, undefined];
  }

  /** Draws for one time slice. The run must be known to reach `lastTick`. */
  advance(lastTick: number, start: number, now: () => number): void {
    const { ram, timeline } = this.#machine;
    try {
      while (!this.isDone(lastTick) && now() - start < SLICE) {
        timeline.approach(this.nextTick);
        timeline.runSlice(this.nextTick, start, now);
        if (timeline.isShortOf(this.nextTick)) return;
        drawScene(this.#machine, new Scene(ram));
        this.nextTick++;
      }
    } catch (error) {
      if (!(error instanceof CartridgeError)) throw error;
      this.crash = error;
    }
  }
}
