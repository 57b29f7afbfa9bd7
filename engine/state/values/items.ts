// A collection's items are what it holds beside its named fields.
import { partsOfProxy } from '../runtime/proxies.js';
import type { WeakTable } from '../runtime/weak-table.js';
import { type Cells, type Objects, REFERENCE } from './cells.js';
import { isIndex, mayHaveHoles, type Shape } from './shape.js';

/**
 * Stands for missing array elements, which `in` and `forEach` tell apart from undefined. Among an array's items it is
 * followed by their count, so the items of `[7, , , 8]` are 7, HOLE, 2, 8.
 */
export const HOLE = Symbol('hole');

const NO_ITEMS: readonly unknown[] = [];

// The built-in methods are called directly, because a subclass may have replaced them.

/** A Map gives key, value, key, value. A view gives its buffer, and a proxy its target and its handler. */
export function itemsOf(object: object, { kind }: Shape): readonly unknown[] {
  switch (kind) {
    case 'array':
      return mayHaveHoles(object as unknown[]) ? itemsWithHoles(object as unknown[]) : (object as unknown[]);
    case 'map': {
      const items: unknown[] = [];
      Map.prototype.forEach.call(object, (value, key) => items.push(key, value));
      return items;
    }
    case 'set':
      return [...Set.prototype.values.call(object)];
    case 'view':
      return [(object as ArrayBufferView).buffer];
    case 'weak':
      return (object as WeakTable).entries().flat(1);
    case 'proxy':
      return partsOfProxy(object)!;
    default:
      return NO_ITEMS;
  }
}

function itemsWithHoles(array: readonly unknown[]): unknown[] {
  const items: unknown[] = [];
  let next = 0;
  for (const key of Object.keys(array)) {
    const index = Number(key);
    if (!isIndex(key) || index >= array.length) break;
    if (index > next) items.push(HOLE, index - next);
    items.push(array[index]);
    next = index + 1;
  }
  if (array.length > next) items.push(HOLE, array.length - next);
  return items;
}

/** Replaces the items of a collection. The cell at `start` has their count, and they follow it. */
export function restoreItems(object: object, shape: Shape, cells: Cells, start: number, objects: Objects): void {
  const count = cells.numbers[start]!;
  if (shape.kind === 'array') {
    restoreElements(object as unknown[], cells, start + 1, start + 1 + count, objects);
  } else if (shape.kind === 'map' || shape.kind === 'set' || shape.kind === 'weak') {
    const items: unknown[] = [];
    for (let at = start + 1; at <= start + count; at++) items.push(cells.read(at, objects));
    replaceItems(object, shape, items);
  }
}

export function replaceItems(object: object, { kind }: Shape, items: readonly unknown[]): void {
  if (kind === 'set') {
    Set.prototype.clear.call(object);
    for (const item of items) Set.prototype.add.call(object, item);
  } else if (kind === 'array') {
    const array = object as unknown[];
    let index = 0;
    for (let at = 0; at < items.length; at++) {
      if (items[at] !== HOLE) array[index++] = items[at];
      else for (const end = index + (items[++at] as number); index < end; index++) delete array[index];
    }
    if (array.length !== index) array.length = index;
  } else {
    const { clear, set } = kind === 'map' ? Map.prototype : Object.getPrototypeOf(object);
    clear.call(object);
    for (let at = 0; at < items.length; at += 2) set.call(object, items[at], items[at + 1]);
  }
}

function restoreElements(array: unknown[], cells: Cells, start: number, end: number, objects: Objects): void {
  let index = 0;
  for (let at = start; at < end; at++) {
    // An assignment of its own for objects stays fast, because it meets fewer kinds of array.
    if (cells.tags[at] === REFERENCE) {
      array[index++] = objects[cells.numbers[at]! | 0];
      continue;
    }
    const item = cells.read(at, objects);
    if (item !== HOLE) {
      array[index++] = item;
    } else {
      if (array.length > index) array.length = index;
      index += cells.numbers[++at]!;
    }
  }
  if (array.length !== index) array.length = index;
}

/** A typed array's length in elements, or a DataView's in bytes. */
export function lengthOfView(view: ArrayBufferView): number {
  return view instanceof DataView ? view.byteLength : (view as Uint8Array).length;
}
