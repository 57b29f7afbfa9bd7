/** How an object keeps what it holds beside its named fields. An `opaque` one hides it, so it cannot be copied. */
export type Kind = 'object' | 'array' | 'map' | 'set' | 'view' | 'buffer' | 'opaque';

export interface ClassInfo {
  readonly kind: Kind;
  readonly prototype: object | null;
  /** The built-in class at the root of this one, such as `Float32Array`. */
  readonly base: string;
  /** For an opaque class: what is wrong, and what to write instead. */
  readonly refusal?: string;
}

type ViewClass = new (buffer: ArrayBuffer, byteOffset: number, length: number) => ArrayBufferView;

// biome-ignore format: grouped by element
export const VIEW_CLASSES: Readonly<Record<string, ViewClass>> = {
  Int8Array, Uint8Array, Uint8ClampedArray, Int16Array, Uint16Array, Int32Array, Uint32Array,
  Float32Array, Float64Array, BigInt64Array, BigUint64Array, DataView,
};

const known = new WeakMap<object, ClassInfo>();
const NO_PROTOTYPE: ClassInfo = { kind: 'object', prototype: null, base: 'Object' };

function register(kind: Kind, classes: Readonly<Record<string, { prototype: object }>>): void {
  for (const [base, { prototype }] of Object.entries(classes)) known.set(prototype, { kind, prototype, base });
}
register('object', { Object });
register('array', { Array });
register('map', { Map });
register('set', { Set });
register('buffer', { ArrayBuffer });
register('view', VIEW_CLASSES);

const ADVICE: Readonly<Record<string, string>> = {
  Promise: 'Count ticks in a field instead of waiting.',
  WeakMap: 'Use a Map.',
  WeakSet: 'Use a Set.',
  WeakRef: 'Hold the object itself.',
  Date: 'Store ram.ticks instead.',
  RegExp: "Put it in the ROM's data.",
  Generator: 'Keep the step it is on in a field instead.',
};

/** Gives the engine's own classes a refusal that makes sense to a cartridge's author. */
export function refuseInRam({ prototype }: { prototype: object }, base: string): void {
  const refusal = `is ${base}, which the RAM cannot hold. Pass ram to the code that needs it instead.`;
  known.set(prototype, { kind: 'opaque', prototype, base, refusal });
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

function examine(prototype: object): ClassInfo {
  const parent = classOf(Object.getPrototypeOf(prototype));
  const fields = Object.getOwnPropertyDescriptors(prototype) as Record<PropertyKey, PropertyDescriptor | undefined>;
  const owner: unknown = Object.getOwnPropertyDescriptor(prototype, 'constructor')?.value;
  const name = String(fields[Symbol.toStringTag]?.value ?? (typeof owner === 'function' ? owner.name : 'built-in'));
  if (isBuiltIn(owner) || isBuiltIn(fields.next?.value)) {
    const advice = ADVICE[name] ?? 'Keep its contents in a plain object or array instead.';
    return { kind: 'opaque', prototype, base: name, refusal: `is a ${name}, which cannot be restored. ${advice}` };
  }
  const hidden = typeof owner === 'function' && findPrivateMember(Function.prototype.toString.call(owner));
  if (!hidden) return { ...parent, prototype };
  const refusal = `has the private member #${hidden}, which cannot be restored. Write "private ${hidden}" instead.`;
  return { kind: 'opaque', prototype, base: parent.base, refusal };
}

function isBuiltIn(value: unknown): boolean {
  return typeof value === 'function' && /\[native code\]\s*\}\s*$/.test(Function.prototype.toString.call(value));
}

const COMMENT = /\/\/.*|\/\*[\s\S]*?\*\//;
const STRING = /"(?:\\[\s\S]|[^"\\])*"|'(?:\\[\s\S]|[^'\\])*'|`(?:\\[\s\S]|[^`\\])*`/;
const REGEXP = /(?<=(?:[=(,:;!&|?[{>]|\breturn)\s*)\/(?:\\.|\[(?:\\.|[^\]\\])*\]|[^/\\\n])+\//;
const NOT_CODE = new RegExp(`${COMMENT.source}|${STRING.source}|${REGEXP.source}`, 'g');
const PRIVATE_NAME = /(\.\s*|\bstatic\b[\s*]*(?:(?:get|set|async)\b[\s*]*)?)?#([\p{ID_Continue}$]+)(\s+in\b)?/gu;

/** JS offers no way to ask for private members, so this reads the class's source. Static ones are not in the RAM. */
function findPrivateMember(source: string): string | undefined {
  for (const [, useOrStatic, name, brandCheck] of source.replace(NOT_CODE, ' ').matchAll(PRIVATE_NAME)) {
    if (!useOrStatic && !brandCheck) return name;
  }
  return undefined;
}
