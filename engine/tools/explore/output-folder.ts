import { accessSync, constants, mkdtempSync, readFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createNumberedFile, makeFolder, onDisk, replaceFile, statOf } from '../../../common/node/disk.js';
import { formatReplay } from '../../../inputs/csv/writer.js';
import type { Evidence } from './findings.js';
import { REPORT_MARK } from './report.js';

/** In characters. An error's message may be longer than a row can be. */
const MAX_NOTE_LENGTH = 4000;

/** Makes the folder before the search begins, so that a bad path does not lose its results. */
export function prepareFolder(path: string | undefined): string {
  if (path === undefined) return onDisk(tmpdir(), 'write', () => mkdtempSync(join(tmpdir(), 'rcade-explore-')));
  onDisk(path, 'write', () => {
    makeFolder(path);
    accessSync(path, constants.W_OK);
  });
  return path;
}

/** Writes a file such as `goal-won.csv`. If an earlier search left one, this one gets a number. */
export function saveReplay(folder: string, { kind, name, tick, message, run }: Evidence): string | null {
  if (!run || tick === null) return null;
  const words = name.replace(/^.*[/\\](?=[^/\\]*:\d+$)/, '').match(/[a-z0-9]+/gi) ?? [];
  const file = `${[kind, ...words].join('-').slice(0, 60)}.csv`;
  const notes = [{ tick, text: `rcade explore found this: ${message.slice(0, MAX_NOTE_LENGTH)}` }];
  return createNumberedFile(join(folder, file), formatReplay({ ...run, notes }));
}

/** Replaces an earlier report, but no other file. */
export function saveReport(folder: string, page: string): string {
  const path = join(folder, 'report.html');
  const isReport =
    statOf(path)?.isFile() && onDisk(path, 'read', () => readFileSync(path, 'utf8')).includes(REPORT_MARK);
  if (!isReport) return createNumberedFile(path, page);
  replaceFile(path, page);
  return path;
}
