// Compiled modules are kept in memory for reloads. Those of npm packages, which are large and seldom change, are also
// kept in node_modules/.cache/rcade for the next run.

import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { replaceFile, statOf } from '../../common/node/disk.js';
import { sha256 } from '../../common/node/sha256.js';

/** Each copy of rcade has its own entries on disk, so that two copies do not overwrite each other's. */
const COMPILER_FOLDER = dirname(fileURLToPath(import.meta.url));

/** Only the latest version of each module is kept. */
const inMemory = new Map<string, { readonly key: string; readonly result: unknown }>();

/** `id` tells apart the pieces of one file, and `input` is everything else that the result, a JSON value, depends on. */
export function cached<T>(file: string, id: string, input: string, compile: () => T): T {
  // The result names lines of the file, which a new comment moves without changing the input.
  const key = `${versionOf(file)} ${input}`;
  const known = inMemory.get(file + id);
  if (known?.key === key) return known.result as T;
  const packages = /^.*?[/\\]node_modules(?=[/\\])/.exec(file)?.[0];
  const result = packages
    ? cachedOnDisk(join(packages, '.cache/rcade', `${sha256(COMPILER_FOLDER + file + id)}.json`), key, compile)
    : compile();
  inMemory.set(file + id, { key, result });
  return result;
}

function cachedOnDisk<T>(path: string, input: string, compile: () => T): T {
  const key = sha256(compilerVersion() + input);
  const saved = unlessFailing(() => JSON.parse(readFileSync(path, 'utf8')));
  if (saved?.key === key) return saved.result;
  const result = compile();
  unlessFailing(() => replaceFile(path, JSON.stringify({ key, result })));
  return result;
}

/** A cache that is missing, damaged or read-only only costs time. */
function unlessFailing<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

let compiler: string | undefined;

/** Changes whenever rcade is installed or built again. */
function compilerVersion(): string {
  compiler ??= readdirSync(COMPILER_FOLDER)
    .map((name) => versionOf(join(COMPILER_FOLDER, name)))
    .join();
  return compiler;
}

function versionOf(file: string): string {
  const stats = statOf(file);
  return stats?.isFile() ? `${stats.size} ${stats.mtimeMs}` : '';
}
