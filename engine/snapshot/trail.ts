import type { Tape } from './tape.js';

/**
 * Numbers the objects of a graph as a walk first meets them, and remembers the order for the next walk.
 *
 * Telling whether an object has been met needs a Map, which costs more than copying the object does. But a game's
 * objects are mostly met in the same order as last time. Say that the last walk met a, b, a, c, and numbered them
 * 0, 1, 0, 2. While this one meets a, b, a, it can give 0, 1, 0 without looking. Only if it then meets d is the Map built.
 */
export class Trail {
  /** By number. Past `count` they are the last walk's. */
  objects: object[] = [];
  count = 0;
  /** What the last walk wrote, which is a good guess at the next one's size and shapes. */
  last: Tape | undefined;
  /** The number that each meeting gave. Past `#met` they are the last walk's. */
  #meetings: number[] = [];
  #met = 0;
  /** Set once the walk has left the last one's way. */
  #numbers: Map<object, number> | undefined;

  /** The meetings of the walk that has just ended. Nothing changes this list, so snapshots can share it. */
  get meetings(): readonly number[] {
    if (this.#met < this.#meetings.length) this.#meetings = this.#meetings.slice(0, this.#met);
    return this.#meetings;
  }

  /** Takes up a restored graph, whose walk is known. */
  resume(objects: object[], meetings: readonly number[], tape: Tape): void {
    [this.objects, this.#meetings, this.last] = [objects, meetings as number[], tape];
  }

  begin(): void {
    this.count = this.#met = 0;
    this.#numbers = undefined;
  }

  /** Whether the last walk met this same object at this point. */
  expects(object: object): boolean {
    return this.#met < this.#meetings.length && this.objects[this.#meetings[this.#met]!] === object;
  }

  /** The number of an object that is expected. */
  follow(): number {
    const number = this.#meetings[this.#met++]!;
    if (number === this.count) this.count++;
    return number;
  }

  /** The number of any object. */
  meet(object: object): number {
    const numbers = this.#numbers ?? this.#leave();
    let number = numbers.get(object);
    if (number === undefined) {
      number = this.count++;
      this.objects.push(object);
      numbers.set(object, number);
    }
    this.#met = this.#meetings.push(number);
    return number;
  }

  #leave(): Map<object, number> {
    this.objects.length = this.count;
    this.#meetings = this.#meetings.slice(0, this.#met);
    this.#numbers = new Map();
    for (let number = 0; number < this.count; number++) this.#numbers.set(this.objects[number]!, number);
    return this.#numbers;
  }
}
