import { UserError } from '../../../common/errors.js';

export function damaged(problem: string): UserError {
  return new UserError(`the checkpoint is damaged: ${problem}.`);
}

/** `what` names the part of the checkpoint that was tested. */
export function demand(isFine: unknown, what: string): asserts isFine {
  if (!isFine) throw damaged(`its ${what} cannot be read`);
}

/** A checkpoint may hold anything at all, so whatever goes wrong while it is read is reported as damage. */
export function reading<T>(what: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    if (error instanceof UserError) throw error;
    throw Object.assign(damaged(`its ${what} cannot be read`), { cause: error });
  }
}

export function isCount(value: unknown, most: number = Number.MAX_SAFE_INTEGER): value is number {
  return Number.isInteger(value) && (value as number) >= 0 && (value as number) <= most;
}

export function isListOf<T>(value: unknown, test: (item: T) => unknown): value is T[] {
  return Array.isArray(value) && value.every(test);
}

export function isText(value: unknown): value is string {
  return typeof value === 'string';
}
