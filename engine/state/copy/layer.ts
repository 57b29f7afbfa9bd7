import { grown } from '../../../common/objects.js';
import { Cells } from '../values/cells.js';
import type { Shape } from '../values/shape.js';
import { frozenPartsOf } from './frozen-part.js';
import { type Part, PartOwner } from './part.js';

/** About how many bytes the JS engine spends on a layer's own objects, and on a shape that few objects have. */
const [LAYER_BYTES, RARE_SHAPE_BYTES] = [1500, 500];

/**
 * The records of some of a graph's objects. A snapshot is a stack of layers, in which a higher record replaces a lower
 * one for the same slot. So a save of 20,000 objects, of which 200 have moved, adds one layer of 200 records.
 *
 * A record's cells are the object's fields, then its hidden values, and for all kinds but `object` a count and that
 * many items. Cell 0, before the first record, holds the root.
 */
export interface Layer extends Part {
  readonly parent: Layer | undefined;
  readonly cells: Cells;
  /** Two numbers for each record: the slot, and the object's serial number. The slot is inverted where the shape changes. */
  readonly headers: Int32Array;
  /** One more than the highest slot that has a record. */
  readonly slotCount: number;
  /** One for each inverted slot. A record with no shape says that the slot's object is gone. */
  readonly shapes: readonly (Shape | undefined)[];
  /** The memory that the records keep alive beside the layer itself, such as the content of buffers. */
  readonly parts: readonly Part[];
}

export function slotIn(header: number): number {
  return header < 0 ? ~header : header;
}

/** How many cells the record at `at` takes. */
export function recordSize(shape: Shape | undefined, cells: Cells, at: number): number {
  if (!shape) return 0;
  return shape.kind === 'object' ? shape.width : shape.width + 1 + cells.numbers[at + shape.width]!;
}

/** Collects the records of a new layer. It keeps its memory from one layer to the next. */
export class LayerBuilder {
  readonly cells = new Cells();
  count = 0;
  #slotCount = 0;
  #headers = new Int32Array(64);
  #shapes: (Shape | undefined)[] = [];
  #lastShape: Shape | undefined | null = null;

  clear(): void {
    this.cells.clear();
    this.count = this.#slotCount = 0;
    this.#shapes = [];
    this.#lastShape = null;
  }

  /** The caller then adds the record's cells. */
  beginRecord(slot: number, serial: number, shape: Shape | undefined): void {
    const at = 2 * this.count++;
    if (at === this.#headers.length) this.#headers = grown(this.#headers, 2 * at);
    this.#headers[at] = shape === this.#lastShape ? slot : ~slot;
    this.#headers[at + 1] = serial;
    if (slot >= this.#slotCount) this.#slotCount = slot + 1;
    if (shape !== this.#lastShape) this.#shapes.push(shape);
    this.#lastShape = shape;
  }

  build(parent: Layer | undefined): Layer {
    const cells = this.cells.copy();
    const headers = this.#headers.slice(0, 2 * this.count);
    const shapes = this.#shapes.slice();
    const owners = cells.shared.filter((value) => value instanceof PartOwner);
    const bytes = LAYER_BYTES + headers.byteLength + weighCells(cells) + weighShapes(shapes) + 100 * owners.length;
    const parts = [...owners.flatMap((owner) => owner.parts), ...frozenPartsOf(cells.shared)];
    const chainBytes = bytes + (parent?.chainBytes ?? 0);
    return { bytes, chainBytes, parent, cells, headers, slotCount: this.#slotCount, shapes, parts };
  }
}

// Strings and field names count in full, because a snapshot is their only owner if the game keeps building new ones.

function weighCells({ length, shared }: Cells): number {
  let bytes = 9 * length + 8 * shared.length;
  for (const text of new Set(shared.filter((value) => typeof value === 'string'))) bytes += 16 + text.length;
  return bytes;
}

function weighShapes(shapes: readonly (Shape | undefined)[]): number {
  let bytes = 8 * shapes.length;
  for (const shape of shapes) if (shape && shape.uses < 10) bytes += RARE_SHAPE_BYTES + 8 * shape.keys.length;
  return bytes;
}
