import { CartridgeError, type Failure, isFailure } from '../core/cartridge-error.js';
import { explain } from './places.js';

export function describeFailure(failure: Failure): string {
  return failure instanceof CartridgeError ? explain(failure) : failure.message;
}

/** Runs optional work. If it fails, the failure is reported and the result is undefined. */
export function orReport<T>(report: (message: string) => void, work: () => T): T | undefined {
  try {
    return work();
  } catch (error) {
    if (!isFailure(error)) throw error;
    report(describeFailure(error));
    return undefined;
  }
}
