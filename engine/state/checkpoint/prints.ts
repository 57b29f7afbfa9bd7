// What an object looked like when loading ended. It tells which entry of a table is which, after a patch has moved them.
import { Hasher } from '../hash/hasher.js';
import { partsOf } from '../modules/image.js';
import type { Program } from '../modules/program.js';
import { partsOfProxy } from '../runtime/proxies.js';
import { ownerOf } from '../values/classes.js';

/** The first digest covers the strings, numbers and booleans that it holds itself. The second covers only the strings. */
export type Print = readonly [exact: string, loose: string];

export function digestOf(words: readonly unknown[]): string {
  const hasher = new Hasher();
  hasher.text(words.join('\n'));
  return hasher.finish().slice(-6);
}

/** The name of a function or a class, without what a bundler may have added to make it unique. */
export function sourceNameOf(named: object): string {
  return String(Reflect.get(named, 'name')).replace(/^_|\d+$/g, '');
}

export function printOf(value: object | symbol, program: Program): Print {
  const contents = contentsOf(value, program);
  const words = contents.filter((it) => typeof it === 'string');
  return [digestOf(contents.filter((it) => /^(string|number|boolean)$/.test(typeof it))), digestOf(words)];
}

function contentsOf(value: object | symbol, program: Program): unknown[] {
  if (typeof value === 'symbol') return [value.description];
  if (partsOfProxy(value) || ArrayBuffer.isView(value)) return [];
  const owner = ownerOf(value)?.prototype === value ? ownerOf(value) : value;
  if (typeof owner === 'function') return [sourceNameOf(owner)];
  const image = program.initialOf(value);
  if (image) return Object.values(partsOf(image)).flat();
  return Object.values(Object.getOwnPropertyDescriptors(value)).map((field) => field.value);
}
