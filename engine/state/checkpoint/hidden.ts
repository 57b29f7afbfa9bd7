// The state that an object keeps outside its fields, as a checkpoint stores it: by name.
import { type AnyFunction, makingOf, type Site } from '../runtime/functions.js';
import { siteOfSharedBody } from '../runtime/generators.js';
import type { HiddenState } from '../runtime/hidden.js';
import { BOXED, PREFIX, type Stop, withPrimes } from '../runtime/names.js';
import { Variable } from '../runtime/variable.js';
import { demand, isCount } from './damage.js';
import { prototypeForUnmatched, setField, unmatched } from './unmatched.js';

/** The indexes of a generator's hidden values. */
const [BODY, LOCALS, STEP] = [0, 2, 3];

const OTHER_CODE = 'has other code around its yield now';

/** A generator is stored with all of its `yield`s, and which of them it waits at. None is stored once it has finished. */
type Position = readonly [yields: readonly (readonly [title: string, digest: string])[], index: number];

export function isGenerator({ names }: HiddenState): boolean {
  return names[STEP] === 'step';
}

function siteOfBody(body: unknown): Site | undefined {
  if (typeof body !== 'function') return undefined;
  return siteOfSharedBody(body) ?? makingOf(body as AnyFunction)?.site;
}

const yieldsBySite = new WeakMap<Site, Position[0]>();

export function storedHidden(hidden: HiddenState, values: unknown[]): unknown[] {
  const site = isGenerator(hidden) && siteOfBody(values[BODY]);
  if (!site) return values;
  if (!yieldsBySite.has(site))
    yieldsBySite.set(
      site,
      site.label![3]!.map(([title, digest]) => [title, digest]),
    );
  return values.map((value, index) => (index === STEP ? [yieldsBySite.get(site), value] : value));
}

/** A private member that is new keeps its first value, unless it may be an old one under another name. */
export function hasKeptNames(hidden: HiddenState | undefined, stored: readonly string[]): boolean {
  const names = withPrimes(hidden?.names ?? []);
  return names.every((name) => stored.includes(name)) || stored.every((name) => names.includes(name));
}

/** Returns the prototype of a stand-in, and writes nothing, for a generator that its new code cannot go on with. */
export function writeHidden(
  object: object,
  hidden: HiddenState,
  stored: ReadonlyMap<string, unknown>,
): object | undefined {
  const present = hidden.read(object)!;
  const values = withPrimes(hidden.names).map((name, index) => (stored.has(name) ? stored.get(name) : present[index]));
  if (isGenerator(hidden) && values[BODY] !== undefined) {
    const [title, , , stops] = siteOfBody(values[BODY])?.label ?? [unmatched(values[BODY])!.name];
    const position = values[STEP] as Position;
    demand(isCount(position[1], position[0].length - 1) && Object(values[LOCALS]) === values[LOCALS], 'generator');
    const problem = stops ? problemOf(stops, position, values[LOCALS] as object) : 'is gone, or uses other variables';
    if (problem) return prototypeForUnmatched('task', title, problem);
    values[STEP] = position[1];
  } else if (isGenerator(hidden)) {
    // The generator that `create` gives has not started, and one with no body must never start.
    demand(values[STEP] === -2, 'generator');
  }
  hidden.write(object, values);
  return undefined;
}

/** What a `yield` is given may change, but its title may not, and it may not trade places with another. */
function problemOf(stops: readonly Stop[], [yields, index]: Position, locals: object): string | undefined {
  const isInPlace = ([title, digest]: Position[0][number], at: number): boolean =>
    title === stops[at]![0] &&
    (digest === stops[at]![1] || stops.every((other, to) => other[1] !== digest || yields[to]![1] === digest));
  if (index > 0 && !(yields.length === stops.length && yields.every(isInPlace))) return 'has other yields now';
  const [, , ...needed] = stops[index]!;
  const isBoxed = (name: string): boolean => name.startsWith(BOXED);
  for (const marked of needed) {
    const name = isBoxed(marked) ? marked.slice(1) : marked;
    const fits = Object.hasOwn(locals, name) && Reflect.get(locals, name) instanceof Variable === isBoxed(marked);
    if (!fits) return name.startsWith(PREFIX) ? OTHER_CODE : `now needs the variable "${name}"`;
  }
  // With one loop fewer, say, the others would get the wrong iterators.
  const isLeftOver = (key: string): boolean =>
    (key.startsWith(PREFIX) || key.endsWith("'")) && !needed.includes(key) && !needed.includes(BOXED + key);
  return Object.keys(locals).some(isLeftOver) ? OTHER_CODE : undefined;
}

/** Shows what an unmatched object held inside as its fields. A generator shows its variables. */
export function exposeInner(standIn: object, inner: ReadonlyMap<string, unknown>): void {
  const isTask = unmatched(standIn)!.kind === 'task';
  for (const [name, value] of isTask ? Object.entries(inner.get('locals')!) : inner) {
    if (!name.startsWith(PREFIX)) setField(standIn, name, value instanceof Variable ? value.value : value);
  }
}
