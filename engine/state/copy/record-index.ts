import { grown } from '../../../common/objects.js';
import type { Cells } from '../values/cells.js';
import { OPEN, type Shape } from '../values/shape.js';
import { type Layer, recordSize } from './layer.js';

/** For each slot, where its newest record is in a stack of layers. */
export class RecordIndex {
  /** From the bottom up. */
  layers: Layer[] = [];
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

  static of(top: Layer | undefined): RecordIndex {
    const index = top?.parent ? RecordIndex.of(top.parent) : new RecordIndex();
    if (top) index.push(top);
    return index;
  }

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

  /** Puts a layer on top of its parent. It must have taken over the records of any layers that stood there. */
  push(layer: Layer): void {
    const level = layer.parent ? this.layers.indexOf(layer.parent) + 1 : 0;
    this.layers = [...this.layers.slice(0, level), layer];
    this.#usedSlots = undefined;
    if (level === 0) {
      this.shapes.fill(undefined);
      this.levels.fill(0);
    }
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
