import { type Cells, NUMBER, REFERENCE, SHARED } from './cells.js';
import type { Matcher, Writer } from './codec.js';
import { ConstantFinder, capturedBy } from './constants.js';
import { exactShapeOf, stillHas } from './exact-shape.js';
import { itemsOf } from './items.js';
import { LayerBuilder } from './layer.js';
import { CHANGED, type LiveGraph, REPLACED, UNCHANGED, UNREACHED } from './live-graph.js';
import { BufferRecipe, hasRecipe, type Recipe, recipeOf } from './recipes.js';
import { MAX_OBJECTS, MAX_VALUES, type NamedRoot, refusalError, tooLong, tooManyObjects } from './refusal.js';
import { examineFunction } from './runtime/functions.js';
import { infoOf, OPEN, Shape, shapeOf } from './shape.js';

/** A scan before a restore needs only to find what has changed. It refuses nothing, since that state is discarded. */
export type Purpose = 'save' | 'restore';

/** Decides which objects are copied out whole by other code, and does that. */
export interface Externals {
  has(object: object): boolean;
  recipeOf(object: object): Recipe;
}

const EXTERNAL = new Shape({ kind: 'external', prototype: null, base: 'Object' }, []);

/** In a graph of up to this many values, every scan takes the time to look at every property of every object. */
const SMALL_GRAPH = 500;
/** Room beside the limit for the objects that the engine wraps around the game's. */
const WRAPPERS = 16;

let lastSerial = 0;

/**
 * Walks the live graph from its root, breadth first, so that no depth of nesting can overflow the stack. It compares each
 * object with its record, notes the result among the graph's states, and writes a new record for each one that differs.
 */
export class Scanner implements Writer, Matcher {
  /** The records of the objects that are new or have changed. */
  readonly changes = new LayerBuilder();
  /** The objects that are copied out whole. */
  externalObjects: object[] = [];
  /** The slots of the objects whose prototype belongs to no class, and so may itself be in the RAM. */
  heirs: number[] = [];
  /** Set if an object that has a record has since become a constant. Records that refer to it are then out of date. */
  foundNewConstant = false;
  readonly #graph: LiveGraph;
  readonly #externals: Externals;
  #source: NamedRoot = { root: undefined, name: '' };
  #saving = true;
  #constants = new ConstantFinder();
  readonly #queue: number[] = [];
  #queued = 0;
  #holder: object | undefined;
  /** The shape of the last new object. Its neighbours in an array are nearly always alike. */
  #neighbour: Shape | undefined;
  #isInsideClosure = false;
  #values = 0;
  #isThorough = true;

  constructor(graph: LiveGraph, externals: Externals) {
    this.#graph = graph;
    this.#externals = externals;
  }

