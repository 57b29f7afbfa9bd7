import { join } from 'node:path';
import { namesIn, replaceFile } from '../../common/node/disk.js';
import { withLock } from '../../common/node/lock.js';
import type { GameStore, StoredItem } from '../play/progress/store.js';
import { CheckpointFiles } from './checkpoint-files.js';
import { dataFolder, fileNameOf } from './data-folder.js';
import { type Owner, sharedDataPath, stemFor } from './ownership.js';
import { readStoredText } from './stored-text.js';

const ENDINGS: Readonly<Record<StoredItem, string>> = {
  save: '.json',
  copies: '.copies',
  options: '.options',
  games: '.games',
};

/** One game's files in the data folder. */
export class GameFiles implements GameStore {
  readonly lasts = true;
  readonly checkpoints: CheckpointFiles;
  readonly #folder = join(dataFolder(), 'saves');
  readonly #name: string;
  readonly #stem: string;

  constructor(owner: Owner, origin: string | undefined) {
    this.#name = fileNameOf(owner.name);
    this.#stem = stemFor(owner);
    this.checkpoints = new CheckpointFiles(this.#pathOf('games'), origin);
  }

  slotPath(slot: number): string {
    return join(dataFolder(), 'savestates', `${this.#stem}-${slot}.csv`);
  }

  read(item: StoredItem): string | undefined {
    return readStoredText(this.#pathOf(item));
  }

  update(item: StoredItem, change: (text: string | undefined) => string | undefined): void {
    const path = this.#pathOf(item);
    withLock(path, () => {
      const text = change(this.read(item));
      if (text !== undefined) replaceFile(path, text, { sync: true });
    });
  }

  lock(item: StoredItem, work: () => void): void {
    withLock(this.#pathOf(item), work);
  }

  olderCopies(): string[] {
    const name = this.#stem.includes('~') ? this.#name : this.#stem;
    const setAside = namesIn(this.#folder).filter((file) => file.startsWith(`${name}.json`) && file.endsWith('.old'));
    const paths = [sharedDataPath(name), ...setAside.map((file) => join(this.#folder, file))];
    return paths.flatMap((path) => readStoredText(path) ?? []);
  }

  #pathOf(item: StoredItem): string {
    return join(this.#folder, this.#stem + ENDINGS[item]);
  }
}
