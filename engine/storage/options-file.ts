import { readFileSync } from 'node:fs';
import { onDisk, replaceFile, statOf } from '../../common/node/disk.js';
import type { PreferenceStore } from '../play/menu/preferences.js';
import { optionsPath } from './data-folder.js';

/** A player's preferences for a game, as a JSON file in the data folder. */
export function optionsFileOf({ name }: { readonly name: string }): PreferenceStore {
  const path = optionsPath(name);
  return {
    read: () => statOf(path) && new TextDecoder().decode(onDisk(path, 'read', () => readFileSync(path))),
    write: (json) => replaceFile(path, json),
  };
}
