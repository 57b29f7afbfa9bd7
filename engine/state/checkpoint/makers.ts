// How the objects of each kind of group are made, with the code that the game has now.
import { closure } from '../runtime/functions.js';
import type { HiddenState } from '../runtime/hidden.js';
import { PREFIX, withPrimes } from '../runtime/names.js';
import { makeProxy, partsOfProxy } from '../runtime/proxies.js';
import { runAsGame } from '../runtime/running.js';
import { Variable } from '../runtime/variable.js';
import { type ClassInfo, classOf, VIEW_CLASSES } from '../values/classes.js';
import { type Fields, isAssignable, plainCodec, withPrototype } from '../values/codec.js';
import { atFullSize } from '../values/views.js';
import { demand, isCount } from './damage.js';
import { type Group, isCollection } from './graph.js';
import { hasKeptNames } from './hidden.js';
import type { Reading } from './reading.js';
import { titleOfSite } from './sites.js';
import { prototypeForUnmatched, unmatched } from './unmatched.js';
import { nameOfSerializer } from './writer.js';

export interface Maker {
  readonly prototype: object | null;
  readonly hidden?: HiddenState;
  /** Makes an object that is filled later. */
  readonly create?: (row: number) => object;
  /** Whether `create` has already set the fields that refer to no other value. */
  readonly setsLiterals?: boolean;
  /** Makes an object from its inner values, which may still be empty. */
  readonly make?: (inner: readonly unknown[], row: number) => object;
}

/** `lostKey` is a stand-in for a symbol that was one of the keys. */
export function makerOf(
  group: Group,
  keys: readonly PropertyKey[],
  given: unknown,
  lostKey: unknown,
  reading: Reading,
): Maker {
  const { kind, base, inner, attributes } = group;
  if (kind === 'closure') return closureMaker(group, reading);
  if (kind === 'proxy') return { prototype: null, make: ([target, handler]) => makeProxy(target!, handler!) };
  const prototype = (group.class ? reading.vocabulary.prototypes.valueOf(group.class) : given) as object | null;
  demand(typeof prototype === 'object' || group.class, 'classes');
  const name = group.class ?? unmatched(prototype)?.name.replace(/\.prototype$/, '') ?? nameOfClass(prototype);
  const lost = (problem?: string): Maker => {
    const standIn = prototypeForUnmatched('instance', name, problem);
    return { prototype: standIn, create: () => reading.standIn(standIn) };
  };
  if (prototype === undefined || unmatched(prototype)) return lost();
  if (lostKey) return lost(`had the key ${unmatched(lostKey)!.name} that is gone`);
  const info = classOf(prototype);
  if (info.kind !== kind || (kind === 'view' && info.base !== base)) return lost('has another base class now');
  if (kind === 'view') return { prototype, make: (values) => makeView(info, values) };
  if (kind === 'buffer') return { prototype, make: (values) => withPrototype(makeBuffer(values, reading), prototype) };
  demand(kind === 'object' || kind === 'error' || isCollection(kind), 'kinds of object');
  if (inner && !hasKeptNames(info.hidden, inner)) return lost('has other private members now');
  // A class that has gained its first private member still gives it to the old instances.
  const layout = { ...info, hidden: group.hollow ? undefined : info.hidden, keys, attributes };
  const isPlain = kind === 'object' && prototype && !layout.hidden && isAssignable(layout);
  if (isPlain) return { prototype, create: creatorOf(group, keys, prototype), setsLiterals: true };
  return { prototype, hidden: layout.hidden, create: plainCodec(layout).create };
}

function nameOfClass(prototype: object | null): string {
  return String(prototype?.constructor?.name ?? 'Object');
}

/** A JS engine gives a quick layout to objects that come from a constructor and get all of their fields at once. */
function creatorOf({ columns }: Group, keys: readonly PropertyKey[], prototype: object): (row: number) => object {
  function Instance(this: Fields, row: number): void {
    for (let at = 0; at < keys.length; at++) this[keys[at]!] = columns[at]![row];
  }
  Instance.prototype = prototype;
  return (row) => new (Instance as unknown as new (row: number) => object)(row);
}

function makeView({ base, prototype }: ClassInfo, [buffer, offset, length]: readonly unknown[]): object {
  demand(buffer instanceof ArrayBuffer && isCount(offset) && (length === null || isCount(length)), 'typed arrays');
  const view = atFullSize(buffer, () => new VIEW_CLASSES[base]!(buffer, offset, length ?? undefined));
  return withPrototype(view, prototype);
}

function makeBuffer([start, length, limit]: readonly unknown[], reading: Reading): ArrayBuffer {
  const { bytes } = reading;
  demand(isCount(start) && isCount(length, bytes.length - start) && (limit === null || isCount(limit)), 'buffers');
  reading.spend('bytes', Math.max(length, limit ?? 0));
  const buffer: ArrayBuffer = Reflect.construct(ArrayBuffer, [length, { maxByteLength: limit ?? undefined }]);
  new Uint8Array(buffer).set(bytes.subarray(start, start + length));
  return buffer;
}

/** Captured variables are matched by name. A closure that now needs another one cannot go on. */
function closureMaker({ site: name, inner = [], outside = 0 }: Group, reading: Reading): Maker {
  const site = reading.vocabulary.sites.find(name!);
  const names = withPrimes(site?.names ?? []);
  const sources = names.map((variable) => inner.indexOf(variable));
  const firstInside = sources.findIndex((source) => source < 0 || source >= outside);
  const count = firstInside < 0 ? sources.length : firstInside;
  const problemOf = (values: readonly unknown[]): string | undefined => {
    if (!site) return 'is gone';
    const isMissing = (variable: string, at: number): boolean =>
      sources[at]! < 0 ? !variable.startsWith(`${PREFIX}outside`) : isVariable(values[at]) !== site.boxes[at];
    const missing = names.find(isMissing);
    if (missing) return `now needs the variable "${missing}"`;
    // No snapshot looks at the program's variables, and only a function can be bound.
    const lost = values.slice(0, site.label ? count : 1).find(unmatched);
    return lost ? `needs ${unmatched(lost)!.name}` : undefined;
  };
  const make = (stored: readonly unknown[]): object => {
    const values = sources.map((source) => stored[source]);
    const problem = problemOf(values);
    if (problem) return reading.standIn(prototypeForUnmatched('function', titleOfSite(name!), problem));
    return runAsGame(undefined, () => closure(site!, values, count));
  };
  return { prototype: null, make };
}

/** `instanceof` would call a trap of a proxy whose handler is still empty. */
function isVariable(value: unknown): boolean {
  return typeof value === 'object' && value !== null && !partsOfProxy(value) && value instanceof Variable;
}

/** `readSaved` gives what a serializer saved of one instance, unless some of that is gone. */
export function externalMaker(
  { base }: Group,
  readSaved: (row: number) => { readonly root: unknown } | undefined,
  reading: Reading,
): Maker {
  const { serializers } = reading.vocabulary;
  const serializer = serializers.find((it) => nameOfSerializer(it, serializers) === base);
  const make = (_: unknown, row: number): object => {
    const whole = serializer && readSaved(row);
    if (whole) return serializer.restore(whole.root);
    const problem = serializer ? 'was saved with something that is gone' : 'has no serializer now';
    return reading.standIn(prototypeForUnmatched('instance', base, problem));
  };
  return { prototype: null, make };
}
