import { readdirSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { catchUserError } from '../../../common/errors.js';
import { createNumberedFile, onDisk, statOf } from '../../../common/node/disk.js';
import type { Entry } from '../../play/menu/page.js';
import { type FileExchange, type FileUser, MAX_PROGRESS_FILE } from '../../play/menu/progress-page.js';
import { dataFolder, datedPath } from '../../storage/data-folder.js';

/** A browser or a second export adds a number to the name. */
const PROGRESS_FILE = /-progress.*\.json$/;

/**
 * For the window and the terminal, which have no file picker. An export goes to the data folder, and the menu lists the
 * exports that are there, in the current folder and in the user's downloads.
 */
export function folderExchange(game: string, notify: (message: string) => void): FileExchange {
  return {
    give(_, text) {
      notify(`Exported your progress to ${createNumberedFile(datedPath('exports', game, '-progress.json'), text)}`);
    },
    ask(use) {
      const folders = [...new Set([join(dataFolder(), 'exports'), process.cwd(), join(homedir(), 'Downloads')])];
      const notes = ['These are the files named *-progress.json in:', ...folders];
      let entries: Entry[] | undefined;
      return {
        page() {
          entries ??= entriesFor(folders, use);
          return { title: 'import', notes: entries.length > 0 ? notes : [...notes, 'There are none.'], entries };
        },
      };
    },
  };
}

/** Newest first. */
function entriesFor(folders: readonly string[], use: FileUser): Entry[] {
  const files = folders.flatMap((folder) => {
    const names = catchUserError(() => onDisk(folder, 'read', () => readdirSync(folder))) ?? [];
    return names.filter((name) => PROGRESS_FILE.test(name)).map((name) => ({ name, path: join(folder, name) }));
  });
  return files
    .map((file) => ({ ...file, time: statOf(file.path)?.mtimeMs ?? 0 }))
    .sort((a, b) => b.time - a.time)
    .map(({ name, path }) => ({ label: name, act: () => use(name, readProgressFile(path)) }));
}

function readProgressFile(path: string): string | undefined {
  if ((statOf(path)?.size ?? 0) > MAX_PROGRESS_FILE) return undefined;
  return new TextDecoder().decode(onDisk(path, 'read', () => readFileSync(path)));
}
