import type { Phase } from './cartridge-error.js';
import { gameCall } from './game-call.js';

/** The `startup` call that begins a run counts as the tick before tick 0. */
const FIRST_STARTUP = -1;

/** Which ticks of a run have written their logs. Twins share one, and so does the same run after a reload. */
export class LoggedTicks {
  #before = FIRST_STARTUP;

  /** `ticks` is `ram.ticks` during the call. */
  has(phase: Phase, tick: number, ticks: number): boolean {
    return (phase === 'startup' && ticks === 0 ? FIRST_STARTUP : tick) < this.#before;
  }

  reach(tick: number): void {
    this.#before = Math.max(this.#before, tick);
  }

  /** Call this when the ticks from here on are new ones, and not repeats as after a rollback. */
  forgetFrom(tick: number): void {
    this.#before = Math.min(this.#before, tick);
  }
}

const LOG_METHODS = ['log', 'info', 'debug', 'warn', 'error', 'table', 'dir', 'trace'] as const;

/** Makes a console ignore what game code logs on a tick that has been run before. Returns a function that undoes it. */
export function logOncePerTick(output: Record<(typeof LOG_METHODS)[number], unknown>): () => void {
  const methods = Object.fromEntries(LOG_METHODS.map((name) => [name, output[name]]));
  const silent = (): void => {};
  // A getter leaves the call itself to the game, so that a browser still shows the game's own line beside the message.
  for (const name of LOG_METHODS) {
    Object.defineProperty(output, name, {
      get: () => (gameCall.current?.isRepeat ? silent : methods[name]),
      set: (method) => Object.assign(methods, { [name]: method }),
    });
  }
  return () => {
    for (const name of LOG_METHODS) Object.defineProperty(output, name, { value: methods[name], writable: true });
  };
}
