// Most objects are restored by making an empty one and filling it. The kinds in this file cannot be made empty, so their
// record holds a recipe, followed by the values that the recipe needs.

import { examineFunction } from '../runtime/functions.js';
import { makeProxy } from '../runtime/proxies.js';
import type { Kind } from '../values/classes.js';
import { withPrototype } from '../values/codec.js';
import type { Shape } from '../values/shape.js';
import { type Resizable, viewMaker } from '../values/views.js';
import { BufferSaver, type SavedBytes } from './bytes.js';
import { type Part, PartOwner } from './part.js';

export interface Recipe {
  make(inputs: readonly unknown[]): object;
}

export function hasRecipe(kind: Kind): boolean {
  return kind === 'closure' || kind === 'proxy' || kind === 'view' || kind === 'buffer' || kind === 'external';
}

const PROXY: Recipe = { make: ([target, handler]) => makeProxy(target as object, handler as object) };

/** The recipe for a closure, a proxy, a view or a buffer, or the reason why there is none. */
export function recipeOf(object: object, shape: Shape): Recipe | string {
  if (shape.kind === 'proxy') return PROXY;
  if (typeof object === 'function') {
    const info = examineFunction(object);
    return info.kind === 'closure' ? info.recipe : (info as { refusal: string }).refusal;
  }
  if (!ArrayBuffer.isView(object)) return new BufferRecipe(object as Resizable);
  const make = viewMaker(object, shape);
  return { make: ([buffer]) => make(buffer as ArrayBuffer) };
}

/** A recipe that holds a copy of all that the object contained. */
export class CopyRecipe extends PartOwner implements Recipe {
  readonly make: () => object;

  constructor(parts: readonly Part[], make: () => object) {
    super(parts);
    this.make = make;
  }
}

const savers = new WeakMap<object, BufferSaver>();
/** The lengths of the buffers that a restore has made. Any other buffer may be partly somebody else's memory. */
const ownLengths = new WeakMap<object, number>();

export class BufferRecipe extends PartOwner implements Recipe {
  readonly #saved: SavedBytes;
  readonly #prototype: object;
  readonly #byteLength: number;
  readonly #maxByteLength: number | undefined;

  constructor(buffer: Resizable) {
    const saver = savers.get(buffer)?.update(buffer) ?? BufferSaver.of(buffer);
    savers.set(buffer, saver);
    super([saver.saved]);
    this.#saved = saver.saved;
    this.#prototype = Object.getPrototypeOf(buffer);
    this.#byteLength = buffer.byteLength;
    this.#maxByteLength = buffer.resizable ? buffer.maxByteLength : undefined;
  }

  static mayOverwrite(buffer: ArrayBuffer): boolean {
    return ownLengths.get(buffer) === buffer.byteLength;
  }

  make(): object {
    const buffer: ArrayBuffer = Reflect.construct(ArrayBuffer, [
      this.#byteLength,
      { maxByteLength: this.#maxByteLength },
    ]);
    if (this.#maxByteLength === undefined) ownLengths.set(buffer, buffer.byteLength);
    this.overwrite(buffer);
    return withPrototype(buffer, this.#prototype);
  }

  overwrite(buffer: ArrayBuffer): void {
    this.#saved.restore(buffer);
    // A saver that is kept need not copy the buffer again to compare it.
    if (savers.get(buffer)?.saved !== this.#saved) savers.set(buffer, new BufferSaver(this.#saved));
  }
}
