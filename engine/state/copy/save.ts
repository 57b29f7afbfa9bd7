import { type Layer, type LayerBuilder, slotIn } from './layer.js';
import { type LiveGraph, UNCHANGED, UNREACHED } from './live-graph.js';

/**
 * Turns the changes that a scan has found into a new top layer, and makes that the graph's records.
 *
 * The new layer also takes over the records that still count in the layers below it, for as long as those are at most
 * twice its own size. If the same 200 objects move every time, each layer replaces the last, and all of them stand on
 * one base. If everything moves, the base is taken over too. And a stack of n cells is never over log2(n) layers high.
 */
export function commit(graph: LiveGraph, changes: LayerBuilder): Layer {
  const { records } = graph;
  const { layers, shapes, offsets, serials } = records;
  const slots = removeUnreached(graph);
  let size = changes.cells.length + changes.count + slots.length;
  let height = layers.length;
  for (; height > 0; height--) {
    const count = slots.length;
    const added = collectInUse(graph, height - 1, 2 * size, slots);
    if (added > 2 * size) {
      slots.length = count;
      break;
    }
    size += added;
  }

  for (const slot of slots) {
    if (graph.objects[slot]) {
      changes.beginRecord(slot, serials[slot]!, shapes[slot]);
      changes.cells.append(records.cellsOf(slot), offsets[slot]!, records.sizeOf(slot));
    } else if (height > 0) {
      // The bottom layer need not say that an object is gone.
      changes.beginRecord(slot, 0, undefined);
    }
  }
  const layer = changes.build(layers[height - 1]);
  records.moveTo(layer);
  return layer;
}

/** Removes the objects that the game has let go of. Returns the slots of those that have a record. */
function removeUnreached(graph: LiveGraph): number[] {
  const { objects, states, records } = graph;
  const slots: number[] = [];
  for (let slot = graph.firstSlot; slot < objects.length; slot++) {
    if (states[slot] !== UNREACHED) continue;
    if (records.shapes[slot]) slots.push(slot);
    if (objects[slot]) graph.remove(slot);
  }
  return slots;
}

/** Adds to `slots` those whose record in this layer is still in use. Returns their size, and stops once it is over `limit`. */
function collectInUse({ records, states }: LiveGraph, level: number, limit: number, slots: number[]): number {
  const { headers } = records.layers[level]!;
  let size = 0;
  for (let header = 0; header < headers.length && size <= limit; header += 2) {
    const slot = slotIn(headers[header]!);
    if (records.levels[slot] !== level || states[slot] !== (records.shapes[slot] ? UNCHANGED : UNREACHED)) continue;
    slots.push(slot);
    size += 1 + records.sizeOf(slot);
  }
  return size;
}
