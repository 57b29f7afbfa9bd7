import { abandonGame } from '../state/index.js';
import { CartridgeError, type Phase } from './cartridge-error.js';

/** One call of a cartridge's `startup`, `custom` or `draw`. */
export interface GameCall {
  readonly game: string;
  readonly phase: Phase;
  readonly tick: number;
  /** The tick has been run before, so this is a rollback, a seek or a reload. */
  readonly isRepeat: boolean;
  /** What the call has set on the world that made it. */
  readonly world: { phase: Phase | undefined; ticks: number };
}

/** The call that is running, for host code that game code calls or that interrupts it. */
export const gameCall: { current: GameCall | undefined } = { current: undefined };

export function isGameCodeRunning(): boolean {
  return gameCall.current !== undefined;
}

export function errorIn({ game, phase, tick }: GameCall, cause: unknown): CartridgeError {
  return new CartridgeError(`${game} failed in ${phase} on tick ${tick}`, cause, tick, phase);
}

/** Terminated code skips every `finally`. This cleans up after such a call, and returns the error to report. */
export function abortCall(call: GameCall, cause: unknown): CartridgeError {
  if (call.phase !== 'draw') call.world.ticks = call.tick;
  call.world.phase = gameCall.current = undefined;
  abandonGame();
  return errorIn(call, cause);
}
