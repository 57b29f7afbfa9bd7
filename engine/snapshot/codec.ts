import { type Cells, type Objects, smallIfWhole } from './cells.js';
import type { ClassInfo } from './classes.js';

export type Fields = Record<PropertyKey, unknown>;

/** Stores the values that a codec does not store itself. */
export interface Writer {
  write(at: number, value: unknown): void;
}

/** What a compiled codec uses of the scanner. The members are described there. */
export interface Scan extends Writer {
  next: number;
  readonly queue: Int32Array;
  readonly queued: number;
  readonly graph: { readonly objects: Objects; readonly records: object };
  readonly changes: { readonly cells: Cells };
  matches(cells: Cells, at: number, value: unknown): boolean;
  rewrite(at: number, value: unknown, old: Cells, oldAt: number): void;
  noteChange(slot: number): number;
}

/** Moves the named fields of one shape's objects to and from cells, starting at `at`. */
export interface Codec {
  save(object: object, cells: Cells, at: number, writer: Writer): void;
  /**
   * Scans the queued objects for as long as they have this shape, both in their record and in fact. Only a compiled codec
   * has this method. It is the scanner's `visit` and `stillHas` in one loop, which halves the time of a scan.
   */
  scanRun?(scan: Scan, looksForSymbols: boolean): void;
  /** Whether `create` sets the fields. Those that lead to objects that do not exist yet still need `restore`. */
  readonly createsFields?: boolean;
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

let compiled = 0;
let mayCompile = true;

/** The same work as code for this one shape, which is several times faster. Undefined where that is not possible. */
export function compiledCodec(layout: Layout): Codec | undefined {
  const { kind, prototype, keys, hidden } = layout;
  if (!mayCompile || kind !== 'object' || !isAssignable(layout)) return undefined;
  // A name is only ever written as a string literal. `__proto__`, which is more than a name, is never assignable.
  const eachField = (line: (name: string, at: string, index: number) => string): string =>
    keys.map((key, index) => line(`[${JSON.stringify(key)}]`, `at + ${index}`, index)).join('\n');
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
      createsFields: true,
      save(object, { numbers }, at, writer) {
        let value;
        ${eachField((name, at) => `if (typeof (value = object${name}) === 'number') numbers[${at}] = value; else writer.write(${at}, value);`)}
      },
      scanRun(scan, looksForSymbols) {
        const { objects, records: { shapes, levels, offsets, layers } } = scan.graph;
        for (; scan.next < scan.queued; scan.next++) {
          const slot = scan.queue[scan.next];
          if (shapes[slot] !== shape) return;
          const object = objects[slot];
          const names = Object.getOwnPropertyNames(object);
          if (names.length !== ${keys.length} ${keys.map((key, i) => `|| names[${i}] !== ${JSON.stringify(key)}`).join(' ')}) return;
          if (!Object.isExtensible(object) || (looksForSymbols && Object.getOwnPropertySymbols(object).length > 0)) return;
          try { ${eachField((name, _, i) => `var v${i} = object${name} = object${name};`)} } catch { return; }
          if (Object.getPrototypeOf(object) !== prototype) return;
          const { cells } = layers[levels[slot]], { tags, numbers } = cells, at = offsets[slot];
          let isSame = true;
          ${eachField((_, at, i) => `if (typeof v${i} === 'number' ? isSame && (tags[${at}] || !Object.is(v${i}, numbers[${at}])) : !scan.matches(cells, ${at}, v${i})) isSame = false;`)}
          const to = isSame ? -1 : scan.noteChange(slot);
          if (to < 0) continue;
          const written = scan.changes.cells.numbers;
          ${eachField((_, at, i) => `if (typeof v${i} === 'number') written[to + ${i}] = v${i}; else scan.rewrite(to + ${i}, v${i}, cells, ${at});`)}
        }
      },
      create: (cells, at, objects) => new Instance(cells, at, objects),
      restore(object, cells, at, objects) { const { tags, numbers } = cells; ${assign('object')} },
    };`;
  try {
    const codec: Codec = new Function('shape', 'prototype', 'small', source)(layout, prototype, smallIfWhole);
    // That constructor can give an object neither private members nor a null prototype.
    return hidden || !prototype ? { ...codec, createsFields: false, create: plainCodec(layout).create } : codec;
  } catch {
    // The page forbids eval. It is asked only once, since each refusal is reported to the site.
    mayCompile = false;
    return undefined;
  }
}
