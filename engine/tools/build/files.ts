import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { UserError } from '../../../common/errors.js';
import { alreadyExists, onDisk, statOf } from '../../../common/node/disk.js';
import { checkTemplate, isGamePage, type Template } from './document.js';

/** The name that itch.io and other sites look for in a zip. */
const INDEX = 'index.html';

export function isZip(path: string): boolean {
  return /\.zip$/i.test(path);
}

/** What to write to this path: the page itself, or a zip that holds it. The same page always gives the same zip. */
export function contentFor(path: string, page: string): Uint8Array {
  const bytes = strToU8(page);
  return isZip(path) ? zipSync({ [INDEX]: bytes }, { level: 9, mtime: new Date(2000, 0) }) : bytes;
}

/** Whether a file holds nothing but an earlier build, so that a new build may replace it without asking. */
export function isEarlierBuild(path: string): boolean {
  const bytes = onDisk(path, 'read', () => readFileSync(path));
  if (!isZip(path)) return isGamePage(bytes.toString());
  try {
    const { [INDEX]: page, ...others } = unzipSync(bytes);
    return page !== undefined && Object.keys(others).length === 0 && isGamePage(strFromU8(page));
  } catch {
    // A file that cannot be read as a zip is not one of ours.
    return false;
  }
}

/** Throws a UserError if a folder has any of these files, unless its page is from an earlier build. */
export function checkFolder(folder: string, page: string, others: readonly string[]): void {
  if (statOf(join(folder, page)) && isEarlierBuild(join(folder, page))) return;
  const taken = [page, ...others].map((name) => join(folder, name)).find(statOf);
  if (taken) throw alreadyExists(taken);
}

export function readTemplate(path: string): Template {
  const bytes = onDisk(path, 'read', () => readFileSync(path));
  const text = bytes.toString();
  if (!bytes.equals(Buffer.from(text))) throw new UserError(`${path} is not UTF-8 text. Save it as UTF-8.`);
  checkTemplate({ path, text });
  return { path, text };
}
