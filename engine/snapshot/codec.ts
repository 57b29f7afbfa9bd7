import { type Cells, type Objects, smallIfWhole } from './cells.js';
import type { ClassInfo } from './classes.js';

export type Fields = Record<PropertyKey, unknown>;

/** Stores the values that a codec does not store itself. */
export interface Writer {
  write(at: number, value: unknown): void;
}

/** Tells whether a value is still the one that a cell holds. */
export interface Matcher {
  matches(cells: Cells, at: number, value: unknown): boolean;
}

/** Moves the named fields of one shape's objects to and from cells, starting at `at`. */
export interface Codec {
  readonly isCompiled?: true;
  save(object: object, cells: Cells, at: number, writer: Writer): void;
  matches(object: object, cells: Cells, at: number, matcher: Matcher): boolean;
  /** A new object. It may lack its fields, or have wrong ones, until `restore` is called. */
  create(cells: Cells, at: number, objects: Objects): object;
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
    matches(object, cells, at, matcher) {
      for (const key of keys) if (!matcher.matches(cells, at++, (object as Fields)[key])) return false;
      return true;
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
function isAssignable({ kind, prototype, keys, attributes }: Layout): boolean {
  return !attributes && kind !== 'closure' && keys.every((key) => !prototype || !(key in prototype));
}

function define(object: object, key: PropertyKey, value: unknown, bits: number): void {
  const [writable, enumerable, configurable] = [WRITABLE, ENUMERABLE, CONFIGURABLE].map((bit) => (bits & bit) > 0);
  Object.defineProperty(object, key, { value, writable, enumerable, configurable });
}

function emptyObject({ kind, prototype }: Layout): object {
  if (kind === 'object') return prototype === Object.prototype ? {} : Object.create(prototype);
  return withPrototype(kind === 'array' ? [] : kind === 'map' ? new Map() : new Set(), prototype);
}

export function withPrototype<T extends object>(object: T, prototype: object | null): T {
  return Object.getPrototypeOf(object) === prototype ? object : Object.setPrototypeOf(object, prototype);
}

let compiled = 0;
let mayCompile = true;

/** The same work as code for this one shape, which is several times faster. Undefined where that is not possible. */
export function compiledCodec(layout: Layout): Codec | undefined {
  const { kind, prototype, keys, hidden } = layout;
  if (!mayCompile || kind !== 'object' || !isAssignable(layout)) return undefined;
  // A name is only ever written as a string literal. `__proto__`, which is more than a name, is never assignable.
  const eachField = (line: (name: string, at: string) => string): string =>
    keys.map((key, index) => line(`[${JSON.stringify(key)}]`, `at + ${index}`)).join('\n');
  const assign = (target: string): string =>
    eachField(
      (name, at) =>
        `if (tags[${at}]) ${target}${name} = cells.read(${at}, objects); else ${target}${name} = small(numbers[${at}]);`,
    );
  // Plain objects come from a constructor too. V8 may decide that a literal's are long-lived, and then makes them slowly.
  // The count makes each source unique, because engines share what they learn between functions of one source.
  const source = `'use strict'; // ${++compiled}
    function Instance(cells, at, objects) { const { tags, numbers } = cells; ${assign('this')} }
    Instance.prototype = prototype;
    return {
      isCompiled: true,
      save(object, { numbers }, at, writer) {
        let value;
        ${eachField((name, at) => `if (typeof (value = object${name}) === 'number') numbers[${at}] = value; else writer.write(${at}, value);`)}
      },
      matches(object, cells, at, matcher) {
        const { tags, numbers } = cells;
        let value;
        ${eachField((name, at) => `if (typeof (value = object${name}) === 'number' ? tags[${at}] || !Object.is(value, numbers[${at}]) : !matcher.matches(cells, ${at}, value)) return false;`)}
        return true;
      },
      create: (cells, at, objects) => new Instance(cells, at, objects),
      restore(object, cells, at, objects) { const { tags, numbers } = cells; ${assign('object')} },
    };`;
  try {
    const codec: Codec = new Function('prototype', 'small', source)(prototype, smallIfWhole);
    // That constructor can give an object neither private members nor a null prototype.
    if (hidden || !prototype) codec.create = plainCodec(layout).create;
    return codec;
  } catch {
    // The page forbids eval. It is asked only once, since each refusal is reported to the site.
    mayCompile = false;
    return undefined;
  }
}
