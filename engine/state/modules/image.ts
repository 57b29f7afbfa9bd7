// An object that was made while the modules loaded is never replaced. What it holds is copied out to an image, which
// is an ordinary array that a snapshot can hold, and a restore writes the image back into the same object.
import { keepByReference } from '../runtime/hidden.js';
import { seen } from '../runtime/running.js';
import { catchUpBytes, haveSameBytes } from '../values/buffers.js';
import { type ClassInfo, ownerOf } from '../values/classes.js';
import { ACCESSOR, defineField, ENUMERABLE, type Fields, fieldOf } from '../values/codec.js';
import { fullShapeOf, namesOnView } from '../values/exact-shape.js';
import { HOLE, itemsOf, replaceItems } from '../values/items.js';
import { infoOf, isSameList, keysOf, type Shape, visibleShapeOf } from '../values/shape.js';

/** The layout, and then the fields, the hidden values and the items. A buffer's one item is a copy of it. */
export type Image = [layout: Layout, ...values: unknown[]];

/** A shape, with what makes it quick to test. */
export class Layout {
  readonly shape: Shape;
  /** The keys that `Object.keys` lists. */
  readonly listed: readonly PropertyKey[];
  readonly symbols: number;

  constructor(shape: Shape) {
    const { keys, attributes } = shape;
    const named = (test: (key: PropertyKey, index: number) => unknown): PropertyKey[] => [
      ...new Set(keys.filter(test)),
    ];
    this.shape = shape;
    this.listed = named((key, index) => typeof key === 'string' && (!attributes || attributes[index]! & ENUMERABLE));
    this.symbols = named((key) => typeof key === 'symbol').length;
    keepByReference(this);
  }
}

function hasEnumerable(object: object): boolean {
  for (const _ in object) return true;
  return false;
}

const layouts = new WeakMap<Shape, Layout>();
const plainInfos = new WeakMap<ClassInfo, ClassInfo>();

/** The prototype of a subclass of Map is no Map, and a subclass of a host's class has only its fields to restore. */
export function residentInfoOf(object: object): ClassInfo {
  const info = infoOf(object);
  const isPrototype = typeof object === 'object' && ownerOf(object)?.prototype === object;
  if (!isPrototype && info.kind !== 'opaque' && Array.isArray(object) === (info.kind === 'array')) return info;
  if (!plainInfos.has(info)) plainInfos.set(info, { kind: 'object', prototype: info.prototype, base: 'Object' });
  return plainInfos.get(info)!;
}

export function layoutOf(object: object): Layout {
  const shape = fullShapeOf(object, visibleShapeOf(object, residentInfoOf(object)));
  if (!layouts.has(shape)) layouts.set(shape, new Layout(shape));
  return layouts.get(shape)!;
}

/** It does not notice a property that was redefined, since compiled code reports those. */
function hasLayout(object: object, { shape, listed, symbols }: Layout): boolean {
  if (shape.kind !== 'closure' && Object.getPrototypeOf(object) !== shape.prototype) return false;
  if (seen.symbols && Object.getOwnPropertySymbols(object).length !== symbols) return false;
  return isSameList(shape.kind === 'view' ? namesOnView(object as Uint8Array, listed) : keysOf(object, shape), listed);
}

/** Whether an object still holds what its image says. Nearly all of the time that module state costs goes here. */
export function matches(object: object, image: Image): boolean {
  const layout = image[0];
  const { shape } = layout;
  const { keys, attributes, kind } = shape;
  const holds = shape.isSimple && shape.use().holds;
  if (holds) return holds(object, image) && !(seen.symbols && Object.getOwnPropertySymbols(object).length > 0);
  // Most residents are functions that have no properties.
  if (kind === 'closure' && keys.length === 0 && !seen.symbols) return !hasEnumerable(object);
  if (!hasLayout(object, layout)) return false;
  for (let at = 0; at < keys.length; at++) {
    // A getter may delete itself and leave a value in its place, which nothing reports.
    const value = attributes && attributes[at]! & ACCESSOR ? fieldOf(object, shape, at) : (object as Fields)[keys[at]!];
    if (!Object.is(value, image[at + 1])) return false;
    if (value === undefined && attributes && !Object.hasOwn(object, keys[at]!)) return false;
  }
  if (shape.hidden && !holdsAt(image, 1 + keys.length, shape.hidden.read(object)!)) return false;
  if (kind === 'buffer') return haveSameBytes(object as ArrayBuffer, image.at(-1) as ArrayBuffer);
  if (!hasItems(shape)) return true;
  const items = itemsIn(object, shape);
  return image.length === 1 + shape.width + items.length && holdsAt(image, 1 + shape.width, items);
}

/** What `matches` leaves out: whether the properties, hidden ones included, are defined as in the image. */
export function isDefinedAs(object: object, [{ shape: before }]: Image): boolean {
  const { keys, attributes = [] } = layoutOf(object).shape;
  return isSameList(keys, before.keys) && isSameList(attributes, before.attributes ?? []);
}

