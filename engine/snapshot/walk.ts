import { UserError } from '../../common/errors.js';
import { compiledCodec } from './codec.js';
import { ConstantFinder } from './constants.js';
import { pathOf, pathsIn } from './paths.js';
import { itemsOf, refusalOf, type Shape, shapeOf } from './shape.js';
import { OBJECT, SHARED, Tape, type Writer } from './tape.js';
import type { Trail } from './trail.js';

/** Compiling costs about as much as saving this many objects without it. */
const USES_TO_COMPILE = 200;

/** Far past what any game could tick in time. They bound the depth of nesting too, which has no limit of its own. */
const [MAX_OBJECTS, MAX_VALUES] = [2_000_000, 20_000_000];

const FUNCTION_REFUSAL =
  'is a function, which cannot be restored. Make it a method of a class, or store a name and look the function up.';

/** A snapshot shares the constants that it meets. The hash enters them, since it counts them by content. */
export type Constants = 'share' | 'enter';

/** Writes a graph to a tape, breadth first, so that no depth of nesting can overflow the stack. */
export class Walk implements Writer {
  readonly tape: Tape;
  /** The numbers of the objects that are frozen, sealed or closed to new fields. Only a walk that shares looks. */
  readonly locked = new Set<number>();
  readonly #root: unknown;
  readonly #trail: Trail;
  readonly #shares: boolean;
  readonly #constants = new ConstantFinder();
  readonly #examined = new Set<Shape>();
  #holder: object | undefined;

  /** The trail holds the objects afterwards. This throws at the first thing that could not be restored. */
  constructor(root: unknown, trail: Trail, constants: Constants) {
    this.tape = new Tape(trail.last);
    this.#root = root;
    this.#trail = trail;
    this.#shares = constants === 'share';
    trail.begin();
    this.write(this.tape.extend(1), root);
    this.#writeObjects();
    trail.last = this.tape;
  }

  write(at: number, value: unknown): void {
    const { tape } = this;
    if (typeof value === 'number') {
      tape.cells[at] = value;
      return;
    }
    const number = typeof value === 'object' && value !== null ? this.#numberOf(value) : -1;
    if (typeof value === 'function' && !this.#isConstant(this.#holder)) this.#refuse(value, FUNCTION_REFUSAL);
    tape.tags[at] = number < 0 ? SHARED : OBJECT;
    tape.cells[at] = number < 0 ? tape.shared.push(value) - 1 : number;
  }

  #writeObjects(): void {
    const { tape } = this;
    const trail = this.#trail;
    let shape: Shape | undefined;
    for (let number = 0; number < trail.count; number++) {
      const object = trail.objects[number]!;
      this.#holder = object;
      // Neighbours in an array are nearly always alike.
      if (!shape?.codec.fits(object)) shape = this.#shapeOf(object, trail.last?.shapes[number]);
      tape.shapes[number] = shape;
      shape.codec.save(object, tape, tape.extend(shape.keys.length), this);
      if (shape.kind !== 'object') this.#writeItems(object, shape);
    }
    tape.shapes.length = trail.count;
  }

  #writeItems(collection: object, shape: Shape): void {
    // An array can be long without holding anything, so this comes before its items are listed.
    if (Array.isArray(collection) && this.tape.length + collection.length > MAX_VALUES) {
      this.#refuse(
        collection,
        `has a length of ${collection.length}, and the RAM may hold ${MAX_VALUES} values. Use a typed array or a Map.`,
      );
    }
    const items = itemsOf(collection, shape);
    const at = this.tape.extend(1 + items.length);
    this.tape.cells[at] = items.length;
    for (let index = 0; index < items.length; index++) this.write(at + 1 + index, items[index]);
  }

  /** -1 for a constant that is shared. */
  #numberOf(object: object): number {
    const trail = this.#trail;
    const isExpected = trail.expects(object);
    const isLocked = this.#shares && !Object.isExtensible(object);
    // What the last walk copied can have become a constant only by being frozen.
    if (this.#shares && (isLocked || !isExpected) && this.#constants.has(object)) return -1;
    const number = isExpected ? trail.follow() : trail.meet(object);
    if (number === MAX_OBJECTS)
      throw new UserError(`objects holds more than the ${MAX_OBJECTS} objects that the RAM may.`);
    if (isLocked) this.locked.add(number);
    return number;
  }

  #shapeOf(object: object, guess: Shape | undefined): Shape {
    if (guess && this.#examined.has(guess) && guess.codec.fits(object)) return guess;
    const shape = shapeOf(object);
    if (++shape.uses === USES_TO_COMPILE) shape.codec = compiledCodec(shape) ?? shape.codec;
    if (this.#examined.has(shape)) return shape;
    const refusal = refusalOf(object, shape);
    if (!refusal) this.#examined.add(shape);
    else if (!this.#isConstant(object)) this.#refuse(object, refusal);
    return shape;
  }

  #isConstant(object: object | undefined): boolean {
    return object !== undefined && this.#constants.has(object);
  }

  /** Paths cost time, so one is looked for only once something is known to be wrong. */
  #refuse(value: unknown, refusal: string): never {
    for (const place of pathsIn(this.#root, 'objects')) {
      if (place.value === value) throw new UserError(`${pathOf(place)} ${refusal}`);
    }
    throw new UserError(`something in objects ${refusal}`);
  }
}
