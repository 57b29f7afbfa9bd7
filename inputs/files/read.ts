import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { type InputDocument, parseDocument } from '../csv/document.js';
import { UserError } from '../errors.js';
import { onDisk, statOf } from './disk.js';

const LARGEST_FILE_MIB = 128;
export const LARGEST_FILE = LARGEST_FILE_MIB * 1024 * 1024;

export function checkFileSize(path: string, size: number): void {
  if (size <= LARGEST_FILE) return;
  throw new UserError(`${path}: it is larger than the ${LARGEST_FILE_MIB} MiB that an input file may be.`);
}

export function readDocument(path: string): InputDocument {
  checkFileSize(path, statOf(path)?.size ?? 0);
  return parseDocument(
    path,
    onDisk(path, 'read', () => readFileSync(path)),
  );
}

/** A file stands for itself, and a folder for the CSV files under it, outside hidden folders and `node_modules`. */
export function csvFilesAt(path: string): string[] {
  const files = statOf(path)?.isDirectory() ? csvFilesUnder(path) : [path];
  if (files.length === 0) throw new UserError(`${path}: there is no .csv file in this folder.`);
  return files;
}

function csvFilesUnder(path: string): string[] {
  const entries = onDisk(path, 'read', () => readdirSync(path, { withFileTypes: true }));
  return entries
    .filter(({ name }) => !name.startsWith('.') && name !== 'node_modules')
    .sort((a, b) => (a.name < b.name ? -1 : 1))
    .flatMap((entry) => {
      const child = join(path, entry.name);
      if (entry.isDirectory()) return csvFilesUnder(child);
      return /\.csv$/i.test(entry.name) ? [child] : [];
    });
}
