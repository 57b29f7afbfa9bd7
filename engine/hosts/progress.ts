import { setImmediate } from 'node:timers/promises';
import { type AnyRAM, RAM } from '../core/ram.js';
import { printable } from '../play/display.js';
import { progressBar } from '../play/status.js';

/** Milliseconds. Quick work shows no bar at all. */
const FIRST_SHOWN = 300;
const REFRESH = 100;

/** A bar on standard error for work that turns out long, if that is a terminal. */
export class Progress {
  readonly #label: string;
  #due = performance.now() + FIRST_SHOWN;
  #shown = false;

  constructor(label: string) {
    this.#label = printable(label).slice(-40);
  }

  get due(): boolean {
    return performance.now() >= this.#due;
  }

  /** Also gives signals their turn. */
  async show(share: number): Promise<void> {
    this.#due = performance.now() + REFRESH;
    this.#shown = process.stderr.isTTY;
    if (this.#shown) process.stderr.write(`\r${this.#label} ${progressBar(share)}\x1b[K`);
    await setImmediate();
  }

  clear(): void {
    if (this.#shown) process.stderr.write('\r\x1b[K');
  }
}

/** Runs a RAM forward to a tick, or its end, as fast as it goes. `each` is called on every tick, the first and last too. */
export async function runTo(
  ram: AnyRAM,
  target: number,
  label: string,
  each?: () => 'stop' | undefined,
): Promise<void> {
  const { timeline } = RAM.internals(ram);
  const progress = new Progress(label);
  try {
    while (each?.() !== 'stop' && ram.ticks < target && !ram.ended) {
      timeline.step(target);
      if (ram.ticks % 16 === 0 && progress.due) await progress.show(ram.ticks / target);
    }
  } finally {
    progress.clear();
  }
}
