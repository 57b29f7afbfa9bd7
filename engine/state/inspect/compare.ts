import { isKept } from '../runtime/hidden.js';
import { isKnownConstant } from '../values/constants.js';
import { describeValue } from './describe.js';
import { isContainer, isTypedArray, labelOf, type PathEnd, pathOf, stepsFrom } from './paths.js';

export interface Difference {
  readonly path: string;
  readonly first: string;
  readonly second: string;
}

/** The label of each step, and the value that it leads to. */
type Children = readonly (readonly [label: string, value: unknown])[];

/** All that the comparison needs to know about one value. */
interface Summary {
  readonly text: string;
  /** Only a container has them. */
  readonly children?: Children;
  /** A typed array's elements, or a buffer's bytes. */
  readonly elements?: Uint8Array;
}

type Summarize = (value: unknown) => Summary;

function summarize(value: unknown): Summary {
  const text = describeValue(value);
  if (!isContainer(value)) return { text };
  const children = Array.from(stepsFrom(value), ([step, child]) => [labelOf(step), child] as const);
  const elements = value instanceof ArrayBuffer ? new Uint8Array(value) : isTypedArray(value) ? value : undefined;
  return { text, children, elements };
}

/** What the objects that were made at load held in one run. All runs share them, so they show one run at a time. */
export type Residents = ReadonlyMap<unknown, Summary>;

const NO_RESIDENTS: Residents = new Map();

/** Records the residents in a graph, so that it can be compared once another run has taken them over. */
export function residentsIn(root: object): Residents {
  const residents = new Map<object, Summary>();
  const reached = new Set([root]);
  for (const object of reached) {
    if (isKept(object)) residents.set(object, detached(summarize(object)));
    for (const [, child] of stepsFrom(object)) if (isContainer(child) && !isKnownConstant(child)) reached.add(child);
  }
  return residents;
}

function detached({ elements, ...summary }: Summary): Summary {
  // The `slice` of a Node Buffer would not copy.
  return { ...summary, elements: elements && Object.getPrototypeOf(Uint8Array).prototype.slice.call(elements) };
}

interface Pair extends PathEnd {
  readonly first: unknown;
  readonly second: unknown;
  readonly parent?: Pair;
}

/** Walks two graphs side by side, breadth first. */
function* compare(
  root: Pair,
  read: Summarize,
  ignored: readonly unknown[],
  residents = NO_RESIDENTS,
): Generator<Difference, void, undefined> {
  const isSame = (first: unknown, second: unknown): boolean => Object.is(first, second) && !residents.has(second);
  const [firstSeen, secondSeen] = [new Map<unknown, Pair>(), new Map<unknown, Pair>()];
  const queue = [root];
  for (const pair of queue) {
    const { first, second } = pair;
    if (isSame(first, second) || ignored.includes(first)) continue;
    const [firstHome, secondHome] = [firstSeen.get(first), secondSeen.get(second)];
    if (firstHome && firstHome === secondHome) continue;
    const [a, b] = [
      firstHome ? alias(firstHome) : read(first),
      secondHome ? alias(secondHome) : (residents.get(second) ?? read(second)),
    ];
    if (a.text !== b.text) yield { path: pathOf(pair), first: a.text, second: b.text };
    if (!a.children || !b.children) continue;
    firstSeen.set(first, pair);
    secondSeen.set(second, pair);
    const isEqual = yield* compareElements(pair, a, b);
    for (const [step, child, other] of pairedChildren(a.children, b.children)) {
      // A view's buffer matters only if the elements are equal. Their bytes can still differ, since there are many NaNs.
      if (isSame(child, other) || (step === '.buffer' && a.elements && !isEqual)) continue;
      queue.push({ first: child, second: other, step, parent: pair });
    }
    // A child that only one side has usually shows in the size or the keys of the containers.
    if (a.text === b.text && !haveSameSteps(a.children, b.children)) {
      yield { path: pathOf(pair), first: listed(a), second: listed(b) };
    }
  }
}

