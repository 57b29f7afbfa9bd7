import type { CheckpointStore } from './saved-games.js';

/** The texts that are kept for one player of one game. */
export type StoredItem = 'save' | 'copies' | 'options' | 'games';

/** Where one game's data is kept: files in the data folder, or a browser's storage. Its methods may throw a UserError. */
export interface GameStore {
  /** False if the system is known to erase this storage by itself. */
  readonly lasts: boolean;
  readonly checkpoints: CheckpointStore;
  read(item: StoredItem): string | undefined;
  /**
   * Replaces an item with what `change` makes of it, while no other program may write it. The item changes whole or not
   * at all, and stays as it is if `change` returns undefined.
   */
  update(item: StoredItem, change: (text: string | undefined) => string | undefined): void;
  /** Runs `work` while no other program may write the item. A browser's storage has no such lock. */
  lock?(item: StoredItem, work: () => void): void;
  /** Save data that rcade 0.1 set aside, or that it kept for all games of this name. */
  olderCopies(): string[];
}
