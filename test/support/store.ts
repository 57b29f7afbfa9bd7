import { UserError } from '../../common/errors.js';

/** A game's store in memory. While `isFull` is set, it refuses every write. */
export class MemoryStore {
  lasts = true;
  isFull = false;
  /** Every text that the save data has been given. */
  writes = [];

  games = new Map();
  checkpoints = {
    names: () => [...this.games.keys()],
    read: async (name) => this.games.get(name),
    write: async (name, bytes) => {
      if (this.isFull) throw new UserError('The disk is full.');
      if (bytes) this.games.set(name, bytes);
      else this.games.delete(name);
    },
  };

  constructor(items = {}) {
    this.items = items;
  }

  get saved() {
    return JSON.parse(this.items.save ?? '{}');
  }

  get copies() {
    return JSON.parse(this.items.copies ?? '[]').map(({ reason, text }) => `${reason} ${text}`);
  }

  read(item) {
    return this.items[item];
  }

  update(item, change) {
    const text = change(this.items[item]);
    if (text === undefined) return;
    if (this.isFull) throw new UserError('The disk is full.');
    this.items[item] = text;
    if (item === 'save') this.writes.push(text);
  }

  olderCopies() {
    return [];
  }
}