/** Stands for `HOLE` in an image, which would itself be restored with a hole otherwise. */
const GAP = Symbol('gap');

function itemsIn(object: object, shape: Shape): readonly unknown[] {
  const items = itemsOf(object, shape);
  return shape.kind === 'array' && items !== object ? items.map((item) => (item === HOLE ? GAP : item)) : items;
}

function hasItems({ kind }: Shape): boolean {
  return kind === 'array' || kind === 'map' || kind === 'set';
}

function holdsAt(image: Image, start: number, values: readonly unknown[]): boolean {
  for (let at = 0; at < values.length; at++) {
    const value = values[at];
    if (typeof value === 'object' ? value !== image[start + at] : !Object.is(value, image[start + at])) return false;
  }
  return true;
}

/** The layout of an object that no longer matches its image. */
export function layoutSince(object: object, [layout]: Image): Layout {
  return !layout.shape.attributes && hasLayout(object, layout) ? layout : layoutOf(object);
}

/** Writing over an earlier image keeps its identity, so that the next snapshot records only what differs. */
export function capture(object: object, layout: Layout, image: Image = [layout]): Image {
  const { shape } = layout;
  const copy = shape.kind === 'buffer' && image.length > 1 ? (image.at(-1) as ArrayBuffer) : undefined;
  let at = 0;
  image[at++] = layout;
  for (let index = 0; index < shape.keys.length; index++) image[at++] = fieldOf(object, shape, index);
  for (const value of shape.hidden?.read(object) ?? []) image[at++] = value;
  if (hasItems(shape)) for (const item of itemsIn(object, shape)) image[at++] = item;
  if (shape.kind === 'buffer') image[at++] = catchUpBytes(copy, object as ArrayBuffer);
  image.length = at;
  return image;
}

/** Writes all but the hidden values. Throws a TypeError if the object has been closed to such a change. */
export function write(object: object, image: Image, isRedefined: boolean): void {
  const [layout] = image;
  const { shape } = layout;
  const { keys, kind } = shape;
  if (isRedefined || shape.attributes || !hasLayout(object, layout)) reshape(object, image);
  else for (let at = 0; at < keys.length; at++) assign(object as Fields, keys[at]!, image[at + 1]);
  if (kind === 'buffer') catchUpBytes(object as ArrayBuffer, image.at(-1) as ArrayBuffer);
  if (!hasItems(shape)) return;
  const items = itemsIn(object, shape);
  if (image.length === 1 + shape.width + items.length && holdsAt(image, 1 + shape.width, items)) return;
  replaceItems(
    object,
    shape,
    image.slice(1 + shape.width).map((item) => (item === GAP ? HOLE : item)),
  );
}

function assign(object: Fields, key: PropertyKey, value: unknown): void {
  if (!Object.is(object[key], value)) object[key] = value;
}

function reshape(object: object, [{ shape }, ...values]: Image): void {
  if (shape.kind !== 'closure') Object.setPrototypeOf(object, shape.prototype);
  const [wanted, present] = [shape, layoutOf(object).shape].map(({ keys }) => [...new Set(keys)]);
  // The order of the keys can be seen, so all from the first that is out of place are added again.
  const firstWrong = present!.findIndex((key, index) => key !== wanted![index]);
  for (const key of firstWrong < 0 ? [] : present!.slice(firstWrong)) {
    if (wanted!.includes(key)) Reflect.deleteProperty(object, key);
    else delete (object as Fields)[key];
  }
  for (let index = 0; index < shape.keys.length; index++) {
    const isSealed =
      !shape.attributes && Object.getOwnPropertyDescriptor(object, shape.keys[index]!)?.configurable === false;
    if (isSealed) assign(object as Fields, shape.keys[index]!, values[index]);
    else defineField(object, shape, index, values[index], values[index + 1]);
  }
}

/** The values in an image, without an error's hidden fields, such as its stack, which differ between hosts. */
export function portableValuesOf([{ shape, listed }, ...values]: Image): unknown[] {
  if (shape.kind !== 'error') return values;
  const isPortable = (key: PropertyKey | undefined): boolean => !key || key === 'message' || listed.includes(key);
  return values.filter((_, index) => isPortable(shape.keys[index]));
}

export function partsOf([{ shape }, ...values]: Image): { fields: unknown[]; hidden: unknown[]; items: unknown[] } {
  const { keys, width } = shape;
  const items = values.slice(width).map((item) => (item === GAP ? HOLE : item));
  return { fields: values.slice(0, keys.length), hidden: values.slice(keys.length, width), items };
}

export function writeHidden(object: object, image: Image): void {
  const { hidden, keys, width } = image[0].shape;
  hidden?.write(object, image.slice(1 + keys.length, 1 + width));
}
