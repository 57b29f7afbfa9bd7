import { messageOf, UserError } from '../../common/errors.js';

/** Which of a cartridge's functions is running. */
export type Phase = 'startup' | 'custom' | 'draw' | 'migrate';

/** A cartridge threw, or broke one of the engine's rules. `cause` is what was thrown. */
export class CartridgeError extends Error {
  override name = 'CartridgeError';
  /** `ram.ticks` when it happened, if the game had begun. */
  readonly tick: number | undefined;
  /** @internal Undefined when no function of the cartridge was running. */
  readonly phase: Phase | undefined;

  /** @internal */
  constructor(where: string, cause: unknown, tick?: number, phase?: Phase) {
    const kind =
      cause instanceof Error && !(cause instanceof UserError) && cause.name !== 'Error' ? `${cause.name}: ` : '';
    super(`${where}: ${kind}${messageOf(cause)}`, { cause });
    this.tick = tick;
    this.phase = phase;
  }

  /**
   * @internal The length of a replay that reproduces this error. It includes the tick only if running that tick threw.
   */
  get replayLength(): number {
    return (this.tick ?? 0) + Number(this.phase === 'custom' || this.phase === 'startup');
  }
}

export type Failure = UserError | CartridgeError;

/** An error caused by the user or the cartridge. Any other error is a bug in rcade, and keeps its stack trace. */
export function isFailure(error: unknown): error is Failure {
  return error instanceof UserError || error instanceof CartridgeError;
}
