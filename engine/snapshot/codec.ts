import { type Codec, type Fields, OBJECT, type Shape, smallIfWhole } from './tape.js';

/** Works for any shape. One loop serves them all, so the JS engine can make no field access in it fast. */
export function plainCodec({
  kind,
  prototype,
  keys,
  assignable,
}: Pick<Shape, 'kind' | 'prototype' | 'keys' | 'assignable'>): Codec {
  return {
    fits: () => false,
    save(object, _, at, writer) {
      for (const key of keys) writer.write(at++, (object as Fields)[key]);
    },
    create() {
      const empty = kind === 'array' ? [] : kind === 'map' ? new Map() : kind === 'set' ? new Set() : undefined;
      if (!empty) return prototype === Object.prototype ? {} : Object.create(prototype);
      return Object.getPrototypeOf(empty) === prototype ? empty : Object.setPrototypeOf(empty, prototype);
    },
    link(object, tape, at, objects) {
      for (const key of keys) {
        const value = tape.read(at++, objects);
        if (assignable) (object as Fields)[key] = value;
        else Object.defineProperty(object, key, { value, writable: true, enumerable: true, configurable: true });
      }
    },
  };
}

let compiled = 0;
let mayCompile = true;

/** The same work as code for this one shape, which is several times faster. Undefined where that cannot be had. */
export function compiledCodec({ kind, prototype, keys, assignable, refusal }: Shape): Codec | undefined {
  if (!mayCompile || kind !== 'object' || !assignable || refusal) return undefined;
  // A name is only ever written as a string literal. `__proto__`, which is more than a name, is never assignable.
  const eachField = (line: (name: string, index: number) => string): string =>
    keys.map((key, index) => line(JSON.stringify(key), index)).join('\n');
  const read = (index: number): string =>
    `tags[at + ${index}] ? tape.read(at + ${index}, objects) : small(cells[at + ${index}])`;
  // Plain objects come from a constructor too. V8 may decide that a literal's are long-lived, and then makes them slowly.
  // The count makes each source unique. Engines share what they learn between functions of one source.
  const source = `'use strict'; // ${++compiled}
    function Instance(tape, at, objects, tags, cells) { ${eachField((name, i) => `this[${name}] = ${read(i)};`)} }
    Instance.prototype = prototype;
    return {
      fits(object) {
        // The loop would spell out every index of these before its first turn.
        if (Array.isArray(object) || ArrayBuffer.isView(object)) return false;
        let count = 0;
        for (const key in object) if (key !== keys[count++]) return false;
        if (count !== ${keys.length}) return false;
        ${keys.length > 0 ? `object[${JSON.stringify(keys[0])}];` : ''} // After a read, the next line costs V8 nothing.
        return Object.getPrototypeOf(object) === prototype;
      },
      save(object, { cells }, at, writer) {
        ${eachField((name, i) => `{ const value = object[${name}]; if (typeof value === 'number') cells[at + ${i}] = value; else writer.write(at + ${i}, value); }`)}
      },
      create(tape, at, objects) { return new Instance(tape, at, objects, tape.tags, tape.cells); },
      link(object, { tags, cells }, at, objects) {
        ${eachField((name, i) => `if (tags[at + ${i}] === ${OBJECT}) object[${name}] = objects[cells[at + ${i}]];`)}
      },
    };`;
  try {
    // A constructor cannot make an object with no prototype.
    return prototype ? new Function('prototype', 'keys', 'small', source)(prototype, keys, smallIfWhole) : undefined;
  } catch {
    // The page forbids eval. It is asked only once, since each refusal is reported to the site.
    mayCompile = false;
    return undefined;
  }
}
