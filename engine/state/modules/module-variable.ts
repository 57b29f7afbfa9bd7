import { type HiddenState, markCompiled, setTraits } from '../runtime/hidden.js';

/** A variable that a function of the program assigns to, as an object whose one hidden value is the variable's. */
export class ModuleVariable {
  readonly #get: () => unknown;
  readonly #set: (value: unknown) => void;

  constructor(get: () => unknown, set: (value: unknown) => void) {
    this.#get = get;
    this.#set = set;
  }

  get value(): unknown {
    return this.#get();
  }

  /** Whether a getter reads this very variable, and not another one of the same name. */
  isReadBy(get: () => unknown): boolean {
    const value = this.#get();
    this.#set(this);
    const isSame = get() === this;
    this.#set(value);
    return isSame;
  }

  static readonly hidden: HiddenState = {
    names: ['value'],
    create: (plain) => plain,
    read: (it: ModuleVariable) => [it.#get()],
    write: (it: ModuleVariable, [value]) => it.#set(value),
  };
}

markCompiled(ModuleVariable.prototype);
setTraits(ModuleVariable.prototype, { hidden: ModuleVariable.hidden });
