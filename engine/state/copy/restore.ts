import { REFERENCE } from '../values/cells.js';
import { LOCKS } from '../values/exact-shape.js';
import { restoreItems } from '../values/items.js';
import { OPEN, type Shape } from '../values/shape.js';
import type { Layer } from './layer.js';
import { CHANGED, type LiveGraph, REPLACED, UNCHANGED, UNREACHED } from './live-graph.js';
import { type BufferRecipe, hasRecipe, type Recipe } from './recipes.js';
import type { RecordIndex } from './record-index.js';

/** The slots of an object and of its prototype, where that is in the RAM too. */
export type Inheritance = readonly [heir: number, prototype: number];

/** Fills a graph with new objects from a snapshot's records. `finishAll` must follow. Returns the root. */
export function restoreAnew(graph: LiveGraph, top: Layer, inheritances: readonly Inheritance[]): unknown {
  graph.records.moveTo(top);
  graph.clear(graph.records);
  const unwritten = createMissing(graph, graph.records.usedSlots);
  for (const [heir, prototype] of inheritances) {
    Object.setPrototypeOf(graph.objects[heir], graph.objects[prototype]!);
  }
  return writeAll(graph, unwritten);
}

/**
 * Brings a graph that has just been scanned back to a snapshot's records, and returns its root. Its objects are written
 * to where that is possible, and the rest are made anew. `finishAll` must follow.
 */
export function restoreInPlace(graph: LiveGraph, top: Layer): unknown {
  const { records, spareRecords } = graph;
  const target = records.layers.at(-1) === top ? records : spareRecords;
  target.moveTo(top);
  graph.reserve(target.shapes.length);
  const outdated = sortOut(graph, target) ?? dropDependents(graph, target);
  if (target !== records) [graph.records, graph.spareRecords] = [target, records];
  return writeAll(graph, createMissing(graph, outdated));
}

/**
 * Removes the live objects that cannot be reused, and returns the slots that need an object made or written to. Returns
 * undefined if an object that the game was still holding must be made anew.
 *
 * An object is only ever restored as itself, and only while the RAM reaches it. One that the game has let go of may be
 * in use elsewhere, such as in a library's pool of spare objects.
 */
function sortOut(graph: LiveGraph, target: RecordIndex): number[] | undefined {
  const { records, objects, states } = graph;
  const outdated: number[] = [];
  const sharedLayers = records.layers.filter((layer, level) => layer === target.layers[level]).length;
  let hasLostOne = false;
  for (let slot = graph.firstSlot; slot < objects.length; slot++) {
    const state = states[slot];
    if (state === UNCHANGED && target === records) continue;
    const shape = target.shapes[slot];
    const level = records.levels[slot]!;
    if (state === UNCHANGED && shape && level < sharedLayers && level === target.levels[slot]) continue;
    if (shape) outdated.push(slot);
    if (!objects[slot]) continue;
    const recorded = records.shapes[slot];
    if (!shape || !recorded || state === UNREACHED || target.serials[slot] !== records.serials[slot]) {
      graph.remove(slot);
    } else if (shape !== recorded || state === REPLACED || isLocked(shape)) {
      graph.remove(slot);
      hasLostOne = true;
    }
  }
  return hasLostOne ? undefined : outdated;
}

function isLocked({ lock, attributes }: Shape): boolean {
  return lock !== OPEN || attributes !== undefined;
}

/** Any object may refer to one that is made anew. So all are written to, and those that cannot be are made anew too. */
function dropDependents(graph: LiveGraph, { shapes, usedSlots }: RecordIndex): readonly number[] {
  for (const slot of usedSlots) {
    const shape = shapes[slot]!;
    if (
      graph.objects[slot] &&
      (isLocked(shape) || shape.kind === 'closure' || shape.kind === 'proxy' || shape.kind === 'view')
    )
      graph.remove(slot);
  }
  return usedSlots;
}

/** All objects exist before any is linked to another, so that cycles need no care. Returns the slots still to write. */
function createMissing(graph: LiveGraph, outdated: readonly number[]): number[] {
  const { records, objects, states } = graph;
  const [unwritten, waiting]: [number[], number[]] = [[], []];
  // An object mostly refers to ones in later slots. So going backwards, most objects are complete when they are made.
  for (let index = outdated.length - 1; index >= 0; index--) {
    const slot = outdated[index]!;
    const shape = records.shapes[slot]!;
    if (objects[slot]) {
      states[slot] = CHANGED;
      unwritten.push(slot);
      continue;
    }
    const codec = shape.useToCreate();
    if (codec.createRun) {
      index = codec.createRun(graph, outdated, index, unwritten);
      continue;
    }
    if (hasRecipe(shape.kind)) waiting.push(slot);
    else graph.put(slot, codec.create());
    unwritten.push(slot);
  }
  // A recipe waits on this stack until its inputs exist. A chain of closures can be too long for recursion.
  while (waiting.length > 0) {
    const slot = waiting.at(-1)!;
    const height = waiting.length;
    const [recipe, ...inputs] = objects[slot] ? [] : readRecipe(graph, slot, waiting);
    if (waiting.length > height) continue;
    waiting.pop();
    if (recipe) graph.put(slot, (recipe as Recipe).make(inputs));
  }
  return unwritten;
}

/** The recipe and its inputs. The slots of inputs that do not exist yet are added to `missing`. */
function readRecipe({ records, objects }: LiveGraph, slot: number, missing: number[]): unknown[] {
  const cells = records.cellsOf(slot);
  const countAt = records.offsets[slot]! + records.shapes[slot]!.width;
  const values: unknown[] = [];
  for (let at = countAt + 1; at <= countAt + cells.numbers[countAt]!; at++) {
    if (cells.tags[at] === REFERENCE && !objects[cells.numbers[at]!]) missing.push(cells.numbers[at]!);
    values.push(cells.read(at, objects));
  }
  return values;
}

function writeAll(graph: LiveGraph, slots: readonly number[]): unknown {
  for (const slot of slots) write(graph, slot);
  return graph.records.layers.at(-1)!.cells.read(0, graph.objects);
}

function write({ records, objects, states }: LiveGraph, slot: number): void {
  const shape = records.shapes[slot]!;
  const object = objects[slot]!;
  const cells = records.cellsOf(slot);
  const at = records.offsets[slot]!;
  shape.use().restore(object, cells, at, objects);
  if (shape.kind === 'object') return;
  if (shape.kind !== 'buffer') {
    restoreItems(object, shape, cells, at + shape.width, objects);
  } else if (states[slot] === CHANGED) {
    (cells.read(at + shape.width + 1, objects) as BufferRecipe).overwrite(object as ArrayBuffer);
  }
}

/**
 * Writes the hidden values, and freezes or seals what was so. This comes last and covers unchanged objects too, because a
 * generator that is inside a loop over a Map needs a new iterator once the Map has been filled again.
 */
export function finishAll({ records, objects, states }: LiveGraph): void {
  if (!records.hasLastStep) return;
  for (let slot = 0; slot < records.shapes.length; slot++) {
    const shape = records.shapes[slot];
    if (shape?.hidden) {
      const [cells, at] = [records.cellsOf(slot), records.offsets[slot]!];
      const values: unknown[] = [];
      for (let index = shape.keys.length; index < shape.width; index++) values.push(cells.read(at + index, objects));
      shape.hidden.write(objects[slot]!, values);
    }
    if (shape && states[slot] === REPLACED) LOCKS[shape.lock]?.(objects[slot]!);
  }
}
