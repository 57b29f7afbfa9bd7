import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { onDisk, replaceFile, statOf } from '../../../common/node/disk.js';
import { sha256 } from '../../../common/node/sha256.js';
import { dataFolder } from '../../storage/data-folder.js';
import type { Draft } from '../protocol.js';

const DRAFT_NAME = /^(?<subject>[0-9a-f]{16})-(?<id>[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12})\.csv$/;

/** A short name for a path, in hexadecimal. */
export function digestOfPath(path: string): string {
  return sha256(path).slice(0, 16);
}

/**
 * The unsaved edits of each page, as replay files in the data folder. They are not kept in the browser, whose storage
 * is small and belongs to one port. A draft's subject is the path of what was being edited: see `ReplayFile.subject`.
 */
export class DraftFolder {
  readonly #folder = join(dataFolder(), 'drafts');

  /** Newest first. */
  list(subject: string): Draft[] {
    return this.#files()
      .filter((file) => file.subject === digestOfPath(subject))
      .map(({ id, path }) => {
        const text = onDisk(path, 'read', () => readFileSync(path, 'utf8'));
        return { id, name: path, text, time: statOf(path)?.mtimeMs ?? 0 };
      })
      .sort((a, b) => b.time - a.time);
  }

  write(subject: string, id: string, text: string): void {
    replaceFile(join(this.#folder, `${digestOfPath(subject)}-${id}.csv`), text);
  }

  remove(id: string): void {
    for (const { path } of this.#files().filter((file) => file.id === id)) {
      onDisk(path, 'write', () => rmSync(path, { force: true }));
    }
  }

  #files(): { subject: string; id: string; path: string }[] {
    const folder = this.#folder;
    const names = statOf(folder)?.isDirectory() ? onDisk(folder, 'read', () => readdirSync(folder)) : [];
    return names.flatMap((name) => {
      const { subject, id } = DRAFT_NAME.exec(name)?.groups ?? {};
      return subject && id ? [{ subject, id, path: join(folder, name) }] : [];
    });
  }
}
