// A collection's items are what it holds beside its named fields.
import { type Cells, type Objects, REFERENCE } from './cells.js';
import { isIndex, mayHaveHoles, type Shape } from './shape.js';

/**
 * Stands for missing array elements, which `in` and `forEach` tell apart from undefined. Among an array's items it is
 * followed by their count, so the items of `[7, , , 8]` are 7, HOLE, 2, 8.
 */
export const HOLE = Symbol('hole');

const NO_ITEMS: readonly unknown[] = [];

// The built-in methods are called directly, because a subclass may have replaced them.

/** A Map gives key, value, key, value. A view gives its buffer. */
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

/** Replaces the items of an array, a Map or a Set. The cell at `start` has their count, and they follow it. */
export function restoreItems(object: object, { kind }: Shape, cells: Cells, start: number, objects: Objects): void {
  const end = start + 1 + cells.numbers[start]!;
  if (kind === 'array') {
    restoreElements(object as unknown[], cells, start + 1, end, objects);
  } else if (kind === 'map') {
    Map.prototype.clear.call(object);
    for (let at = start + 1; at < end; at += 2) {
      Map.prototype.set.call(object, cells.read(at, objects), cells.read(at + 1, objects));
    }
  } else if (kind === 'set') {
    Set.prototype.clear.call(object);
    for (let at = start + 1; at < end; at++) Set.prototype.add.call(object, cells.read(at, objects));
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
