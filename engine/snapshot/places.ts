import { isObject } from './constants.js';
import { type Fields, itemsOf, shapeOf } from './shape.js';

/** How an object leads to something that it holds: a field, an index, a Map's key, or a position in a Map or Set. */
export type Step = string | number | { readonly get: string | number } | { readonly nth: number; readonly of: Listing };
type Listing = 'keys' | 'values';

/** As it would be written in code, such as `.enemies` or `[3]`. */
export function labelOf(step: Step): string {
  if (typeof step === 'number') return `[${step}]`;
  if (typeof step === 'string') return /^[a-z_$][\w$]*$/i.test(step) ? `.${step}` : `[${JSON.stringify(step)}]`;
  return 'get' in step ? `.get(${JSON.stringify(step.get)})` : `.${step.of}()[${step.nth}]`;
}

export function* stepsFrom(object: object): Generator<[step: Step, value: unknown], void, undefined> {
  const shape = shapeOf(object);
  for (const key of shape.keys) yield [key, (object as Fields)[key]];
  const items = itemsOf(object, shape);
  for (const [index, item] of items.entries()) {
    const key = items[index - 1];
    if (shape.kind === 'array') yield [index, item];
    else if (shape.kind === 'view') yield ['buffer', item];
    else if (shape.kind === 'set') yield [{ nth: index, of: 'values' }, item];
    else if (index % 2 === 0) yield [{ nth: index / 2, of: 'keys' }, item];
    else if (typeof key === 'string' || typeof key === 'number') yield [{ get: key }, item];
    else yield [{ nth: (index - 1) / 2, of: 'values' }, item];
  }
}

/** Undefined if the step leads nowhere. */
export function follow(holder: unknown, step: Step): unknown {
  if (!isObject(holder)) return undefined;
  if (typeof step !== 'object') return (holder as Fields)[step];
  if ('get' in step) return holder instanceof Map ? holder.get(step.get) : undefined;
  return holder instanceof Map || holder instanceof Set ? [...holder[step.of]()][step.nth] : undefined;
}

/** Somewhere that a value stands in a graph. */
export interface Place {
  readonly value: unknown;
  readonly parent?: Place;
  /** The label of the step from the parent. */
  readonly step: string;
  /** Where this same object was first met, if it is shared. */
  readonly original?: Place;
}

/** Every place in a graph, nearest first. A shared object is entered once. */
export function* placesIn(root: unknown, name: string): Generator<Place, void, undefined> {
  const top: Place = { value: root, step: name };
  const entered = new Map<object, Place>(isObject(root) ? [[root, top]] : []);
  yield top;
  for (const [object, parent] of entered) {
    for (const [step, value] of stepsFrom(object)) {
      const original = isObject(value) ? entered.get(value) : undefined;
      const place: Place = { value, parent, step: labelOf(step), original };
      if (isObject(value) && !original) entered.set(value, place);
      yield place;
    }
  }
}

export function pathOf(place: Place): string {
  const steps: string[] = [];
  for (let at: Place | undefined = place; at; at = at.parent) steps.push(at.step);
  steps.reverse();
  return (steps.length > 40 ? [...steps.slice(0, 20), ' ... ', ...steps.slice(-20)] : steps).join('');
}
