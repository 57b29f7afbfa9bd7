import type { Store, StoredSnapshot } from './store.js';

/** The state that a savestate was opened on. The ticks before it were never run, so no other store has it. */
export class PinnedSnapshot<S extends StoredSnapshot> implements Store<S> {
  readonly name = 'pinned';
  #state: S | undefined;

  wants(): boolean {
    return false;
  }

  keep(state: S): void {
    this.#state = state;
  }

  dropAfter(tick: number): void {
    this.#state = this.newest(tick);
  }

  newest(tick: number): S | undefined {
    return this.#state && this.#state.tick <= tick ? this.#state : undefined;
  }

  states(): readonly S[] {
    return this.#state ? [this.#state] : [];
  }
}
