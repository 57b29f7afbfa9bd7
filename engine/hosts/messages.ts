import { UserError } from '../../inputs/errors.js';
import { CartridgeError } from '../core/cartridge-error.js';
import { printableLines } from '../play/display.js';
import { explain } from './cartridge/load.js';

/** Messages go to standard error, as text that a terminal will not obey. */
export function say(message: string): void {
  process.stderr.write(`${printableLines(message).join('\n')}\n`);
}

export type Failure = UserError | CartridgeError;

/** A fault of the user's or the cartridge's. Any other error is a bug of ours, and keeps its stack trace. */
export function isFailure(error: unknown): error is Failure {
  return error instanceof UserError || error instanceof CartridgeError;
}

export function describeFailure(failure: Failure): string {
  return failure instanceof CartridgeError ? explain(failure) : failure.message;
}

/** Runs work that play can do without, and reports its failure. */
export function orReport<T>(report: (message: string) => void, work: () => T): T | undefined {
  try {
    return work();
  } catch (error) {
    if (!isFailure(error)) throw error;
    report(describeFailure(error));
    return undefined;
  }
}
