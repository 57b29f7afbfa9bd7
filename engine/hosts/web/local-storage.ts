import { UserError } from '../../../common/errors.js';

let hasWaited = false;

/**
 * Chromium starts a page before its main process has noted the navigation. A page from a file that asks for its storage
 * in between gets an empty one, which is never saved. Reading the cookies waits for that process.
 */
export function openStorage(name: 'localStorage' | 'sessionStorage'): Storage {
  if (location.protocol === 'file:' && !hasWaited) void document.cookie;
  hasWaited = true;
  return window[name];
}

/** Runs `work` on the browser's storage. A sandboxed frame is denied that, and it can also be full. */
export function withStorage<T>(work: (storage: Storage) => T): T {
  try {
    return work(openStorage('localStorage'));
  } catch (error) {
    throw storageError(error);
  }
}

export function storageError(error: unknown): UserError {
  const isFull = (error as DOMException | undefined)?.name === 'QuotaExceededError';
  return new UserError(isFull ? "The browser's storage is full." : "This page may not use the browser's storage.");
}
