/** Objects that a snapshot shares in place of copying: the ROM's constants, and whatever proved deep-frozen. */
const constants = new WeakSet<object>();

export function isObject(value: unknown): value is object {
  return typeof value === 'object' && value !== null;
}

function isPlain(object: object): boolean {
  const prototype = Object.getPrototypeOf(object);
  return prototype === Object.prototype || prototype === Array.prototype || prototype === null;
}

export function isKnownConstant(object: object): boolean {
  return constants.has(object);
}

/** Makes a ROM's value, and all that it reaches, a constant: frozen where JS allows, and never copied. */
export function makeConstant<T>(root: T): T {
  const reached = new Set<object>(isObject(root) ? [root] : []);
  for (const object of reached) {
    // A typed array cannot be frozen, and a frozen RegExp cannot keep its place in a search.
    if (!ArrayBuffer.isView(object) && !(object instanceof RegExp)) Object.freeze(object);
    constants.add(object);
    for (const child of childrenOf(object)) if (isObject(child)) reached.add(child);
  }
  return root;
}

function childrenOf(object: object): unknown[] {
  if (ArrayBuffer.isView(object)) return [object.buffer];
  const fields = Object.values(Object.getOwnPropertyDescriptors(object)).map((field) => field.value);
  if (object instanceof Map) return [...fields, ...object.keys(), ...object.values()];
  return object instanceof Set ? [...fields, ...object] : fields;
}

/** Answers "is this a constant?" during one walk of the RAM, while nothing can be frozen behind its back. */
export class ConstantFinder {
  /** Frozen objects that lead to something mutable. Without this, a long frozen chain would be searched once a link. */
  readonly #shallow = new Set<object>();

  has(object: object): boolean {
    return constants.has(object) || (!Object.isExtensible(object) && this.#isDeepFrozen(object));
  }

  #isDeepFrozen(root: object): boolean {
    const parents = new Map<object, object | undefined>([[root, undefined]]);
    for (const object of parents.keys()) {
      if (this.#shallow.has(object) || !isPlain(object) || !Object.isFrozen(object)) {
        for (let above = parents.get(object); above; above = parents.get(above)) this.#shallow.add(above);
        return false;
      }
      for (const child of childrenOf(object)) {
        if (isObject(child) && !constants.has(child) && !parents.has(child)) parents.set(child, object);
      }
    }
    for (const object of parents.keys()) constants.add(object);
    return true;
  }
}
