import { UserError } from '../../../common/errors.js';

/** Runs `work` on the browser's storage. A sandboxed frame is denied that, and it can also be full. */
export function withStorage<T>(work: (storage: Storage) => T): T {
  try {
    return work(localStorage);
  } catch (error) {
    throw storageError(error);
  }
}

export function storageError(error: unknown): UserError {
  const isFull = (error as DOMException | undefined)?.name === 'QuotaExceededError';
  return new UserError(isFull ? "The browser's storage is full." : "This page may not use the browser's storage.");
}
