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
export const ORDINARY = WRITABLE | ENUMERABLE | CONFIGURABLE;

/** The fields that the objects of one shape have. */
export interface Layout extends ClassInfo {
  readonly keys: readonly PropertyKey[];
  /** One for each key. Undefined if all of the keys are those that `Object.keys` lists, with the usual attributes. */
  readonly attributes: readonly number[] | undefined;
}

/** Works for any shape. One loop serves them all, so the JS engine can make no field access in it fast. */
export function plainCodec(layout: Layout): Codec {
  const { keys, attributes, hidden } = layout;
  const assignable = isAssignable(layout);
  return {
    save(object, _, at, writer) {
      for (const key of keys) writer.write(at++, (object as Fields)[key]);
    },
    create: () => (hidden ? hidden.create(emptyObject(layout), keys as string[]) : emptyObject(layout)),
    restore(object, cells, at, objects) {
      for (let index = 0; index < keys.length; index++) {
        const value = cells.read(at + index, objects);
        if (assignable) (object as Fields)[keys[index]!] = value;
        else define(object, keys[index]!, value, attributes?.[index] ?? ORDINARY);
      }
    },
  };
}

/** An assignment would make the wrong attributes, or could hit something inherited, such as the `__proto__` setter. */
export function isAssignable({ kind, prototype, keys, attributes }: Layout): boolean {
  return !attributes && kind !== 'closure' && keys.every((key) => !prototype || !(key in prototype));
}

function define(object: object, key: PropertyKey, value: unknown, bits: number): void {
  const [writable, enumerable, configurable] = [WRITABLE, ENUMERABLE, CONFIGURABLE].map((bit) => (bits & bit) > 0);
  Object.defineProperty(object, key, { value, writable, enumerable, configurable });
}

function emptyObject({ kind, prototype }: Layout): object {
  if (kind === 'object') return prototype === Object.prototype ? {} : Object.create(prototype);
  if (kind === 'error') return withPrototype(emptyError(), prototype);
  return withPrototype(kind === 'array' ? [] : kind === 'map' ? new Map() : new Set(), prototype);
}

function emptyError(): Error {
  const error = new Error();
  for (const key of Reflect.ownKeys(error)) Reflect.deleteProperty(error, key);
  return error;
}

export function withPrototype<T extends object>(object: T, prototype: object | null): T {
  return Object.getPrototypeOf(object) === prototype ? object : Object.setPrototypeOf(object, prototype);
}
