// Every run is recorded, so old recordings have to be deleted.

import { readdirSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import { catchUserError } from '../../common/errors.js';
import { createFile, isSameFile, statOf } from '../../common/node/disk.js';
import { dataFolder } from './data-folder.js';

const [MAX_FILES, MAX_BYTES] = [200, 100 * 1024 * 1024];
/** The newest files are kept whatever their size, since their games may still be running. */
const ALWAYS_KEPT = 5;
const MAX_KNOWN_CARTRIDGES = 2000;
/** Milliseconds after which a half-written file can only be one that a killed process left. */
const STALE = 24 * 3600 * 1000;

/** The names that rcade gives to the replays that it records by itself. */
const AUTOMATIC = /^[a-z0-9_-]+-\d{4}-\d\d-\d\d-\d{6}(-cut|-crash|-old)?(-\d+)?\.csv$/;
const DRAFT = /^\..+\.[0-9a-f]{8}\.tmp$/;

/** Protects an automatic replay from deletion, because the user has named it in a command. */
export function keepForGood(path: string): void {
  const name = basename(path);
  if (!AUTOMATIC.test(name) || !isSameFile(path, join(dataFolder(), 'replays', name))) return;
  catchUserError(() => createFile(join(dataFolder(), 'kept', name), ''));
}

/**
 * Deletes the oldest automatic replays past the limits, and temporary files that killed processes left. It ignores
 * failures.
 */
export function clearOut(): void {
  const kept = new Set(filesIn('kept').map(({ name }) => name));
  const [replays, cartridges] = [filesIn('replays'), filesIn('cartridges')];
  let bytes = 0;
  const surplus = replays
    .filter(({ name }) => AUTOMATIC.test(name) && !kept.has(name))
    .filter(({ size }, index) => {
      bytes += size;
      return index >= ALWAYS_KEPT && (index >= MAX_FILES || bytes > MAX_BYTES);
    });
  const drafts = [...replays, ...cartridges, ...['', 'saves', 'savestates', 'screenshots'].flatMap(filesIn)].filter(
    ({ name, time }) => DRAFT.test(name) && Date.now() - time > STALE,
  );
  for (const { path } of [...surplus, ...drafts, ...cartridges.slice(MAX_KNOWN_CARTRIDGES)]) {
    try {
      rmSync(path);
    } catch {
      // Another running game may have deleted it first.
    }
  }
}

/** Newest first. */
function filesIn(folder: string): { name: string; path: string; size: number; time: number }[] {
  try {
    const files = readdirSync(join(dataFolder(), folder), { withFileTypes: true }).filter((entry) => entry.isFile());
    return files
      .map(({ name }) => {
        const path = join(dataFolder(), folder, name);
        const { size = 0, mtimeMs: time = 0 } = statOf(path) ?? {};
        return { name, path, size, time };
      })
      .sort((a, b) => b.time - a.time);
  } catch {
    return [];
  }
}
