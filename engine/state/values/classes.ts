import { LOAD_WITH_RCADE } from '../runtime/functions.js';
import { type HiddenState, isCompiled, setTraits, traitsOf } from '../runtime/hidden.js';
import { type StaleCheck, staleCheckOf } from '../runtime/prototypes.js';
import { WeakTable } from '../runtime/weak-table.js';
import { BUILT_INS } from './built-ins.js';
import { findPrivateMember } from './private-members.js';

/**
 * How an object keeps what it holds beside its named fields. A `view` is a typed array or a DataView. An `opaque` object
 * hides its contents, so it cannot be copied. An `engine` object is the RAM or its RNG. `weak` is the table of a WeakMap or a WeakSet. An `external` object is copied
 * out whole by other code, such as one of the ROM's serializers.
 */
// biome-ignore format: the built-in kinds, and then the others
export type Kind =
  | 'object' | 'array' | 'map' | 'set' | 'view' | 'buffer' | 'error' | 'closure' | 'proxy' | 'weak'
  | 'external' | 'opaque' | 'engine';

/** What the copier knows about all objects that have one prototype. */
export interface ClassInfo {
  readonly kind: Kind;
  readonly prototype: object | null;
  /** The built-in class at the root of this one, such as `Float32Array`. */
  readonly base: string;
  /** For a class that the RAM cannot hold: what is wrong, and what to write instead. */
  readonly refusal?: string;
  /** Reaches the private members, or a generator's state. */
  readonly hidden?: HiddenState;
  /** The hash does not look inside these objects. */
  readonly unhashed?: boolean;
  /** Set if the methods were made while the game ran, and may have captured something that a restore replaces. */
  readonly staleCheck?: StaleCheck;
}

type ViewClass = new (buffer: ArrayBuffer, byteOffset: number, length?: number) => ArrayBufferView;

// biome-ignore format: grouped by element
export const VIEW_CLASSES: Readonly<Record<string, ViewClass>> = {
  Int8Array, Uint8Array, Uint8ClampedArray, Int16Array, Uint16Array, Int32Array, Uint32Array,
  Float32Array, Float64Array, BigInt64Array, BigUint64Array, DataView,
};

export const FUNCTIONS: ClassInfo = { kind: 'closure', prototype: null, base: 'Function', unhashed: true };
export const PROXIES: ClassInfo = { kind: 'proxy', prototype: null, base: 'Proxy', unhashed: true };
const NO_PROTOTYPE: ClassInfo = { kind: 'object', prototype: null, base: 'Object' };

const known = new WeakMap<object, ClassInfo>();

function register(kind: Kind, classes: Readonly<Record<string, { prototype: object }>>): void {
  for (const [base, { prototype }] of Object.entries(classes)) known.set(prototype, { kind, prototype, base });
}
register('object', { Object });
register('array', { Array });
register('map', { Map });
register('set', { Set });
register('buffer', { ArrayBuffer });
register('error', { Error, TypeError, RangeError, ReferenceError, SyntaxError, URIError, EvalError, AggregateError });
register('view', VIEW_CLASSES);
register('weak', { WeakTable });
for (const [base, prototype, hidden] of BUILT_INS) {
  setTraits(prototype, { hidden });
  known.set(prototype, { kind: 'object', prototype, base, hidden });
}

const NOT_COMPILED = `rcade did not compile the code that made it. ${LOAD_WITH_RCADE}.`;

const ADVICE: Readonly<Record<string, string>> = {
  Promise: 'Count ticks in a field, or run a generator in Tasks.',
  WeakMap: NOT_COMPILED,
  WeakSet: NOT_COMPILED,
  WeakRef: 'Hold the object itself.',
  Generator: NOT_COMPILED,
};

/** Marks one of the engine's own classes. A run's state may hold that run's instance, and no other. */
export function markEngineClass({ prototype }: { prototype: object }, base: string): void {
  known.set(prototype, { kind: 'engine', prototype, base, unhashed: true, refusal: 'belongs to another RAM.' });
}

export function classOf(prototype: object | null): ClassInfo {
  if (prototype === null) return NO_PROTOTYPE;
  let info = known.get(prototype);
  if (!info) {
    info = examine(prototype);
    known.set(prototype, info);
  }
  return info;
}

/** The class that an object is the `prototype` of. There is none for a plain object given to `Object.create`. */
export function ownerOf(prototype: object): { readonly name: string; readonly prototype: unknown } | undefined {
  const owner = ownValue(prototype, 'constructor');
  return typeof owner === 'function' ? owner : undefined;
}

function examine(prototype: object): ClassInfo {
  const parent = classOf(Object.getPrototypeOf(prototype));
  const owner = ownerOf(prototype);
  const { hidden, unhashed, refusal } = traitsOf(prototype) ?? {};
  const refused = (why: string): ClassInfo => ({ kind: 'opaque', prototype, base: parent.base, refusal: why });
  if (refusal) return refused(refusal);
  if (isBuiltIn(owner) || isBuiltIn(ownValue(prototype, 'next'))) {
    const name = String(ownValue(prototype, Symbol.toStringTag) ?? owner?.name ?? 'built-in');
    const advice = ADVICE[name] ?? 'Keep its contents in a plain object or array instead.';
    if (!unhashed)
      return refused(`is ${/^[AEIO]/.test(name) ? 'an' : 'a'} ${name}, which cannot be restored. ${advice}`);
  }
  const member = owner && !isCompiled(prototype) && findPrivateMember(Function.prototype.toString.call(owner));
  if (member && !unhashed) {
    const problem = `has the private member #${member}, which cannot be restored, because rcade did not compile its class.`;
    return refused(`${problem} ${LOAD_WITH_RCADE}, or write "private ${member}".`);
  }
  const isBuiltInWithState = parent.kind === 'view' || parent.kind === 'buffer' || /^(Date|RegExp)$/.test(parent.base);
  if (hidden !== parent.hidden && isBuiltInWithState) {
    return refused(`is a ${parent.base} with private members, which cannot be restored. Keep it in a field instead.`);
  }
  return { ...(unhashed ? NO_PROTOTYPE : parent), prototype, hidden, unhashed, staleCheck: staleCheckOf(prototype) };
}

function ownValue(object: object, key: PropertyKey): unknown {
  return Object.getOwnPropertyDescriptor(object, key)?.value;
}

function isBuiltIn(value: unknown): boolean {
  return typeof value === 'function' && /\[native code\]\s*\}\s*$/.test(Function.prototype.toString.call(value));
}
