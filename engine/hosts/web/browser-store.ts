import { catchUserError } from '../../../common/errors.js';
import type { AnyROM } from '../../core/rom.js';
import type { GameStore, StoredItem } from '../../play/progress/store.js';
import { CheckpointDatabase } from './checkpoint-database.js';
import { withStorage } from './local-storage.js';

type Item = StoredItem | `slot ${number}`;

/**
 * One game's data in the browser's storage. Players have data under these keys, so their form must not change.
 *
 * A game with no `id` keeps its data under its name. The first game of that name to gain an `id` is its heir, and
 * reads each old item until it has written its own. The old ones stay, since pages of other games may share this site.
 */
export class BrowserStore implements GameStore {
  readonly lasts = !isErasedByBrowser();
  readonly checkpoints: CheckpointDatabase = new CheckpointDatabase(this);
  readonly #name: string;
  readonly #id: string | undefined;
  readonly #isHeir: boolean;

  constructor({ name, id }: AnyROM) {
    this.#name = name;
    this.#id = id;
    this.#isHeir = id === undefined || catchUserError(() => withStorage((it) => heirOf(it, name, id))) === id;
  }

  keyOf(item: Item): string {
    return this.#id === undefined ? keyByName(this.#name, item) : `rcade:id:${this.#id}:${item}`;
  }

  read(item: Item): string | undefined {
    return get(this.keyOf(item)) ?? (this.#isHeir ? get(keyByName(this.#name, item)) : undefined);
  }

  update(item: Item, change: (text: string | undefined) => string | undefined): void {
    const text = change(this.read(item));
    if (text !== undefined) withStorage((storage) => storage.setItem(this.keyOf(item), text));
  }

  olderCopies(): string[] {
    const copies = this.#id === undefined ? [] : [get(keyByName(this.#name, 'save'))];
    const kept = (number: number): string | undefined => get(`rcade:kept-${number}:${this.#name}`);
    for (let number = 1; kept(number) !== undefined; number++) copies.push(kept(number));
    return copies.filter((text) => text !== undefined);
  }
}

function keyByName(name: string, item: Item): string {
  return item.startsWith('slot ') ? `rcade ${name} ${item.slice('slot '.length)}` : `rcade:${item}:${name}`;
}

function get(key: string): string | undefined {
  return withStorage((storage) => storage.getItem(key) ?? undefined);
}

function heirOf(storage: Storage, name: string, id: string): string {
  const key = `rcade:heir:${name}`;
  const heir = storage.getItem(key) ?? id;
  // A storage that is full must still give the game its data.
  catchUserError(() => withStorage(() => storage.setItem(key, heir)));
  return heir;
}

/** Safari, and every browser on iOS, erases the storage of a frame from another site when the browser is closed. */
function isErasedByBrowser(): boolean {
  const origins = Array.from(location.ancestorOrigins ?? []);
  return navigator.vendor.startsWith('Apple') && origins.some((origin) => origin !== location.origin);
}
