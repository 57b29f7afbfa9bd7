// What the copier asks about objects whose state is not all in their properties.

/** Reaches the private members of one class's instances, or the state of a generator. */
export interface HiddenState {
  /** One for each value, such as `#health`. A base class's come first. */
  readonly names: readonly string[];
  /**
   * Makes an instance without running any of the author's code. `plain` is an empty object of the right prototype and
   * kind, such as a Map, which this may or may not use. The result may already have the first few of `keys`.
   */
  create(plain: object, keys: readonly string[]): object;
  /** Undefined for an object that has the prototype but was not made by the class, as with `Object.create`. */
  read(instance: object): unknown[] | undefined;
  /** Must be called on every restore, once all Maps and Sets are filled, even if the values are the same as before. */
  write(instance: object, values: readonly unknown[]): void;
}

/** What is known about the objects that inherit from one prototype. */
export interface ClassTraits {
  /** It covers the base classes too. */
  readonly hidden?: HiddenState;
  /** Instances cannot be restored, for this reason. */
  readonly refusal?: string;
  /** An instance is copied like a plain object, whatever it inherits from, but hashed as an empty object of kind 17. */
  readonly unhashed?: boolean;
  /** What the inspector shows in place of an instance's properties. */
  readonly contents?: (instance: never) => [name: string, value: unknown][];
}

const traits = new WeakMap<object, ClassTraits>();

export function setTraits(prototype: object, given: ClassTraits): void {
  traits.set(prototype, { ...traitsOf(prototype), ...given });
}

/** The traits of the nearest class that has any. They are set when a class is defined, so the answer may be cached. */
export function traitsOf(prototype: object | null): ClassTraits | undefined {
  return prototype ? (traits.get(prototype) ?? traitsOf(Object.getPrototypeOf(prototype))) : undefined;
}

const compiled = new WeakSet<object>();

export function markCompiled(prototype: object): void {
  compiled.add(prototype);
}

/** Whether the compile step saw this very class. If it did not, the class may have private members that nothing reaches. */
export function isCompiled(prototype: object): boolean {
  return compiled.has(prototype);
}

const kept = new WeakSet<object>();

/** Marks an object that snapshots point to and never copy, such as one that was made while the modules loaded. */
export function keepByReference<T extends object>(object: T): T {
  kept.add(object);
  return object;
}

export function isKept(object: object): boolean {
  return kept.has(object);
}
