import { isObject } from '../../../common/objects.js';
import { hiddenContentsOf } from '../runtime/contents.js';
import { traitsOf } from '../runtime/hidden.js';
import { wasRedefined } from '../runtime/redefined.js';
import type { ClassInfo } from '../values/classes.js';
import type { Fields } from '../values/codec.js';
import { capturedBy } from '../values/constants.js';
import { FUNCTION_KEYS } from '../values/exact-shape.js';
import { HOLE, itemsOf } from '../values/items.js';
import { announcedSerializerOf } from '../values/serializers.js';
import { infoOf, type Shape, visibleShapeOf } from '../values/shape.js';

/** How an object leads to something that it holds. A step can always be written as JSON. */
export type Step =
  | string
  | number
  /** The key of a Map's entry. */
  | { readonly get: string | number }
  /** A position in a Map or a Set. */
  | { readonly nth: number; readonly of: 'keys' | 'values' }
  /** What code cannot reach from outside by a string key: a private member, a captured variable or a symbol key. */
  | { readonly hidden: string };

/** The steps from a root to a value, such as `['objects', 'enemies', 3, 'x']`. */
export type Path = readonly Step[];

/** A step as it is written in code, such as `.enemies` or `[3]`. */
export function labelOf(step: Step): string {
  if (typeof step === 'number') return `[${step}]`;
  if (typeof step === 'string') return /^[a-z_$][\w$]*$/i.test(step) ? `.${step}` : `[${JSON.stringify(step)}]`;
  if ('hidden' in step) return step.hidden.startsWith('#') ? `.${step.hidden}` : `.<${step.hidden}>`;
  return 'get' in step ? `.get(${JSON.stringify(step.get)})` : `.${step.of}()[${step.nth}]`;
}

/** A path as it is written in code, such as `objects.enemies[3].x`. */
export function nameOf(path: Path): string {
  return path.map(labelOf).join('').replace(/^\./, '');
}

/** Whether a value can hold other values. Use this, and not `isObject`, to decide whether to look inside it. */
export function isContainer(value: unknown): value is object {
  if (typeof value !== 'function') return isObject(value);
  return capturedBy(value) !== undefined || Object.keys(value).length > 0;
}

export function isTypedArray(value: unknown): value is Uint8Array {
  return ArrayBuffer.isView(value) && !(value instanceof DataView);
}

type Steps = Generator<[step: Step, value: unknown], void, undefined>;

/**
 * Everything that an object refers to. A typed array leads to its buffer, and a closure to what it has captured.
 * With `info`, it shows the object as it is stored, and not as its class wants to be seen.
 */
export function* stepsFrom(object: object, info?: ClassInfo): Steps {
  const serializer = !info && announcedSerializerOf(object);
  if (serializer) return yield [{ hidden: 'saved' }, serializer.save(object)];
  const shape = visibleShapeOf(object, info ?? infoOf(object));
  if (shape.kind === 'engine') return;
  if (shape.kind !== 'proxy' && (info || !traitsOf(shape.prototype)?.contents)) {
    // A getter of the game's may change something when it is called.
    const mayCall = !info && !wasRedefined(object);
    for (const key of shape.keys as string[]) {
      if (mayCall) yield [key, (object as Fields)[key]];
      else yield* stepsToProperty(object, key);
    }
    yield* stepsToItems(object, shape);
    yield* stepsToUnlisted(object, shape);
  }
  if (!info) for (const [hidden, value] of hiddenContentsOf(object)) yield [{ hidden }, value];
  else
    for (const [at, value] of info.hidden?.read(object)?.entries() ?? [])
      yield [{ hidden: info.hidden!.names[at]! }, value];
}

function* stepsToProperty(object: object, key: string | symbol): Steps {
  const { value, get, set } = Object.getOwnPropertyDescriptor(object, key)!;
  if (get) yield [{ hidden: `get ${String(key)}` }, get];
  if (set) yield [{ hidden: `set ${String(key)}` }, set];
  if (!get && !set) yield [typeof key === 'string' ? key : { hidden: String(key) }, value];
}

function* stepsToItems(object: object, shape: Shape): Steps {
  const items = itemsOf(object, shape);
  for (let at = 0, index = 0; at < items.length; at++, index++) {
    const [key, item] = [items[at - 1], items[at]];
    if (shape.kind === 'array') yield [index, item];
    else if (shape.kind === 'view') yield ['buffer', item];
    else if (shape.kind === 'set') yield [{ nth: index, of: 'values' }, item];
    else if (index % 2 === 0) yield [{ nth: index / 2, of: 'keys' }, item];
    else if (typeof key === 'string' || typeof key === 'number') yield [{ get: key }, item];
    else yield [{ nth: (index - 1) / 2, of: 'values' }, item];
    // Only the first of a run of empty slots is listed.
    if (item === HOLE) index += (items[++at] as number) - 1;
  }
}

/** The fields that `Object.keys` leaves out. */
function* stepsToUnlisted(object: object, { kind, keys }: Shape): Steps {
  const names = kind === 'object' || kind === 'closure' ? Object.getOwnPropertyNames(object) : [];
  const isUnlisted = (name: string): boolean =>
    !keys.includes(name) && !(kind === 'closure' && FUNCTION_KEYS.includes(name));
  const unlisted = names.length > keys.length ? names.filter(isUnlisted) : [];
  for (const key of [...unlisted, ...Object.getOwnPropertySymbols(object)]) yield* stepsToProperty(object, key);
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
  if ('hidden' in step) return [...stepsFrom(holder)].find(([other]) => labelOf(other) === labelOf(step))?.[1];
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
  return (steps.length > 40 ? [...steps.slice(0, 20), ' ... ', ...steps.slice(-20)] : steps)
    .join('')
    .replace(/^\./, '');
}
