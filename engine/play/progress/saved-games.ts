import { catchUserError, quote, UserError } from '../../../common/errors.js';

/** Where one game's checkpoints are kept, by name. Its methods fail with a UserError. */
export interface CheckpointStore {
  names(): string[];
  read(name: string): Promise<Uint8Array | undefined>;
  /** It takes effect whole or not at all. Without bytes, it removes the name. */
  write(name: string, bytes: Uint8Array | undefined): Promise<void>;
}

/** The slots that are in use, and the ones that the last import or erase has set aside. */
export type Shelf = 'slot' | 'kept';

/** One player's saved games for one game: the slots of `ram.saveGame`. */
export class SavedGames {
  /** Whether the game has had a saved game, as far as is known without asking the store. */
  isUsed = false;
  readonly #store: CheckpointStore | undefined;
  /** What is being written, and what the store has refused. That lasts until the game is closed. */
  readonly #unwritten = new Map<string, Uint8Array>();

  /** Without a store, the games last only as long as this object. */
  constructor(store?: CheckpointStore) {
    this.#store = store;
  }

  slots(shelf: Shelf = 'slot'): string[] {
    const names = new Set([...(catchUserError(() => this.#store?.names()) ?? []), ...this.#unwritten.keys()]);
    this.isUsed ||= names.size > 0;
    return [...names].flatMap((name) => (name.startsWith(`${shelf}-`) ? name.slice(shelf.length + 1) : [])).sort();
  }

  async load(slot: string, shelf: Shelf = 'slot'): Promise<Uint8Array> {
    const bytes = this.#unwritten.get(`${shelf}-${slot}`) ?? (await this.#store?.read(`${shelf}-${slot}`));
    if (!bytes) throw new UserError(`there is no saved game called ${quote(slot)}.`);
    return bytes;
  }

  async save(slot: string, bytes: Uint8Array | undefined, shelf: Shelf = 'slot'): Promise<void> {
    const name = `${shelf}-${slot}`;
    this.isUsed = true;
    if (bytes) this.#unwritten.set(name, bytes);
    else this.#unwritten.delete(name);
    if (!this.#store) return;
    await this.#store.write(name, bytes);
    if (this.#unwritten.get(name) === bytes) this.#unwritten.delete(name);
  }

  async loadAll(shelf: Shelf = 'slot'): Promise<Map<string, Uint8Array>> {
    const games = new Map<string, Uint8Array>();
    for (const slot of this.slots(shelf)) games.set(slot, await this.load(slot, shelf));
    return games;
  }

  /** The games that were in use are set aside first, so this can be undone. */
  async replaceAll(games: ReadonlyMap<string, Uint8Array>): Promise<void> {
    const present = await this.loadAll();
    if (present.size > 0) await this.#fill('kept', present);
    await this.#fill('slot', games);
  }

  async #fill(shelf: Shelf, games: ReadonlyMap<string, Uint8Array>): Promise<void> {
    for (const slot of new Set([...games.keys(), ...this.slots(shelf)])) await this.save(slot, games.get(slot), shelf);
  }
}
