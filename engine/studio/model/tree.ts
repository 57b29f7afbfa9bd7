import type { Machine } from '../../core/machine.js';
import { isObject } from '../../snapshot/constants.js';
import { type Difference, describeValue } from '../../snapshot/outline.js';
import { follow, labelOf, type Step, stepsFrom } from '../../snapshot/places.js';

/** The way from the top of the tree to a value, such as `['objects', 'enemies', 3, 'x']`. */
export type Path = readonly Step[];

/** All that the hash covers, but for the tick. */
export function treeOf({ world }: Machine): object {
  const { ticks: _, ...engine } = world.describe();
  return { objects: world.objects, ...engine };
}

export function valueAt(tree: unknown, path: Path): unknown {
  return path.reduce(follow, tree);
}

export function nameOf(path: Path): string {
  return path.map(labelOf).join('').slice(1);
}

function isTypedArray(value: unknown): value is Uint8Array {
  return ArrayBuffer.isView(value) && !(value instanceof DataView);
}

/** Unlike a walk of the graph, this shows a typed array's elements, and not its buffer. */
export function childrenOf(object: object): Iterable<[Step, unknown]> {
  if (object instanceof ArrayBuffer) return new Uint8Array(object).entries();
  return isTypedArray(object) ? object.entries() : stepsFrom(object);
}

interface Pair {
  readonly first: unknown;
  readonly second: unknown;
  readonly step?: Step;
  readonly parent?: Pair;
}

/** Where two trees differ, nearest first. Objects in `ignored` are not entered, which keeps a cycle from leading back up. */
export function* differences(
  first: unknown,
  second: unknown,
  ignored: readonly unknown[] = [],
): Generator<Difference, void, undefined> {
  const entered = new Set(ignored);
  const queue: Pair[] = [{ first, second }];
  for (const pair of queue) {
    const { first: a, second: b } = pair;
    if (Object.is(a, b) || entered.has(a)) continue;
    const texts = { first: describeValue(a), second: describeValue(b) };
    if (!isObject(a) || !isObject(b) || texts.first !== texts.second) yield { path: pathTo(pair), ...texts };
    if (!isObject(a) || !isObject(b)) continue;
    entered.add(a);
    for (const child of unequalChildren(a, b)) queue.push({ ...child, parent: pair });
  }
}

/** A child that only one of them has is told by the two containers' sizes or keys. */
function* unequalChildren(a: object, b: object): Generator<Pair, void, undefined> {
  if (isTypedArray(a) && isTypedArray(b)) {
    for (let step = 0; step < a.length && step < b.length; step++) {
      if (!Object.is(a[step], b[step])) yield { first: a[step], second: b[step], step };
    }
    return;
  }
  const others = [...childrenOf(b)];
  let index = 0;
  for (const [step, first] of childrenOf(a)) {
    const other = others[index++];
    if (typeof step === 'string' ? !(step in b) : !other) continue;
    const second = typeof step === 'string' ? follow(b, step) : other![1];
    if (!Object.is(first, second)) yield { first, second, step };
  }
}

function pathTo(pair: Pair): string {
  const steps: Step[] = [];
  for (let at = pair; at.parent; at = at.parent) steps.push(at.step!);
  return nameOf(steps.reverse());
}

export function differ(first: unknown, second: unknown, ignored?: readonly unknown[]): boolean {
  return !differences(first, second, ignored).next().done;
}