  scan(source: NamedRoot, purpose: Purpose): void {
    this.#begin(source, purpose);
    this.write(this.changes.cells.extend(1), source.root);
    // Closures come last, so that whatever is reached after that point is known to be held by no field that the hash sees.
    const closures: number[] = [];
    let next = 0;
    while (next < this.#queued) {
      const slot = this.#queue[next++]!;
      if (this.#saving && this.#isUnhashed(slot)) closures.push(slot);
      else this.#visit(slot);
    }
    this.#isInsideClosure = true;
    for (const slot of closures) this.#visit(slot);
    while (next < this.#queued) this.#visit(this.#queue[next++]!);
  }

  write(at: number, value: unknown): void {
    const { cells } = this.changes;
    if (typeof value === 'number') {
      cells.numbers[at] = value;
      return;
    }
    const slot = (typeof value === 'object' && value) || typeof value === 'function' ? this.#slotOf(value) : -1;
    if (slot < 0) {
      cells.share(at, value);
    } else {
      cells.tags[at] = REFERENCE;
      cells.numbers[at] = slot;
      this.#reach(slot);
    }
  }

  matches(cells: Cells, at: number, value: unknown): boolean {
    const tag = cells.tags[at];
    const number = cells.numbers[at]!;
    if (tag === NUMBER) return typeof value === 'number' && Object.is(value, number);
    if (tag === SHARED) return cells.shared[number | 0] === value;
    if (this.#graph.objects[number | 0] !== value) return false;
    this.#reach(number | 0);
    return true;
  }

  #begin(source: NamedRoot, purpose: Purpose): void {
    this.#source = source;
    this.#saving = purpose === 'save';
    this.#constants = new ConstantFinder();
    this.#queued = this.#values = 0;
    this.#holder = undefined;
    this.#isInsideClosure = this.foundNewConstant = false;
    this.#isThorough = this.#graph.records.layers.reduce((sum, { cells }) => sum + cells.length, 0) <= SMALL_GRAPH;
    this.#graph.states.fill(UNREACHED);
    this.changes.clear();
    this.externalObjects = [];
    this.heirs = [];
  }

  /** Returns -1 for a value that snapshots share. */
  #slotOf(object: object): number {
    const slot = this.#graph.slotOf(object);
    if (slot !== undefined) return slot;
    if (typeof object !== 'function') return this.#constants.has(object) ? -1 : this.#graph.add(object);
    const info = examineFunction(object);
    if (info.kind === 'refused') this.#refuse(object, info.refusal, this.#holder);
    return info.kind === 'closure' ? this.#graph.add(object) : -1;
  }

  #reach(slot: number): void {
    const { states, firstSlot, objects } = this.#graph;
    if (states[slot] !== UNREACHED) return;
    if (slot < firstSlot) {
      if (!this.#isInsideClosure) this.#refuse(objects[slot], infoOf(objects[slot]!).refusal!, this.#holder);
      return;
    }
    if (this.#queued === MAX_OBJECTS + WRAPPERS) throw tooManyObjects();
    states[slot] = UNCHANGED;
    this.#queue[this.#queued++] = slot;
  }

  #isUnhashed(slot: number): boolean {
    return (this.#graph.records.shapes[slot] ?? infoOf(this.#graph.objects[slot]!)).unhashed === true;
  }

  #visit(slot: number): void {
    const graph = this.#graph;
    const object = graph.objects[slot]!;
    const recorded = graph.records.shapes[slot];
    this.#holder = object;
    const shape = recorded && this.#keepsShape(object, recorded) ? recorded : this.#shapeOf(object, recorded);
    if (shape.lock !== OPEN && this.#saving && this.#constants.has(object)) this.foundNewConstant = true;
    if (shape.hasDataPrototype) this.#noteHeir(slot, shape.prototype!);
    this.#values += shape.width;
    const hidden = shape.hidden?.read(object);
    const items = shape.kind === 'object' ? undefined : this.#itemsOf(object, shape);
    const isReusable = shape === recorded && this.#mayOverwrite(object, shape);
    if (isReusable && this.#matchesRecord(slot, shape, hidden, items)) return;
    graph.states[slot] = isReusable ? CHANGED : REPLACED;
    this.changes.beginRecord(slot, recorded ? graph.records.serials[slot]! : ++lastSerial, shape);
    this.#writeRecord(object, shape, hidden, items);
  }

  #keepsShape(object: object, recorded: Shape): boolean {
    if (this.#isThorough && (recorded.kind !== 'view' || (object as DataView).byteLength <= SMALL_GRAPH)) return false;
    return recorded !== EXTERNAL && stillHas(object, recorded);
  }

  #shapeOf(object: object, recorded: Shape | undefined): Shape {
    if (recorded ? recorded === EXTERNAL : this.#externals.has(object)) {
      this.externalObjects.push(object);
      return EXTERNAL;
    }
    const visible = shapeOf(object, this.#neighbour);
    this.#neighbour = visible;
    if (!recorded && !this.#saving) return visible;
    const exact = exactShapeOf(object, visible);
    if (typeof exact !== 'string') return exact;
    this.#refuse(object, exact);
    return EXTERNAL;
  }

  #noteHeir(slot: number, prototype: object): void {
    this.heirs.push(slot);
    // A prototype that has once been in the RAM stays a part of it, even when no field holds it any more.
    const prototypeSlot = this.#graph.prototypes.has(prototype) ? this.#slotOf(prototype) : -1;
    if (prototypeSlot >= 0) this.#reach(prototypeSlot);
  }

  #itemsOf(object: object, shape: Shape): readonly unknown[] {
    if (shape.kind === 'closure') return capturedBy(object) ?? [];
    // An array can be long without holding anything, so its length is counted before its items are listed.
    const isArray = shape.kind === 'array';
    if (isArray && this.#values + (object as unknown[]).length > MAX_VALUES) throw tooLong(this.#source, object as []);
    const items = itemsOf(object, shape);
    this.#values += isArray ? (object as unknown[]).length : items.length;
    return items;
  }

  #mayOverwrite(object: object, { kind }: Shape): boolean {
    return kind === 'buffer' ? BufferRecipe.mayOverwrite(object as ArrayBuffer) : kind !== 'external';
  }

  #matchesRecord(slot: number, shape: Shape, hidden?: readonly unknown[], items?: readonly unknown[]): boolean {
    const { records, objects } = this.#graph;
    const cells = records.cellsOf(slot);
    const at = records.offsets[slot]!;
    if (!shape.use().matches(objects[slot]!, cells, at, this)) return false;
    if (hidden && !this.#matchesAll(cells, at + shape.keys.length, hidden)) return false;
    if (!items) return true;
    const start = at + shape.width + (hasRecipe(shape.kind) ? 2 : 1);
    const end = at + shape.width + 1 + cells.numbers[at + shape.width]!;
    // A buffer looks for its own changes when it is saved.
    return shape.kind !== 'buffer' && items.length === end - start && this.#matchesAll(cells, start, items);
  }

  #matchesAll(cells: Cells, at: number, values: readonly unknown[]): boolean {
    for (let index = 0; index < values.length; index++)
      if (!this.matches(cells, at + index, values[index])) return false;
    return true;
  }

  #writeRecord(object: object, shape: Shape, hidden?: readonly unknown[], items?: readonly unknown[]): void {
    const { cells } = this.changes;
    const at = cells.extend(shape.width);
    shape.use().save(object, cells, at, this);
    if (hidden) this.#writeAll(at + shape.keys.length, hidden);
    if (!items) return;
    const countAt = cells.extend(1);
    if (hasRecipe(shape.kind)) cells.share(cells.extend(1), this.#saving ? this.#recipeOf(object, shape) : undefined);
    this.#writeAll(cells.extend(items.length), items);
    cells.numbers[countAt] = cells.length - countAt - 1;
  }

  #recipeOf(object: object, shape: Shape): Recipe {
    if (shape === EXTERNAL) return this.#externals.recipeOf(object);
    const recipe = recipeOf(object, shape);
    if (typeof recipe === 'string') throw refusalError(this.#source, object, recipe);
    return recipe;
  }

  #writeAll(at: number, values: readonly unknown[]): void {
    for (let index = 0; index < values.length; index++) this.write(at + index, values[index]);
  }

  #refuse(value: unknown, problem: string, holder?: object): void {
    if (this.#saving) throw refusalError(this.#source, value, problem, holder);
  }
}
