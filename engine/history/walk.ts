import { UserError } from '../../inputs/errors.js';
import { pathOf, placesIn } from './places.js';
import { type Shape, Shapes } from './shape.js';

/**
 * The objects of a graph, numbered as they are first met. Looping over `objects` while adding to it
 * is a breadth-first walk, so no depth of nesting can overflow the stack.
 */
export class Walk {
  readonly objects: object[] = [];
  readonly #numbers = new Map<object, number>();
  readonly #shapes = new Shapes();
  readonly #root: unknown;

  constructor(root: unknown) {
    this.#root = root;
  }

  numberOf(object: object): number {
    let number = this.#numbers.get(object);
    if (number === undefined) {
      number = this.objects.push(object) - 1;
      this.#numbers.set(object, number);
    }
    return number;
  }

  shapeOf(object: object): Shape {
    return this.#shapes.of(object);
  }

  /** Paths cost time, so one is looked for only once something is known to be wrong. */
  refuse(value: unknown, refusal = FUNCTION_REFUSAL): never {
    for (const place of placesIn(this.#root, 'objects')) {
      if (place.value === value) throw new UserError(`${pathOf(place)} ${refusal}`);
    }
    throw new UserError(`something in objects ${refusal}`);
  }
}

const FUNCTION_REFUSAL =
  'is a function, which cannot be restored. Make it a method of a class, or store a name and look the function up.';
