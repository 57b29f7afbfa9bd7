/** Taken now, because `rcade check` watches the global one for uses by a game. */
const Reference = WeakRef;

/** The entries of a WeakMap or a WeakSet. It holds its keys weakly too, but it can list them. */
export class WeakTable {
  #values = new WeakMap<object, unknown>();
  #listed = new WeakSet<object>();
  #keys: WeakRef<object>[] = [];
  /** When the list is this long, the keys that are gone are taken out of it. */
  #limit = 0;

  has(key: object): boolean {
    return this.#values.has(key);
  }

  get(key: object): unknown {
    return this.#values.get(key);
  }

  set(key: object, value: unknown): void {
    this.#values.set(key, value);
    if (this.#listed.has(key)) return;
    if (this.#keys.length >= this.#limit) this.listOnly(() => true);
    this.#listed.add(key);
    this.#keys.push(new Reference(key));
  }

  delete(key: object): boolean {
    return this.#values.delete(key);
  }

  clear(): void {
    [this.#values, this.#listed, this.#keys] = [new WeakMap(), new WeakSet(), []];
  }

  entries(): [key: object, value: unknown][] {
    const keys = this.#keys.map((reference) => reference.deref()!).filter((key) => this.has(key));
    return keys.map((key) => [key, this.get(key)]);
  }

  /** Stops listing the keys that the game can no longer reach, without waiting for the garbage collector. */
  listOnly(isReached: (key: object) => boolean): void {
    this.#keys = this.#keys.filter((reference) => {
      const key = reference.deref()!;
      if (this.has(key) && isReached(key)) return true;
      this.#listed.delete(key);
      return false;
    });
    this.#limit = 2 * this.#keys.length + 64;
  }

  copy(): WeakTable {
    const copy = new WeakTable();
    for (const [key, value] of this.entries()) copy.set(key, value);
    return copy;
  }
}

/** The tables that loading left. All runs share them, so a collection copies its table before it first changes it. */
export const sharedTables = /* @__PURE__ */ new WeakSet<WeakTable>();
