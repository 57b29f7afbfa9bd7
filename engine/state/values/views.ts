import { VIEW_CLASSES } from './classes.js';
import { withPrototype } from './codec.js';
import { lengthOfView } from './items.js';
import type { Shape } from './shape.js';

/** The members of a resizable buffer, which the project's version of the standard library does not declare. */
export interface Resizable extends ArrayBuffer {
  readonly resizable?: boolean;
  readonly maxByteLength: number;
  resize(length: number): void;
}

/** Returns a function that makes the same view over another buffer. */
export function viewMaker(view: ArrayBufferView, { base, prototype }: Shape): (buffer: ArrayBuffer) => object {
  const [byteOffset, length] = extentOf(view);
  return (buffer) =>
    withPrototype(
      atFullSize(buffer, () => new VIEW_CLASSES[base]!(buffer, byteOffset, length)),
      prototype,
    );
}

/** The length is undefined for a view that grows and shrinks with its buffer. Only resizing the buffer shows that. */
export function extentOf(view: ArrayBufferView): [byteOffset: number, length?: number] {
  const buffer = view.buffer as Resizable;
  if (!buffer.resizable) return [view.byteOffset, lengthOfView(view)];
  const bytes = new Uint8Array(buffer).slice();
  const [byteOffset, length] = atFullSize(buffer, () => [view.byteOffset, lengthOfView(view)] as const);
  buffer.resize(byteOffset);
  const followsBuffer = length > 0 && isInBounds(view);
  buffer.resize(bytes.length);
  new Uint8Array(buffer).set(bytes);
  return [byteOffset, followsBuffer ? undefined : length];
}

/** A buffer that has shrunk may end before its views do, and such a view can be neither measured nor made. */
export function atFullSize<T>(buffer: ArrayBuffer, work: () => T): T {
  const { resizable, byteLength, maxByteLength } = buffer as Resizable;
  if (resizable) (buffer as Resizable).resize(maxByteLength);
  const result = work();
  if (resizable) (buffer as Resizable).resize(byteLength);
  return result;
}

function isInBounds(view: ArrayBufferView): boolean {
  try {
    if (view instanceof DataView) return view.byteLength >= 0;
    Uint8Array.prototype.at.call(view, 0);
    return true;
  } catch {
    return false;
  }
}

/**
 * Node cuts each small Buffer from one pool, at a place that differs from run to run, and other code owns the rest of
 * the pool. So such a Buffer is copied and hashed as if it had a buffer of its own.
 */
export function isPooled(object: object): object is Uint8Array {
  if (!(object instanceof Uint8Array)) return false;
  const { poolSize } = object.constructor as { poolSize?: number };
  return poolSize === object.buffer.byteLength && object.byteLength < poolSize / 2;
}

/** One of two views that share some of their bytes. */
export function findOverlap(views: readonly Uint8Array[]): Uint8Array | undefined {
  const ends = new Map<ArrayBufferLike, number>();
  for (const view of views.filter(({ length }) => length > 0).sort((a, b) => a.byteOffset - b.byteOffset)) {
    if (view.byteOffset < (ends.get(view.buffer) ?? 0)) return view;
    ends.set(view.buffer, view.byteOffset + view.length);
  }
  return undefined;
}
