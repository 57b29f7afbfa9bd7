import { setImmediate } from 'node:timers/promises';
import { printable, progressBar } from '../text.js';
import { exitOnStopSignal } from './signals.js';

/** Seconds before the bar first appears, so that quick work shows none. */
const FIRST_SHOWN = 0.3;
const REFRESH = 0.1;

/** A progress bar for long work. It is shown on standard error if that is a terminal. */
export class Progress {
  readonly #label: string;
  /** This uses `process.uptime`, because `rcade check` intercepts `performance.now`. */
  #due = process.uptime() + FIRST_SHOWN;
  #shown = false;
  #stopListening: (() => void) | undefined;

  constructor(label: string) {
    this.#label = printable(label).slice(-40);
  }

  /** Draws the bar if an update is due, and returns whether one was. */
  readonly show = (share: number): boolean => {
    if (process.uptime() < this.#due) return false;
    this.#due = process.uptime() + REFRESH;
    this.#shown = process.stderr.isTTY;
    if (this.#shown) process.stderr.write(`\r${this.#label} ${progressBar(share)}\x1b[K`);
    return true;
  };

  /** Lets signal handlers run. Unless the program handles Ctrl-C itself, Ctrl-C clears the bar and exits. */
  async handleSignals(): Promise<void> {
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
