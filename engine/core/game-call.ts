import type { CartridgeError, Phase } from './cartridge-error.js';

/** One call of a cartridge's `startup`, `custom` or `draw`. */
export interface GameCall {
  readonly phase: Phase;
  readonly tick: number;
  /** The tick has been run before, so this is a rollback, a seek or a reload. */
  readonly isRepeat: boolean;
  /** For a call that was terminated and so never returned: cleans up after it, and gives the error to report. */
  abort(cause: unknown): CartridgeError;
}

/** The call that is running, for host code that game code calls or that interrupts it. */
export const gameCall: { current: GameCall | undefined } = { current: undefined };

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
