/**
 * Numbers the objects of a walk as they are first met. The next walk of the same world meets most of them in the same
 * order, so it keeps the last order as a guess, and looks up only the objects that are out of place.
 */
export class Numbering {
  /** How many objects this walk has met. */
  count = 0;
  /** By number. Those from `count` on are the guess. No object is in the list twice. */
  readonly objects: (object | undefined)[] = [];
  /** An entry is out of date unless `objects` agrees with it. */
  readonly #numbers = new Map<object, number>();

  restart(): void {
    if (this.#numbers.size > 2 * this.count) {
      this.#numbers.clear();
      this.objects.length = 0;
    }
    this.count = 0;
  }

  numberOf(object: object): number {
    const { objects, count } = this;
    if (objects[count] === object) return this.count++;
    const known = this.#numbers.get(object);
    if (known !== undefined && objects[known] === object) {
      if (known < count) return known;
      objects[known] = undefined;
    }
    this.#numbers.set(object, count);
    objects[count] = object;
    return this.count++;
  }
}
