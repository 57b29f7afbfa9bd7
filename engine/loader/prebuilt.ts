// Starting esbuild takes most of a short command's time, so the bundled games are compiled when rcade itself is built.
import { readFileSync } from 'node:fs';
import { basename, dirname, join, relative } from 'node:path';
import { replaceFile } from '../../common/node/disk.js';
import { Digest } from '../snapshot/digest.js';
import type { Bundle } from './bundle-type.js';
import { packageRoot } from './find.js';

interface Prebuilt extends Omit<Bundle, 'entry'> {
  /** Of the files, which are relative to the game's folder here. */
  readonly digest: string;
}

function pathFor(entry: string): string {
  return join(packageRoot(), 'dist/games', `${basename(dirname(entry))}.json`);
}

function digestOf(files: readonly string[]): string {
  const digest = new Digest();
  for (const file of files) digest.bytes(new Uint8Array(readFileSync(file)).buffer);
  return digest.finish();
}

export function prebuild({ entry, code, map, files }: Bundle): void {
  const nearby = files.map((file) => relative(dirname(entry), file).replaceAll('\\', '/'));
  replaceFile(pathFor(entry), JSON.stringify({ code, map, files: nearby, digest: digestOf(files) } satisfies Prebuilt));
}

/** Undefined unless this is a bundled game whose files are as they were when it was built. */
export function prebuiltBundle(entry: string): Bundle | undefined {
  if (entry !== join(packageRoot(), 'games', basename(dirname(entry)), 'index.ts')) return undefined;
  try {
    const { code, map, files: nearby, digest }: Prebuilt = JSON.parse(readFileSync(pathFor(entry), 'utf8'));
    const files = nearby.map((file) => join(dirname(entry), file));
    return digestOf(files) === digest ? { entry, code, map, files } : undefined;
  } catch {
    return undefined;
  }
}
