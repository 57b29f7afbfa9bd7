import { readFileSync, renameSync } from 'node:fs';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { createNumberedFile, onDisk, replaceFile, statOf } from '../../common/node/disk.js';
import type { SaveStore } from '../play/save-keeper.js';
import { saveDataPath } from './data-folder.js';

/** A game's save data, as a JSON file in the data folder. */
export function saveFileOf(game: string): SaveStore {
  const path = saveDataPath(game);
  return {
    read: () => statOf(path) && legacyHookDecode(onDisk(path, 'read', () => readFileSync(path))),
    write: (json) => replaceFile(path, json),
    setAside() {
      const aside = createNumberedFile(`${path}.old`, '');
      onDisk(path, 'write', () => renameSync(path, aside));
      return aside;
    },
  };
}
