import { REFERENCE } from './cells.js';
import { LOCKS } from './exact-shape.js';
import { restoreItems } from './items.js';
import type { Layer } from './layer.js';
import { CHANGED, type LiveGraph, REPLACED, UNCHANGED, UNREACHED } from './live-graph.js';
import { type BufferRecipe, hasRecipe, type Recipe } from './recipes.js';
import { RecordIndex } from './record-index.js';
import { OPEN, type Shape } from './shape.js';

/** The slots of an object and of its prototype, where that is in the RAM too. */
export type Inheritance = readonly [heir: number, prototype: number];

/**
 * Brings a live graph back to a snapshot's records, and returns its root. The graph is either empty or has just been
 * scanned. Its objects are written to where that is possible, and the rest are made anew.
 */
export function restoreGraph(graph: LiveGraph, top: Layer, inheritances: readonly Inheritance[]): unknown {
  const target = graph.records.layers.at(-1) === top ? graph.records : RecordIndex.of(top);
  graph.reserve(target.shapes.length);
  if (dropUnusable(graph, target)) dropDependents(graph, target);
  graph.records = target;
  createMissing(graph);
  for (const [heir, prototype] of inheritances) {
    Object.setPrototypeOf(graph.objects[heir], graph.objects[prototype]!);
    graph.prototypes.add(graph.objects[prototype]!);
  }
  writeChanged(graph);
  return top.cells.read(0, graph.objects);
}

/**
 * Removes the live objects that cannot serve, and marks those whose record differs. Returns whether an object that the
 * game was still holding must be made anew.
 *
 * An object is only ever restored as itself, and only while the RAM reaches it. One that the game has let go of may be
 * in use elsewhere, such as in a library's pool of spare objects.
 */
function dropUnusable(graph: LiveGraph, target: RecordIndex): boolean {
  const { records, objects, states } = graph;
  let lostOne = false;
  for (let slot = graph.firstSlot; slot < objects.length; slot++) {
    if (!objects[slot]) continue;
    const shape = target.shapes[slot];
    const recorded = records.shapes[slot];
    if (!shape || !recorded || states[slot] === UNREACHED || target.serials[slot] !== records.serials[slot]) {
      graph.remove(slot);
      continue;
    }
    if (target !== records && states[slot] === UNCHANGED && !isSameRecord(slot, records, target))
      states[slot] = CHANGED;
    if (shape !== recorded || states[slot] === REPLACED || (states[slot] === CHANGED && isLocked(shape))) {
      graph.remove(slot);
      lostOne = true;
    }
  }
  return lostOne;
}

function isSameRecord(slot: number, first: RecordIndex, second: RecordIndex): boolean {
  return first.cellsOf(slot) === second.cellsOf(slot);
}

function isLocked({ lock, attributes }: Shape): boolean {
  return lock !== OPEN || attributes !== undefined;
}

/** Any object may refer to one that is made anew. So all are written to, and those that cannot be are made anew too. */
function dropDependents(graph: LiveGraph, { shapes }: RecordIndex): void {
  for (let slot = graph.firstSlot; slot < shapes.length; slot++) {
    if (!graph.objects[slot]) continue;
    const shape = shapes[slot]!;
    if (isLocked(shape) || shape.kind === 'closure' || shape.kind === 'view') graph.remove(slot);
    else graph.states[slot] = CHANGED;
  }
}

/** All of the objects exist before any is linked to another, so that cycles need no care. */
function createMissing(graph: LiveGraph): void {
  const { records, objects, states } = graph;
  const waiting: number[] = [];
  for (let slot = graph.firstSlot; slot < records.shapes.length; slot++) {
    const shape = records.shapes[slot];
    if (!shape || objects[slot]) continue;
    states[slot] = REPLACED;
    if (hasRecipe(shape.kind)) waiting.push(slot);
    else graph.put(slot, shape.use().create(records.cellsOf(slot), records.offsets[slot]!, objects));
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

function writeChanged(graph: LiveGraph): void {
  const { records, objects, states } = graph;
  const unfinished: number[] = [];
  for (let slot = graph.firstSlot; slot < records.shapes.length; slot++) {
    const shape = records.shapes[slot];
    if (!shape) continue;
    if (shape.hidden || shape.lock !== OPEN) unfinished.push(slot);
    if (states[slot] === UNCHANGED) continue;
    const object = objects[slot]!;
    const cells = records.cellsOf(slot);
    const at = records.offsets[slot]!;
    shape.use().restore(object, cells, at, objects);
    if (shape.kind === 'object') continue;
    if (shape.kind !== 'buffer') restoreItems(object, shape, cells, at + shape.width, objects);
    else if (states[slot] === CHANGED)
      (cells.read(at + shape.width + 1, objects) as BufferRecipe).overwrite(object as ArrayBuffer);
  }
  for (const slot of unfinished) finish(graph, slot);
}

/** This comes last, because a generator that is inside a loop over a Map needs the Map to be filled already. */
function finish({ records, objects, states }: LiveGraph, slot: number): void {
  const { hidden, keys, lock } = records.shapes[slot]!;
  const cells = records.cellsOf(slot);
  const at = records.offsets[slot]! + keys.length;
  hidden?.write(
    objects[slot]!,
    hidden.names.map((_, index) => cells.read(at + index, objects)),
  );
  if (states[slot] === REPLACED) LOCKS[lock]?.(objects[slot]!);
}
