import { mkdirSync, rmSync } from 'node:fs';
import { dirname } from 'node:path';
import { codeOf, makeFolder, onDisk, pause, statOf } from './disk.js';

/** Milliseconds. A lock is held for one small write, so one that is older was left by a process that was killed. */
const STALE = 2000;

/** The files whose locks this thread holds. */
const held = new Set<string>();

/** Runs `work` while no other process holds the lock of this file. The lock is a folder, since making one is atomic. */
export function withLock(path: string, work: () => void): void {
  if (held.has(path)) {
    work();
    return;
  }
  const lock = `${path}.lock`;
  onDisk(path, 'write', () => {
    while (!tryToMake(lock)) {
      if (isStale(lock)) removeStale(lock);
      pause(2);
    }
  });
  held.add(path);
  try {
    work();
  } finally {
    held.delete(path);
    onDisk(path, 'write', () => remove(lock));
  }
}

/** Only one waiting process may remove it. Otherwise the slower one could remove the lock that the other has just made. */
function removeStale(lock: string): void {
  const guard = `${lock}.takeover`;
  if (tryToMake(guard)) {
    if (isStale(lock)) remove(lock);
    remove(guard);
  } else if (isStale(guard)) {
    remove(guard);
  }
}

function isStale(folder: string): boolean {
  return Math.abs(Date.now() - (statOf(folder)?.mtimeMs ?? Date.now())) > STALE;
}

function remove(folder: string): void {
  rmSync(folder, { recursive: true, force: true });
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
