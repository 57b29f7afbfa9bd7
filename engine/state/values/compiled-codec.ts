// Code for one shape. The JS engine can make its field accesses fast, so it is several times quicker than a plain codec.
import { Cells, NUMBER, type Objects, SHARED, smallIfWhole } from './cells.js';
import { type Codec, isAssignable, type Layout, plainCodec, type Writer } from './codec.js';

/** What the code uses of a `LiveGraph`. */
interface Graph {
  readonly objects: Objects;
  readonly records: object;
  put(slot: number, object: object): void;
}

/** What the code uses of the scanner. The members are described there. */
export interface Scan extends Writer {
  next: number;
  readonly queue: Int32Array;
  readonly queued: number;
  readonly graph: Graph;
  readonly changes: { readonly cells: Cells };
  matches(cells: Cells, at: number, value: unknown): boolean;
  rewrite(at: number, value: unknown, old: Cells, oldAt: number): void;
  noteChange(slot: number): number;
}

/** Objects of one shape mostly come in runs, and one loop for a whole run takes half the time of a call for each. */
export interface CompiledCodec extends Codec {
  /** Whether an object has the class and the enumerable keys of the shape. */
  fits(object: object): boolean;
  /** Whether an object fits, and has the values that follow the first item of a list. */
  holds(object: object, values: readonly unknown[]): boolean;
  /**
   * Scans the queued objects for as long as they have this shape, both in their record and in fact. It is the scanner's
   * `visit` and `stillHas` in one.
   */
  scanRun(scan: Scan, looksForSymbols: boolean): void;
  /**
   * Makes the missing objects of this shape, with their fields, going backwards from `slots[index]`. Those that lead to
   * an object that does not exist yet are added to `unwritten`. Returns the index of the last one that it made.
   */
  createRun?(graph: Graph, slots: readonly number[], index: number, unwritten: number[]): number;
}

let compiled = 0;
let mayCompile = true;

/** Undefined where there can be no such code. */
export function compiledCodec(layout: Layout): CompiledCodec | undefined {
  const { kind, prototype, hidden } = layout;
  if (!mayCompile || kind !== 'object' || !isAssignable(layout)) return undefined;
  try {
    const make = new Function('shape', 'prototype', 'Cells', 'small', sourceOf(layout.keys));
    const methods: Omit<CompiledCodec, 'create'> = make(layout, prototype, Cells, smallIfWhole);
    // The constructor in that code can give an object neither private members nor a null prototype.
    const createRun = hidden || !prototype ? undefined : methods.createRun;
    return { ...methods, createRun, create: plainCodec(layout).create };
  } catch {
    // The page forbids eval. It is asked only once, since each refusal is reported to the site.
    mayCompile = false;
    return undefined;
  }
}

function sourceOf(keys: readonly PropertyKey[]): string {
  // A name is only ever written as a string literal. `__proto__`, which is more than a name, is never assignable.
  const eachField = (line: (name: string, at: string, index: number) => string): string =>
    keys.map((key, index) => line(`[${JSON.stringify(key)}]`, `at + ${index}`, index)).join('\n');
  const values = keys.map((_, index) => `v${index}`).join(', ');
  const readValues = eachField(
    (_, at, i) => `const v${i} = tags[${at}] ? cells.read(${at}, objects) : small(numbers[${at}]);`,
  );
  const assign = (target: string): string => eachField((name, _, i) => `${target}${name} = v${i};`);
  const namesDiffer = `names.length !== ${keys.length} ${keys.map((key, i) => `|| names[${i}] !== ${JSON.stringify(key)}`).join(' ')}`;
  // Plain objects come from a constructor too. V8 may decide that a literal's are long-lived, and then makes them slowly.
  // The count makes each source unique, because engines share what they learn between functions of one source.
  // The `+` tells V8 that a value is a number, so that `Object.is` needs no call.
  // Once a field of an object has been read, V8 knows its prototype without a call.
  return `'use strict'; // ${++compiled}
    function Instance(${values}) { ${assign('this')} }
    Instance.prototype = prototype;
    return {
      fits(object) {
        if (Array.isArray(object) || ArrayBuffer.isView(object)) return false;
        const names = Object.keys(object);
        if (${namesDiffer}) return false;
        ${eachField((name, _, i) => (i === 0 ? `object${name};` : ''))}
        return Object.getPrototypeOf(object) === prototype;
      },
      holds(object, values) {
        const names = Object.keys(object);
        if (${namesDiffer}) return false;
        let now, then;
        ${eachField((name, _, i) => `now = object${name}; then = values[${i + 1}]; if (typeof now === 'number' ? typeof then !== 'number' || !Object.is(+now, +then) : now !== then) return false;`)}
        return Object.getPrototypeOf(object) === prototype;
      },
      save(object, { numbers }, at, writer) {
        let value;
        ${eachField((name, at) => `if (typeof (value = object${name}) === 'number') numbers[${at}] = value; else writer.write(${at}, value);`)}
      },
      scanRun(scan, looksForSymbols) {
        const { objects, records: { shapes, levels, offsets, layers } } = scan.graph;
        let level = -1, cells, tags, numbers, shared;
        for (; scan.next < scan.queued; scan.next++) {
          const slot = scan.queue[scan.next];
          if (shapes[slot] !== shape) return;
          const object = objects[slot];
          const names = Object.getOwnPropertyNames(object);
          if (${namesDiffer}) return;
          if (!Object.isExtensible(object) || (looksForSymbols && Object.getOwnPropertySymbols(object).length > 0)) return;
          try { ${eachField((name, _, i) => `var v${i} = object${name} = object${name};`)} } catch { return; }
          if (Object.getPrototypeOf(object) !== prototype) return;
          if (levels[slot] !== level) ({ cells, cells: { tags, numbers, shared } } = layers[level = levels[slot]]);
          const at = offsets[slot];
          compare: {
            ${eachField(
              (_, at, i) => `
                if (typeof v${i} === 'number') {
                  if (tags[${at}] !== ${NUMBER} || !Object.is(+v${i}, numbers[${at}])) break compare;
                } else if (tags[${at}] !== ${SHARED} || shared[numbers[${at}] | 0] !== v${i}) {
                  if (!scan.matches(cells, ${at}, v${i})) break compare;
                }`,
            )}
            continue;
          }
          const to = scan.noteChange(slot);
          if (to < 0) {
            ${eachField((_, at, i) => `if (typeof v${i} !== 'number') scan.matches(cells, ${at}, v${i});`)}
            continue;
          }
          const written = scan.changes.cells.numbers;
          ${eachField((_, at, i) => `if (typeof v${i} === 'number') written[to + ${i}] = v${i}; else scan.rewrite(to + ${i}, v${i}, cells, ${at});`)}
        }
      },
      createRun(graph, slots, index, unwritten) {
        const { objects, records: { shapes, levels, offsets, layers } } = graph;
        for (; index >= 0; index--) {
          const slot = slots[index], { misses } = Cells;
          if (shapes[slot] !== shape || objects[slot]) break;
          const { cells } = layers[levels[slot]], { tags, numbers } = cells, at = offsets[slot];
          ${readValues}
          graph.put(slot, new Instance(${values}));
          if (Cells.misses !== misses) unwritten.push(slot);
        }
        return index + 1;
      },
      restore(object, cells, at, objects) { const { tags, numbers } = cells; ${readValues} ${assign('object')} },
    };`;
}
