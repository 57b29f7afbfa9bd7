import { catchUserError } from '../../../common/errors.js';
import type { Volume } from '../../audio/options.js';
import type { GameStore } from '../progress/store.js';
import { MAX_LEVEL } from './page.js';

/** Preferences by name. A value of undefined takes one back to its default. */
export type Changes = Readonly<Record<string, string | number | boolean | undefined>>;

const DAMAGED = 'The stored options are damaged, so the defaults are in use.';

/**
 * What one player has chosen in the menu. No tick can read it, and it is never sent to anyone.
 *
 * It is stored as one flat object of the values that were set, such as `{ "music": 4, "key 1 jump": "k" }`. A change
 * is laid over what the store holds at that moment, so two tabs keep each other's. Whoever reads a value checks it.
 */
export class Preferences {
  /** It goes up whenever a value may have changed. */
  revision = 0;
  /** Why the values could not be read or stored, the last time that was tried. */
  problem: string | undefined;
  readonly #store: GameStore | undefined;
  #values: Readonly<Record<string, unknown>> = {};
  /** The changes that the store has refused so far. They hold until the game is closed. */
  #unstored: Changes = {};

  constructor(store?: GameStore) {
    this.#store = store;
    this.reload();
  }

  get muted(): boolean {
    return this.get('muted') === true;
  }

  levelOf(name: keyof Volume): number {
    const level = this.get(name);
    return typeof level === 'number' && level >= 0 && level <= MAX_LEVEL ? Math.round(level) : MAX_LEVEL;
  }

  get(name: string): unknown {
    return this.#values[name];
  }

  set(changes: Changes): void {
    this.#unstored = { ...this.#unstored, ...changes };
    if (!this.reload()) return;
    this.#attempt((store) => {
      store.update('options', () => `${JSON.stringify(this.#values, null, 2)}\n`);
      [this.#unstored, this.problem] = [{}, undefined];
      return true;
    });
  }

  /** Takes in what other tabs or processes have stored. Returns whether the store could be read. */
  reload(): boolean {
    const stored = this.#attempt((store) => {
      const values = parseObject(store.read('options') ?? '{}');
      if (!values) this.problem = DAMAGED;
      return values ?? {};
    });
    this.#values = { ...(stored ?? this.#values), ...this.#unstored };
    this.revision++;
    return stored !== undefined;
  }

  #attempt<T>(work: (store: GameStore) => T): T | undefined {
    return catchUserError(
      () => this.#store && work(this.#store),
      (message) => {
        this.problem = `${message} Options last only until the game is closed.`;
      },
    );
  }
}

function parseObject(json: string): Record<string, unknown> | undefined {
  try {
    const value = JSON.parse(json);
    return value?.constructor === Object ? value : undefined;
  } catch {
    return undefined;
  }
}
