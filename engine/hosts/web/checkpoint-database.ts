import { createStore, del, get, set } from 'idb-keyval';
import * as v from 'valibot';
import { parseJson } from '../../../common/json.js';
import type { CheckpointStore } from '../../play/progress/saved-games.js';
import type { GameStore } from '../../play/progress/store.js';
import { storageError } from './local-storage.js';

type Listing = Pick<GameStore, 'read' | 'update'> & { keyOf(item: 'games'): string };

const database = /* @__PURE__ */ createStore('rcade', 'saved games');

/**
 * A page's saved games, in IndexedDB. A game needs their names on its first tick, before IndexedDB could answer, so those
 * are listed in the browser's other storage. The list also has each game's key, which outlasts a change of `id`.
 */
export class CheckpointDatabase implements CheckpointStore {
  readonly #store: Listing;

  constructor(store: Listing) {
    this.#store = store;
  }

  names(): string[] {
    return [...keysIn(this.#store.read('games')).keys()];
  }

  async read(name: string): Promise<Uint8Array | undefined> {
    const key = keysIn(this.#store.read('games')).get(name);
    return key === undefined ? undefined : inDatabase(() => get(key, database));
  }

  async write(name: string, bytes: Uint8Array | undefined): Promise<void> {
    const key = `${this.#store.keyOf('games')}:${name}`;
    if (bytes) await inDatabase(() => set(key, bytes, database));
    this.#store.update('games', (text) => {
      const keys = keysIn(text);
      if (bytes) keys.set(name, key);
      else keys.delete(name);
      return JSON.stringify([...keys]);
    });
    if (!bytes) await inDatabase(() => del(key, database));
  }
}

function keysIn(text: string | undefined): Map<string, string> {
  return new Map(parseJson(v.array(v.tuple([v.string(), v.string()])), text));
}

async function inDatabase<T>(work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    throw storageError(error);
  }
}
