import { closeSync, openSync, readdirSync, readFileSync, readSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { UserError } from '../../common/errors.js';
import { namesIn, onDisk, statOf } from '../../common/node/disk.js';
import { checkFileSize, type InputDocument, parseDocument } from '../csv/document.js';

/**
 * Reads a whole file, unless it is too large.
 * A pipe or a device does not report its size, so it is read a piece at a time.
 */
export function readBytes(path: string): Buffer {
  return onDisk(path, 'read', () => {
    const stats = statSync(path);
    checkFileSize(path, stats.size);
    if (stats.isFile() || stats.isDirectory()) return readFileSync(path);
    const descriptor = openSync(path, 'r');
    try {
      const [pieces, piece] = [[] as Buffer[], Buffer.alloc(65_536)];
      for (let size = 0, got = readSync(descriptor, piece); got > 0; got = readSync(descriptor, piece)) {
        size += got;
        checkFileSize(path, size);
        pieces.push(Buffer.from(piece.subarray(0, got)));
      }
      return Buffer.concat(pieces);
    } finally {
      closeSync(descriptor);
    }
  });
}

export function readDocument(path: string, onProgress?: (share: number) => void): InputDocument {
  return parseDocument(path, readBytes(path), onProgress);
}

/**
 * The file at this path, or the CSV files under this folder. Hidden folders and `node_modules` are skipped.
 * The path may have the wildcards `*` and `?`, since Windows' shells leave those to the program.
 */
export function csvFilesAt(pattern: string, wanted = /\.csv$/i): string[] {
  const paths = pathsMatching(pattern);
  if (paths.length === 0) throw new UserError(`${pattern}: no file matches this.`);
  return paths.flatMap((path) => csvFilesOf(path, wanted));
}

function pathsMatching(pattern: string): string[] {
  if (!/[*?]/.test(pattern) || statOf(pattern) || dirname(pattern) === pattern) return [pattern];
  const source = basename(pattern)
    .replace(/[$()+.[\\\]^{|}]/g, '\\$&')
    .replaceAll('?', '.')
    .replaceAll('*', '.*');
  const wanted = new RegExp(`^${source}$`, process.platform === 'win32' ? 'iu' : 'u');
  const isWanted = (name: string): boolean => wanted.test(name) && name.startsWith('.') === source.startsWith('\\.');
  return pathsMatching(dirname(pattern)).flatMap((folder) =>
    namesIn(folder)
      .filter(isWanted)
      .sort()
      .map((name) => join(folder, name)),
  );
}

function csvFilesOf(path: string, wanted: RegExp): string[] {
  const files = statOf(path)?.isDirectory() ? csvFilesUnder(path, wanted) : [path];
  if (files.length === 0) throw new UserError(`${path}: there is no .csv file in this folder.`);
  return files;
}

function csvFilesUnder(path: string, wanted: RegExp): string[] {
  const entries = onDisk(path, 'read', () => readdirSync(path, { withFileTypes: true }));
  return entries
    .filter(({ name }) => !name.startsWith('.') && name !== 'node_modules')
    .sort((a, b) => (a.name < b.name ? -1 : 1))
    .flatMap((entry) => {
      const child = join(path, entry.name);
      if (entry.isDirectory()) return csvFilesUnder(child, wanted);
      return wanted.test(entry.name) ? [child] : [];
    });
}
