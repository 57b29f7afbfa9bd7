import { UserError } from '../../inputs/errors.js';
import { isObject } from './constants.js';
import { type Shape, Shapes } from './shape.js';

/** Stands for a missing array element, which `in` and `forEach` tell apart from undefined. */
export const HOLE = Symbol('hole');

export type Fields = Record<string, unknown>;

/** What an object holds beside its named fields, in order. A Map gives key, value, key, value. */
export function itemsOf(object: object, { kind }: Shape): readonly unknown[] {
  switch (kind) {
    case 'array': {
      const items = object as unknown[];
      if (!items.includes(undefined)) return items;
      return Array.from({ length: items.length }, (_, i) => (i in items ? items[i] : HOLE));
    }
    case 'map': {
      const items: unknown[] = [];
      Map.prototype.forEach.call(object, (value, key) => items.push(key, value));
      return items;
    }
    case 'set':
      return [...Set.prototype.values.call(object)];
    case 'view':
      return [(object as ArrayBufferView).buffer];
    default:
      return NO_ITEMS;
  }
}

const NO_ITEMS: readonly unknown[] = [];

/** A typed array's length in elements, or a DataView's in bytes. */
export function lengthOfView(view: ArrayBufferView): number {
  return view instanceof DataView ? view.byteLength : (view as Uint8Array).length;
}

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

/** Somewhere that a value stands in a graph. */
export interface Place {
  readonly value: unknown;
  readonly parent?: Place;
  /** How the parent leads here, such as `.enemies` or `[3]`. */
  readonly step: string;
  /** Where this same object was first met, if it is shared. */
  readonly original?: Place;
}

/** Every place in a graph, nearest first. A shared object is entered once. */
export function* placesIn(root: unknown, name: string): Generator<Place, void, undefined> {
  const shapes = new Shapes();
  const top: Place = { value: root, step: name };
  const entered = new Map<object, Place>(isObject(root) ? [[root, top]] : []);
  yield top;
  for (const [object, parent] of entered) {
    for (const [step, value] of stepsFrom(object, shapes.of(object))) {
      const place: Place = { value, parent, step, original: isObject(value) ? entered.get(value) : undefined };
      if (isObject(value) && !place.original) entered.set(value, place);
      yield place;
    }
  }
}

function* stepsFrom(object: object, shape: Shape): Generator<[step: string, value: unknown], void, undefined> {
  for (const key of shape.keys) {
    yield [/^[a-z_$][\w$]*$/i.test(key) ? `.${key}` : `[${JSON.stringify(key)}]`, (object as Fields)[key]];
  }
  const items = itemsOf(object, shape);
  for (const [index, item] of items.entries()) {
    if (shape.kind === 'array') yield [`[${index}]`, item];
    else if (shape.kind === 'view') yield ['.buffer', item];
    else if (shape.kind === 'set') yield [`.values()[${index}]`, item];
    else if (index % 2 === 0) yield [`.keys()[${index / 2}]`, item];
    else yield [mapStep(items[index - 1], (index - 1) / 2), item];
  }
}

function mapStep(key: unknown, index: number): string {
  return typeof key === 'string' || typeof key === 'number' ? `.get(${JSON.stringify(key)})` : `.values()[${index}]`;
}

export function pathOf(place: Place): string {
  const steps: string[] = [];
  for (let at: Place | undefined = place; at; at = at.parent) steps.push(at.step);
  steps.reverse();
  return (steps.length > 40 ? [...steps.slice(0, 20), ' ... ', ...steps.slice(-20)] : steps).join('');
}
