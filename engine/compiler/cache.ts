// Compiled modules are kept in memory for reloads. Those of npm packages, which are large and seldom change, are also
// kept in node_modules/.cache/rcade for the next run.

import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { replaceFile, statOf } from '../../common/node/disk.js';
import { sha256 } from '../../common/node/sha256.js';

export interface CachedModule {
  readonly code: string;
  readonly imports: readonly string[];
  /** Its source map's mappings, which take time to make. */
  mappings(): string;
}

/** Each copy of rcade has its own entries on disk, so that two copies do not overwrite each other's. */
const COMPILER_FOLDER = dirname(fileURLToPath(import.meta.url));

/** Only the latest version of each module is kept. */
const inMemory = new Map<string, { readonly key: string; readonly module: CachedModule }>();

/** `id` tells apart the pieces of one file, and `input` is everything else that the result depends on. */
export function cached(file: string, id: string, input: string, compile: () => CachedModule): CachedModule {
  // The result names lines of the file, which a new comment moves without changing the input.
  const key = `${versionOf(file)} ${input}`;
  const known = inMemory.get(file + id);
  if (known?.key === key) return known.module;
  const packages = /^.*?[/\\]node_modules(?=[/\\])/.exec(file)?.[0];
  const module = packages
    ? onDisk(join(packages, '.cache/rcade', `${sha256(COMPILER_FOLDER + file + id)}.json`), key, compile)
    : compile();
  inMemory.set(file + id, { key, module });
  return module;
}

function onDisk(path: string, input: string, compile: () => CachedModule): CachedModule {
  const key = sha256(compilerVersion() + input);
  const saved = unlessFailing(() => JSON.parse(readFileSync(path, 'utf8')));
  if (saved?.key === key) return { code: saved.code, imports: saved.imports, mappings: () => saved.mappings };
  const { code, imports, mappings: makeMappings } = compile();
  const mappings = makeMappings();
  unlessFailing(() => replaceFile(path, JSON.stringify({ key, code, imports, mappings })));
  return { code, imports, mappings: () => mappings };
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
