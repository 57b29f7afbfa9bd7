import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { namesIn, onDisk, replaceFile, statOf } from '../../../common/node/disk.js';
import { dataFolder } from '../../storage/data-folder.js';
import type { Draft, Offer } from '../protocol.js';

const DRAFT_NAME = /^([0-9a-f+]+)-([0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})(?:-([0-9a-f]{16}))?\.csv$/;
/** For a draft whose name has no base. No file has this revision, so saving over one asks first. */
const UNKNOWN_BASE = '0'.repeat(16);

/** The unsaved edits of each page, as replay files in the data folder. A file's name holds the rest of its `Draft`. */
export class DraftFolder {
  readonly #folder = join(dataFolder(), 'drafts');

  /** The drafts of these subjects, apart from the open ones. Newest first. */
  offers(subjects: readonly string[], open: readonly string[]): Offer[] {
    return this.#files()
      .filter((file) => !open.includes(file.id) && file.subjects.some((subject) => subjects.includes(subject)))
      .map(({ id, base, path }) => {
        const text = onDisk(path, 'read', () => readFileSync(path, 'utf8'));
        return { id, base, name: path, text, time: statOf(path)?.mtimeMs ?? 0 };
      })
      .sort((a, b) => b.time - a.time);
  }

  write({ id, subjects, base, text }: Draft): void {
    const path = join(this.#folder, `${subjects.join('+')}-${id}-${base}.csv`);
    replaceFile(path, text);
    this.remove(id, path);
  }

  remove(id: string, exceptPath?: string): void {
    for (const { path } of this.#files().filter((file) => file.id === id && file.path !== exceptPath)) {
      onDisk(path, 'write', () => rmSync(path, { force: true }));
    }
  }

  #files(): (Omit<Draft, 'text'> & { readonly path: string })[] {
    return namesIn(this.#folder).flatMap((name) => {
      const [, subjects, id, base = UNKNOWN_BASE] = DRAFT_NAME.exec(name) ?? [];
      return subjects && id ? [{ subjects: subjects.split('+'), id, base, path: join(this.#folder, name) }] : [];
    });
  }
}
