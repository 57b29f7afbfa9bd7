import { isObject } from './constants.js';
import { type Fields, itemsOf, shapeOf } from './shape.js';

/** How an object leads to something that it holds: a field, an index, a Map's key, or a position in a Map or Set. */
export type Step = string | number | { readonly get: string | number } | { readonly nth: number; readonly of: Listing };
type Listing = 'keys' | 'values';

/** The steps from a root to a value, such as `['objects', 'enemies', 3, 'x']`. */
export type Path = readonly Step[];

/** A step as it is written in code, such as `.enemies` or `[3]`. */
export function labelOf(step: Step): string {
  if (typeof step === 'number') return `[${step}]`;
  if (typeof step === 'string') return /^[a-z_$][\w$]*$/i.test(step) ? `.${step}` : `[${JSON.stringify(step)}]`;
  return 'get' in step ? `.get(${JSON.stringify(step.get)})` : `.${step.of}()[${step.nth}]`;
}

/** A path as it is written in code, such as `objects.enemies[3].x`. */
export function nameOf(path: Path): string {
  return path.map(labelOf).join('').replace(/^\./, '');
}

/** Whether a value can hold other values. Use this, and not `isObject`, to decide whether to look inside it. */
export function isContainer(value: unknown): value is object {
  return isObject(value);
}

export function isTypedArray(value: unknown): value is Uint8Array {
  return ArrayBuffer.isView(value) && !(value instanceof DataView);
}

/** Everything that an object refers to. A typed array leads to its buffer. */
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

/** What a person expects to see inside an object. A typed array shows its elements, and a buffer shows its bytes. */
export function childrenOf(object: object): Iterable<[Step, unknown]> {
  if (object instanceof ArrayBuffer) return new Uint8Array(object).entries();
  return isTypedArray(object) ? object.entries() : stepsFrom(object);
}

/** Returns undefined if the step leads nowhere. */
export function follow(holder: unknown, step: Step): unknown {
  if (!isContainer(holder)) return undefined;
  if (typeof step !== 'object') return (holder as Fields)[step];
  if ('get' in step) return holder instanceof Map ? holder.get(step.get) : undefined;
  return holder instanceof Map || holder instanceof Set ? [...holder[step.of]()][step.nth] : undefined;
}

export function valueAt(root: unknown, path: Path): unknown {
  return path.reduce(follow, root);
}

/** The last step of a path, linked to the steps before it. */
export interface PathEnd {
  readonly parent?: PathEnd;
  /** The label of the step from the parent. */
  readonly step: string;
}

/** A value in a graph, with the path that leads to it. */
export interface PathNode extends PathEnd {
  readonly value: unknown;
  readonly parent?: PathNode;
  /** If the value is an object that an earlier path also leads to, this is that path. */
  readonly original?: PathNode;
}

/** Every value in a graph, nearest first. An object that several paths lead to is entered only once. */
export function* pathsIn(root: unknown, name: string): Generator<PathNode, void, undefined> {
  const top: PathNode = { value: root, step: name };
  const entered = new Map<object, PathNode>(isContainer(root) ? [[root, top]] : []);
  yield top;
  for (const [object, parent] of entered) {
    for (const [step, value] of stepsFrom(object)) {
      const original = isContainer(value) ? entered.get(value) : undefined;
      const node: PathNode = { value, parent, step: labelOf(step), original };
      if (isContainer(value) && !original) entered.set(value, node);
      yield node;
    }
  }
}

/** The middle of a very long path is left out. */
export function pathOf(node: PathEnd): string {
  const steps: string[] = [];
  for (let at: PathEnd | undefined = node; at; at = at.parent) steps.push(at.step);
  steps.reverse();
  return (steps.length > 40 ? [...steps.slice(0, 20), ' ... ', ...steps.slice(-20)] : steps).join('');
}
