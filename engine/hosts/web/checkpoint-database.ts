import { fromBase64url, toBase64url } from '@exodus/bytes/base64.js';
import { createStore, del, get, set } from 'idb-keyval';
import * as v from 'valibot';
import { catchUserError } from '../../../common/errors.js';
import { parseJson } from '../../../common/json.js';
import type { CheckpointStore } from '../../play/progress/saved-games.js';
import type { GameStore } from '../../play/progress/store.js';
import { storageError } from './local-storage.js';

type Listing = Pick<GameStore, 'read' | 'update'> & { keyOf(item: 'games'): string };

const database = /* @__PURE__ */ createStore('rcade', 'saved games');

/** Marks an entry of the list that holds the saved game itself, instead of its key in IndexedDB. */
const INLINE = 'data:';

/**
 * A page's saved games, in IndexedDB. A game needs their names on its first tick, before IndexedDB could answer, so those
 * are listed in the browser's other storage. The list also has each game's key, which outlasts a change of `id`.
 */
export class CheckpointDatabase implements CheckpointStore {
  readonly #store: Listing;
  /** What IndexedDB has not confirmed yet. */
  readonly #writing = new Map<string, Uint8Array>();

  constructor(store: Listing) {
    this.#store = store;
  }

  names(): string[] {
    return [...keysIn(this.#store.read('games')).keys()];
  }

  async read(name: string): Promise<Uint8Array | undefined> {
    const key = keysIn(this.#store.read('games')).get(name);
    if (key?.startsWith(INLINE)) return fromBase64url(key.slice(INLINE.length));
    return key === undefined ? undefined : inDatabase(() => get(key, database));
  }

  async write(name: string, bytes: Uint8Array | undefined): Promise<void> {
    const key = `${this.#store.keyOf('games')}:${name}`;
    if (!bytes) {
      this.#writing.delete(name);
      this.#list(name, undefined);
      return inDatabase(() => del(key, database));
    }
    this.#writing.set(name, bytes);
    await inDatabase(() => set(key, bytes, database));
    if (this.#writing.get(name) !== bytes) return;
    this.#list(name, key);
    this.#writing.delete(name);
  }

  /**
   * Call this when the page may be closing, which would abort the writes to IndexedDB. Each unwritten game is put in the
   * list itself, if the storage has room for it.
   */
  secure(): void {
    for (const [name, bytes] of this.#writing) catchUserError(() => this.#list(name, INLINE + toBase64url(bytes)));
  }

  #list(name: string, key: string | undefined): void {
    this.#store.update('games', (text) => {
      const keys = keysIn(text);
      if (key) keys.set(name, key);
      else keys.delete(name);
      return JSON.stringify([...keys]);
    });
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
