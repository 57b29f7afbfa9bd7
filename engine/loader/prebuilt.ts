// Starting esbuild takes most of a short command's time, so the bundled games are compiled when rcade itself is built.
import { readFileSync } from 'node:fs';
import { basename, dirname, join, relative } from 'node:path';
import { replaceFile } from '../../common/node/disk.js';
import { packageRoot } from '../../common/node/package-root.js';
import { Hasher } from '../state/index.js';
import type { Bundle } from './bundle-type.js';

interface Prebuilt extends Omit<Bundle, 'entry'> {
  /** The digest of the files. Their paths are stored relative to the game's folder. */
  readonly digest: string;
}

function pathFor(entry: string): string {
  return join(packageRoot(), 'dist/games', `${basename(dirname(entry))}.json`);
}

function digestOf(files: readonly string[]): string {
  const hasher = new Hasher();
  for (const file of files) hasher.bytes(new Uint8Array(readFileSync(file)).buffer);
  return hasher.finish();
}

export function prebuild({ entry, files, ...rest }: Bundle): void {
  const nearby = files.map((file) => relative(dirname(entry), file).replaceAll('\\', '/'));
  replaceFile(pathFor(entry), JSON.stringify({ ...rest, files: nearby, digest: digestOf(files) } satisfies Prebuilt));
}

/** Returns undefined unless this is a bundled game whose files have not changed since it was built. */
export function prebuiltBundle(entry: string): Bundle | undefined {
  if (entry !== join(packageRoot(), 'games', basename(dirname(entry)), 'index.ts')) return undefined;
  try {
    const { files: nearby, digest, ...rest }: Prebuilt = JSON.parse(readFileSync(pathFor(entry), 'utf8'));
    const files = nearby.map((file) => join(dirname(entry), file));
    return digestOf(files) === digest ? { ...rest, entry, files } : undefined;
  } catch {
    return undefined;
  }
}
