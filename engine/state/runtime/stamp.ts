/**
 * A constructor that returns its argument, so a subclass adds its private fields to that object.
 * Such a field is invisible to the program, like an entry in a WeakMap, and several times cheaper.
 */
export class Stamp {
  constructor(object: object) {
    // biome-ignore lint/correctness/noConstructorReturn: this is the purpose of the class
    return object;
  }
}