function haveSameSteps(ours: Children, theirs: Children): boolean {
  return ours.length === theirs.length && ours.every(([step], index) => isSameStep(step, theirs[index]![0]));
}

function listed({ text, children = [] }: Summary): string {
  return `${text} with ${children.map(([step]) => step).join(' ') || 'nothing inside'}`;
}

/** The entries of Maps are paired by position, since a difference in their keys is reported for the key itself. */
function isSameStep(first: string, second: string): boolean {
  return first === second || [first, second].every((step) => /^\.(get|values)\(/.test(step));
}

function* pairedChildren(ours: Children, theirs: Children): Generator<[string, unknown, unknown], void, undefined> {
  let byStep: Map<string, unknown> | undefined;
  for (const [index, [step, child]] of ours.entries()) {
    const other = theirs[index];
    if (other && isSameStep(step, other[0])) {
      yield [step, child, other[1]];
    } else {
      byStep ??= new Map(theirs);
      if (byStep.has(step)) yield [step, child, byStep.get(step)];
    }
  }
}

/** Returns whether the elements are all equal. */
function* compareElements(
  parent: Pair,
  { elements: a }: Summary,
  { elements: b }: Summary,
): Generator<Difference, boolean, undefined> {
  let isEqual = a?.length === b?.length;
  for (let index = 0; a && b && index < a.length && index < b.length; index++) {
    if (Object.is(a[index], b[index])) continue;
    isEqual = false;
    const path = pathOf({ parent, step: labelOf(index) });
    yield { path, first: describeValue(a[index]), second: describeValue(b[index]) };
  }
  return isEqual;
}

function alias(home: Pair): Summary {
  return { text: `the same object as ${pathOf(home)}` };
}

/**
 * Where two graphs differ, nearest first: in a value, in the size or keys of a container, or in which objects are
 * shared. Objects in `ignored` are not entered, which keeps a cycle from leading back up. `residents` are those of `second`.
 */
export function differences(
  first: unknown,
  second: unknown,
  ignored: readonly unknown[] = [],
  residents?: Residents,
): Generator<Difference, void, undefined> {
  return compare({ first, second, step: '' }, summarize, ignored, residents);
}

export function differ(first: unknown, second: unknown, ignored?: readonly unknown[], residents?: Residents): boolean {
  return !differences(first, second, ignored, residents).next().done;
}

/**
 * A record of some named graphs, to compare later or in another process. It is a flat list of plain data, in which a
 * child is the index of its summary. The first summary has the roots as its children.
 */
export type Outline = readonly Summary[];

export function outline(roots: Readonly<Record<string, unknown>>): Summary[] {
  const values: unknown[] = [roots];
  const indexes = new Map<object, number>();
  const indexOf = (value: unknown): number => {
    if (!isContainer(value)) return values.push(value) - 1;
    if (!indexes.has(value)) indexes.set(value, values.push(value) - 1);
    return indexes.get(value)!;
  };
  const summaries: Summary[] = [];
  for (const value of values) {
    const summary = detached(summarize(value));
    summaries.push({ ...summary, children: summary.children?.map(([step, child]) => [step, indexOf(child)]) });
  }
  return summaries;
}

/** The nearest difference in the first root that has one. */
export function firstDifference(first: Outline, second: Outline): Difference | undefined {
  const [ours, theirs] = [linked(first), linked(second)];
  for (const [index, [step, root]] of ours.children!.entries()) {
    const pair = { first: root, second: theirs.children![index]![1], step };
    for (const difference of compare(pair, (summary) => summary as Summary, [])) return difference;
  }
  return undefined;
}

/** Replaces each child's index with its summary, and returns the first one. */
function linked(outline: Outline): Summary {
  const summaries = outline.map((summary) => ({ ...summary }));
  for (const summary of summaries) {
    summary.children = summary.children?.map(([step, index]) => [step, summaries[index as number]]);
  }
  return summaries[0]!;
}
