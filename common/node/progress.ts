import { setImmediate } from 'node:timers/promises';
import { printable, progressBar } from '../text.js';
import { exitOnStopSignal } from './signals.js';

/** Seconds. Quick work shows no bar at all. */
const FIRST_SHOWN = 0.3;
const REFRESH = 0.1;

/** A bar on standard error for work that turns out long, if that is a terminal. */
export class Progress {
  readonly #label: string;
  /** Not by `now`, whose clock is trapped while a cartridge is checked. */
  #due = process.uptime() + FIRST_SHOWN;
  #shown = false;
  #stopListening: (() => void) | undefined;

  constructor(label: string) {
    this.#label = printable(label).slice(-40);
  }

  /** Draws the bar if that is due, and says whether it was. */
  readonly show = (share: number): boolean => {
    if (process.uptime() < this.#due) return false;
    this.#due = process.uptime() + REFRESH;
    this.#shown = process.stderr.isTTY;
    if (this.#shown) process.stderr.write(`\r${this.#label} ${progressBar(share)}\x1b[K`);
    return true;
  };

  /** Gives signals their turn. Unless the program has its own use for Ctrl-C, that takes the bar away and leaves. */
  async breathe(): Promise<void> {
    if (!this.#stopListening) {
      this.#stopListening = process.listenerCount('SIGINT') === 0 ? exitOnStopSignal() : () => {};
      process.once('exit', this.clear);
    }
    await setImmediate();
  }

  readonly clear = (): void => {
    if (this.#shown) process.stderr.write('\r\x1b[K');
    this.#stopListening?.();
    process.off('exit', this.clear);
  };
}
