import { grown } from '../../../common/objects.js';
import type { Cells } from '../values/cells.js';
import { OPEN, type Shape } from '../values/shape.js';
import { type Layer, recordSize } from './layer.js';

/** For each slot, where its newest record is in a stack of layers. */
export class RecordIndex {
  /** From the bottom up. */
  readonly layers: Layer[] = [];
  /** Undefined for a slot that holds no object. */
  shapes: (Shape | undefined)[] = [];
  /** A slot is used again after its object is gone. The serial number tells its objects apart. */
  serials = new Int32Array(0);
  /** The index of the record's layer. */
  levels = new Uint8Array(0);
  /** Where the record begins among that layer's cells. */
  offsets = new Int32Array(0);

  /** Whether any of the objects may have hidden values or a lock, which a restore sets in a step of its own. */
  hasLastStep = false;

  #usedSlots: number[] | undefined;
  /** What `#pop` puts back: a stack of the entries that the records above the bottom layer have replaced. */
  readonly #covered = { numbers: [] as number[], shapes: [] as (Shape | undefined)[] };

  cellsOf(slot: number): Cells {
    return this.layers[this.levels[slot]!]!.cells;
  }

  /** How many cells a slot's record takes. */
  sizeOf(slot: number): number {
    return recordSize(this.shapes[slot], this.cellsOf(slot), this.offsets[slot]!);
  }

  /** The slots that hold an object, in order. */
  get usedSlots(): readonly number[] {
    if (!this.#usedSlots) {
      this.#usedSlots = [];
      for (let slot = 0; slot < this.shapes.length; slot++) if (this.shapes[slot]) this.#usedSlots.push(slot);
    }
    return this.#usedSlots;
  }

  /** Becomes the index of the stack that ends in this layer. The layers that the two stacks share cost no time. */
  moveTo(top: Layer): void {
    if (this.layers.at(-1) === top) return;
    const { parent } = top;
    if (parent && !this.layers.includes(parent)) this.moveTo(parent);
    if (parent) while (this.layers.at(-1) !== parent) this.#pop();
    else this.#clear();
    this.#push(top);
  }

  #clear(): void {
    this.layers.length = this.#covered.numbers.length = this.#covered.shapes.length = 0;
    this.shapes.fill(undefined);
    this.levels.fill(0);
    this.hasLastStep = false;
  }

  #pop(): void {
    const { numbers, shapes } = this.#covered;
    for (let count = this.layers.pop()!.headers.length / 2; count > 0; count--) {
      const slot = numbers.pop()!;
      this.serials[slot] = numbers.pop()!;
      this.levels[slot] = numbers.pop()!;
      this.offsets[slot] = numbers.pop()!;
      this.shapes[slot] = shapes.pop();
    }
  }

  #push(layer: Layer): void {
    const level = this.layers.push(layer) - 1;
    this.#usedSlots = undefined;
    const { headers, cells } = layer;
    this.#growTo(layer.slotCount);
    const { shapes, serials, levels, offsets } = this;
    let shape: Shape | undefined;
    for (let header = 0, run = 0, at = 1; header < headers.length; header += 2) {
      let slot = headers[header]!;
      if (slot < 0) {
        slot = ~slot;
        shape = layer.shapes[run++];
        if (shape && (shape.hidden || shape.lock !== OPEN)) this.hasLastStep = true;
      }
      if (level > 0) {
        this.#covered.numbers.push(offsets[slot]!, levels[slot]!, serials[slot]!, slot);
        this.#covered.shapes.push(shapes[slot]);
      }
      shapes[slot] = shape;
      serials[slot] = headers[header + 1]!;
      levels[slot] = level;
      offsets[slot] = at;
      at += recordSize(shape, cells, at);
    }
  }

  #growTo(length: number): void {
    if (length > this.shapes.length) this.shapes.length = length;
    if (length <= this.levels.length) return;
    const capacity = Math.ceil(1.25 * length) + 16;
    this.serials = grown(this.serials, capacity);
    this.levels = grown(this.levels, capacity);
    this.offsets = grown(this.offsets, capacity);
  }
}
