import { type Layer, type LayerBuilder, recordSize } from './layer.js';
import { CHANGED, type LiveGraph, UNCHANGED, UNREACHED } from './live-graph.js';

/**
 * Turns the changes that a scan has found into a new top layer, and makes that the graph's records.
 *
 * The new layer also takes over the records that still count in the layers below it, for as long as those are at most
 * twice its own size. If the same 200 objects move every time, each layer replaces the last, and all of them stand on
 * one base. If everything moves, the base is taken over too. And a stack of n cells is never over log2(n) layers high.
 */
export function commit(graph: LiveGraph, changes: LayerBuilder): Layer {
  const { records, states, objects, firstSlot } = graph;
  const { layers, shapes, levels, offsets, serials } = records;
  const sizeOf = (slot: number): number => recordSize(shapes[slot], records.cellsOf(slot), offsets[slot]!);

  // How many cells and records of each layer still count.
  const inUse = layers.map(() => 0);
  let size = changes.cells.length + changes.count;
  for (let slot = firstSlot; slot < shapes.length; slot++) {
    const state = states[slot];
    if (state === UNCHANGED) inUse[levels[slot]!]! += 1 + sizeOf(slot);
    else if (state === UNREACHED && shapes[slot]) size++;
    else if (state === UNREACHED && levels[slot]! > 0) inUse[levels[slot]!]!++;
  }
  let height = layers.length;
  while (height > 0 && inUse[height - 1]! <= 2 * size) size += inUse[--height]!;

  for (let slot = firstSlot; slot < objects.length; slot++) {
    if (states[slot] === CHANGED) continue;
    const isTakenOver = slot < shapes.length && levels[slot]! >= height;
    if (states[slot] === UNREACHED) {
      // The bottom layer need not say that an object is gone.
      if (height > 0 && (shapes[slot] || isTakenOver)) changes.beginRecord(slot, 0, undefined);
      if (objects[slot]) graph.remove(slot);
    } else if (states[slot] === UNCHANGED && isTakenOver) {
      changes.beginRecord(slot, serials[slot]!, shapes[slot]);
      changes.cells.append(records.cellsOf(slot), offsets[slot]!, sizeOf(slot));
    }
  }
  const layer = changes.build(layers[height - 1]);
  records.push(layer);
  return layer;
}
