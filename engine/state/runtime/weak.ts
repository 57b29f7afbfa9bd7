// What compiled code gets for WeakMap and WeakSet, whose own entries no snapshot could read.
import { defineClass } from './classes.js';
import type { AnyFunction } from './functions.js';
import { setTraits } from './hidden.js';
import { definePrivateMembers, type PrivateMembers } from './private-members.js';
import { sharedTables, WeakTable } from './weak-table.js';

function withTable(Base: new () => object) {
  class Weak extends Base {
    #table = new WeakTable();

    has(key: object): boolean {
      return this.#table.has(key);
    }

    delete(key: object): boolean {
      return this.has(key) && Weak.toChange(this).delete(key);
    }

    static toRead(it: Weak): WeakTable {
      return it.#table;
    }

    static toChange(it: Weak): WeakTable {
      if (sharedTables.has(it.#table)) it.#table = it.#table.copy();
      return it.#table;
    }

    /** A static block in its place would make a built page keep the private field in a slow WeakMap. */
    static privateMembers(): PrivateMembers {
      return {
        names: ['entries'],
        isDerived: true,
        parameters: 0,
        read: (it) => (#table in it ? [it.#table] : undefined),
        write(it, [table]) {
          (it as Weak).#table = table as WeakTable;
        },
      };
    }
  }
  defineClass(Weak);
  setTraits(Weak.prototype, { unhashed: true });
  definePrivateMembers(Weak, Weak.privateMembers());
  return Weak;
}

export function weakMapStandIn(): AnyFunction {
  const Weak = withTable(WeakMap);
  class Restorable extends Weak {
    constructor(entries?: Iterable<[object, unknown]> | null) {
      super();
      for (const entry of entries ?? []) this.set(entry[0], entry[1]);
    }

    get(key: object): unknown {
      return Weak.toRead(this).get(key);
    }

    set(key: object, value: unknown): this {
      Weak.toChange(this).set(key, value);
      return this;
    }
  }
  defineClass(Restorable, 'WeakMap');
  return Restorable;
}

export function weakSetStandIn(): AnyFunction {
  const Weak = withTable(WeakSet);
  class Restorable extends Weak {
    constructor(keys?: Iterable<object> | null) {
      super();
      for (const key of keys ?? []) this.add(key);
    }

    add(key: object): this {
      Weak.toChange(this).set(key, true);
      return this;
    }
  }
  defineClass(Restorable, 'WeakSet');
  return Restorable;
}
