import { mkdirSync, rmSync } from 'node:fs';
import { dirname } from 'node:path';
import { codeOf, makeFolder, onDisk, pause, statOf } from './disk.js';

/** Milliseconds. A lock is held for one small write, so one that is older was left by a process that was killed. */
const STALE = 2000;

/** Runs `work` while no other process holds the lock of this file. The lock is a folder, since making one is atomic. */
export function withLock(path: string, work: () => void): void {
  const lock = `${path}.lock`;
  const release = (): void => onDisk(path, 'write', () => rmSync(lock, { recursive: true, force: true }));
  while (!onDisk(path, 'write', () => tryToMake(lock))) {
    const age = Date.now() - (statOf(lock)?.mtimeMs ?? Date.now());
    if (Math.abs(age) > STALE) release();
    else pause(2);
  }
  try {
    work();
  } finally {
    release();
  }
}

function tryToMake(folder: string): boolean {
  makeFolder(dirname(folder));
  try {
    mkdirSync(folder);
    return true;
  } catch (error) {
    if (codeOf(error) === 'EEXIST') return false;
    throw error;
  }
}
