import { redefined, wasRedefined } from '../runtime/redefined.js';
import { WeakTable } from '../runtime/weak-table.js';
import type { Cells, Objects } from './cells.js';
import type { ClassInfo } from './classes.js';

export type Fields = Record<PropertyKey, unknown>;

/** Stores the values that a codec does not store itself. */
export interface Writer {
  write(at: number, value: unknown): void;
}

/** Moves the named fields of one shape's objects to and from cells, starting at `at`. */
export interface Codec {
  save(object: object, cells: Cells, at: number, writer: Writer): void;
  /** An object with no fields yet, which `restore` then sets. */
  create(): object;
  restore(object: object, cells: Cells, at: number, objects: Objects): void;
}

/** The bits of a field's attributes. */
export const [WRITABLE, ENUMERABLE, CONFIGURABLE] = [1, 2, 4];
/** The key of an accessor is listed twice in a row: for its getter, and for its setter. */
export const [GETTER, SETTER] = [8, 16];
export const ACCESSOR = GETTER | SETTER;
export const ORDINARY = WRITABLE | ENUMERABLE | CONFIGURABLE;

/** The fields that the objects of one shape have. */
export interface Layout extends ClassInfo {
  readonly keys: readonly PropertyKey[];
  /** One for each key. Undefined if all of the keys are those that `Object.keys` lists, with the usual attributes. */
  readonly attributes: readonly number[] | undefined;
}

/** Works for any shape. One loop serves them all, so the JS engine can make no field access in it fast. */
export function plainCodec(layout: Layout): Codec {
  const { keys, hidden } = layout;
  const assignable = isAssignable(layout);
  return {
    save(object, _, at, writer) {
      for (let index = 0; index < keys.length; index++) writer.write(at + index, fieldOf(object, layout, index));
    },
    create: () => (hidden ? hidden.create(emptyObject(layout), keys as string[]) : emptyObject(layout)),
    restore(object, cells, at, objects) {
      for (let index = 0; index < keys.length; index++) {
        const value = cells.read(at + index, objects);
        if (assignable) (object as Fields)[keys[index]!] = value;
        else defineField(object, layout, index, value, index + 1 < keys.length && cells.read(at + index + 1, objects));
      }
    },
  };
}

/** An assignment would make the wrong attributes, or could hit something inherited, such as the `__proto__` setter. */
export function isAssignable({ kind, prototype, keys, attributes }: Layout): boolean {
  return !attributes && kind !== 'closure' && keys.every((key) => !prototype || !(key in prototype));
}

/** The value of a field, or one of the two functions of an accessor. */
export function fieldOf(object: object, { keys, attributes }: Layout, index: number): unknown {
  const half = attributes ? attributes[index]! & ACCESSOR : 0;
  if (!half) return (object as Fields)[keys[index]!];
  return Object.getOwnPropertyDescriptor(object, keys[index]!)?.[half === GETTER ? 'get' : 'set'];
}

/** `next` is the value at the next index, which is the setter if this one is a getter. */
export function defineField(object: object, layout: Layout, index: number, value: unknown, next: unknown): void {
  const bits = layout.attributes?.[index] ?? ORDINARY;
  if (bits & SETTER) return;
  const [writable, enumerable, configurable] = [WRITABLE, ENUMERABLE, CONFIGURABLE].map((bit) => (bits & bit) > 0);
  const field = bits & GETTER ? { get: value, set: next } : { value, writable };
  Object.defineProperty(object, layout.keys[index]!, { ...field, enumerable, configurable } as PropertyDescriptor);
  if (bits & GETTER && !wasRedefined(object)) redefined(object);
}

/**
 * Arrays are made by copying this one. V8 may decide that a literal's are long-lived, and each of those then keeps the
 * whole restored graph alive until the next full collection.
 */
const EMPTY: readonly never[] = [];

function emptyObject({ kind, prototype }: Layout): object {
  if (kind === 'object') return prototype === Object.prototype ? {} : Object.create(prototype);
  if (kind === 'weak') return new WeakTable();
  if (kind === 'error') return withPrototype(emptyError(), prototype);
  return withPrototype(kind === 'array' ? EMPTY.slice() : kind === 'map' ? new Map() : new Set(), prototype);
}

function emptyError(): Error {
  const error = new Error();
  for (const key of Reflect.ownKeys(error)) Reflect.deleteProperty(error, key);
  return error;
}

export function withPrototype<T extends object>(object: T, prototype: object | null): T {
  return Object.getPrototypeOf(object) === prototype ? object : Object.setPrototypeOf(object, prototype);
}
