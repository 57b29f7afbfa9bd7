import { grown, isObject } from '../../../common/objects.js';
import { MAX_OBJECTS, MAX_VALUES, type NamedRoot, refusalError, tooLong, tooManyObjects } from '../inspect/refusal.js';
import { examineFunction, isMadeInGame } from '../runtime/functions.js';
import { isCompiled, isKept } from '../runtime/hidden.js';
import type { StaleCheck } from '../runtime/prototypes.js';
import { partsOfProxy } from '../runtime/proxies.js';
import { redefinitions, wasRedefined } from '../runtime/redefined.js';
import { seen } from '../runtime/running.js';
import type { WeakTable } from '../runtime/weak-table.js';
import { type Cells, NUMBER, REFERENCE, SHARED } from '../values/cells.js';
import { type Fields, fieldOf } from '../values/codec.js';
import type { Scan } from '../values/compiled-codec.js';
import { ConstantFinder, capturedBy } from '../values/constants.js';
import { exactShapeOf, stillHas } from '../values/exact-shape.js';
import { itemsOf } from '../values/items.js';
import { infoOf, OPEN, Shape, shapeOf } from '../values/shape.js';
import { LayerBuilder } from './layer.js';
import { CHANGED, type LiveGraph, REPLACED, UNCHANGED, UNREACHED } from './live-graph.js';
import { BufferRecipe, hasRecipe, type Recipe, recipeOf } from './recipes.js';

/** A scan before a restore needs only to find what has changed. It refuses nothing, since that state is discarded. */
export type Purpose = 'save' | 'restore';

/** Decides which objects are copied out whole by other code, and does that. */
export interface Externals {
  has(object: object): boolean;
  recipeOf(object: object): Recipe;
}

/** The part of a graph that holds the changes to modules. What the host owns is kept by reference there. */
export interface Modules {
  root(): object;
  isHostMemory(object: object): boolean;
  /** The graph as a refusal names its values. */
  shown(): unknown;
}

const EXTERNAL = new Shape({ kind: 'external', prototype: null, base: 'Object' }, []);

/** In a graph of up to this many values, every scan takes the time to look at every property of every object. */
const SMALL_GRAPH = 500;
/** The limit, with room for the objects that the engine wraps around the game's. */
const MAX_REACHED = MAX_OBJECTS + 16;

let lastSerial = 0;

/**
 * Walks the live graph from its root, breadth first, so that no depth of nesting can overflow the stack. It compares each
 * object with its record, notes the result among the graph's states, and writes a new record for each one that differs.
 */
export class Scanner implements Scan {
  /** The records of the objects that are new or have changed. */
  readonly changes = new LayerBuilder();
  /** The objects that are copied out whole. */
  externalObjects: object[] = [];
  /** The slots of the objects whose prototype belongs to no class, and so may itself be in the RAM. */
  heirs: number[] = [];
  /** One instance of each class that has a `staleCheck`. */
  readonly suspects = new Map<StaleCheck, object>();
  /** Set if an object that has a record has since become a constant. Records that refer to it are then out of date. */
  foundNewConstant = false;
  /** The size of the buffers that the scan has reached. */
  bufferBytes = 0;
  /** The slots that have been reached. `next` is the one that is being visited. */
  queue = new Int32Array(64);
  queued = 0;
  next = 0;
  readonly graph: LiveGraph;
  readonly #externals: Externals;
  readonly #modules: Modules | undefined;
  #source: NamedRoot = { root: undefined, name: '' };
  #saving = true;
  #constants = new ConstantFinder();
  /** The shape of the last new object. Its neighbours in an array are nearly always alike. */
  #neighbour: Shape | undefined;
  #isInsideModules = false;
  /** The slots of the weak tables, which are visited last. */
  #weakTables: number[] = [];
  /** `redefinitions.count` at the last save. */
  #redefinitions = 0;
  #skippedSlot = -1;
  #values = 0;
  #isThorough = true;

  constructor(graph: LiveGraph, externals: Externals, modules?: Modules) {
    this.#modules = modules;
    this.graph = graph;
    this.#externals = externals;
  }

  scan(source: NamedRoot, purpose: Purpose): void {
    this.#begin(source, purpose);
    const { cells } = this.changes;
    this.rewrite(cells.extend(1), source.root, this.graph.records.layers.at(-1)?.cells ?? cells, 0);
    // Modules come last, so whatever is first reached after that point is held by nothing else.
    this.#skippedSlot = -1;
    this.#visitQueued(this.#modules?.root());
    this.#isInsideModules = true;
    if (this.#skippedSlot >= 0) this.#enqueue(this.#skippedSlot);
    this.#visitQueued();
    if (this.#weakTables.length > 0) this.#visitWeakTables();
    if (this.#saving) this.#redefinitions = redefinitions.count;
  }

  write(at: number, value: unknown): void {
    const { cells } = this.changes;
    if (typeof value === 'number') {
      cells.numbers[at] = value;
      return;
    }
    const slot = this.#reachValue(value);
    if (slot < 0) {
      cells.share(at, value);
    } else {
      cells.tags[at] = REFERENCE;
      cells.numbers[at] = slot;
    }
  }

  /** The same as `write`, but it need not look up the slot of an object that the old cell refers to as well. */
  rewrite(at: number, value: unknown, old: Cells, oldAt: number): void {
    if (old.tags[oldAt] !== REFERENCE || this.graph.objects[old.numbers[oldAt]! | 0] !== value) {
      this.write(at, value);
      return;
    }
    this.changes.cells.tags[at] = REFERENCE;
    this.changes.cells.numbers[at] = old.numbers[oldAt]!;
    this.#reach(old.numbers[oldAt]! | 0);
  }

  /** Notes that an object's fields have changed. Returns where to write them, or -1 if they are not needed. */
  noteChange(slot: number): number {
    const { states, records } = this.graph;
    states[slot] = CHANGED;
    if (!this.#saving) return -1;
    const shape = records.shapes[slot]!;
    this.changes.beginRecord(slot, records.serials[slot]!, shape);
    return this.changes.cells.extend(shape.width);
  }

  /** Whether a cell holds this value. If the value is an object, the scan goes on to it either way. */
  matches(cells: Cells, at: number, value: unknown): boolean {
    const tag = cells.tags[at];
    const number = cells.numbers[at]!;
    if (typeof value === 'number') return tag === NUMBER && Object.is(value, number);
    if (tag === SHARED && cells.shared[number | 0] === value) return true;
    const isSame = tag === REFERENCE && this.graph.objects[number | 0] === value;
    if (isSame) this.#reach(number | 0);
    else this.#reachValue(value);
    return isSame;
  }

  #begin(source: NamedRoot, purpose: Purpose): void {
    this.#source = source;
    this.#saving = purpose === 'save';
    this.#constants = new ConstantFinder();
    this.bufferBytes = this.queued = this.next = this.#values = 0;
    this.#isInsideModules = this.foundNewConstant = false;
    this.#weakTables = [];
    this.#isThorough = this.graph.records.layers.reduce((sum, { cells }) => sum + cells.length, 0) <= SMALL_GRAPH;
    this.graph.states.fill(UNREACHED);
    this.changes.clear();
    this.externalObjects = [];
    this.heirs = [];
    this.suspects.clear();
  }

  /** Returns the value's slot, or -1 for a value that needs none. */
  #reachValue(value: unknown): number {
    if ((typeof value !== 'object' && typeof value !== 'function') || value === null) return -1;
    const slot = this.graph.slotOf(value) ?? (this.#needsSlot(value) ? this.graph.add(value) : -1);
    if (slot >= 0) this.#reach(slot);
    return slot;
  }

  #needsSlot(object: object): boolean {
    if (isKept(object)) return false;
    if (partsOfProxy(object)) return !this.#constants.has(object);
    if ((this.#isInsideModules || !this.#saving) && this.#isOfHost(object)) return false;
    if (typeof object === 'function') {
      const info = examineFunction(object);
      if (info.kind === 'refused') this.#refuse(object, info.refusal, this.#holder);
      return info.kind === 'closure';
    }
    // Before a restore, a new object matters only as a way to reach old ones.
    if (!this.#saving && isLeaf(object) && !this.#externals.has(object)) return false;
    return !this.#constants.has(object);
  }

  /** The language's own iterators are not the host's: a tick changes them, so they are refused. */
  #isOfHost(object: object): boolean {
    if (typeof object === 'function') return !isMadeInGame(object);
    const { kind, prototype } = infoOf(object);
    if (kind === 'view' || kind === 'buffer') return this.#modules?.isHostMemory(object) ?? false;
    if (kind !== 'opaque' || this.#externals.has(object)) return false;
    return !('next' in object) && !isCompiled(prototype!);
  }

  #reach(slot: number): void {
    const { states, firstSlot } = this.graph;
    if (states[slot] !== UNREACHED) return;
    if (slot < firstSlot) return;
    if (this.queued >= MAX_REACHED) throw tooManyObjects();
    states[slot] = UNCHANGED;
    this.#enqueue(slot);
  }

  #enqueue(slot: number): void {
    if (this.queued === this.queue.length) this.queue = grown(this.queue, 2 * this.queued);
    this.queue[this.queued++] = slot;
  }

  get #holder(): object | undefined {
    return this.next < this.queued ? this.graph.objects[this.queue[this.next]!] : undefined;
  }

  /** An entry of a weak table counts only if its key is reached, and its value may lead to the key of another. */
  #visitWeakTables(): void {
    const { objects, records } = this.graph;
    const isReached = (key: object): boolean => {
      if (!this.#saving || typeof key === 'symbol' || isKept(key) || this.#constants.has(key)) return true;
      return this.graph.holds(key) || (this.graph.slotOf(key) ?? Infinity) < this.graph.firstSlot;
    };
    for (let before = -1; before < this.queued; ) {
      before = this.queued;
      for (const slot of this.#weakTables) {
        for (const [key, value] of (objects[slot] as WeakTable).entries()) if (isReached(key)) this.#reachValue(value);
      }
      this.#visitQueued();
    }
    for (const slot of this.#weakTables) {
      (objects[slot] as WeakTable).listOnly(isReached);
      this.#visit(slot, objects[slot]!, records.shapes[slot]);
    }
    this.#visitQueued();
  }

  #visitQueued(skipped?: object): void {
    const { objects, records } = this.graph;
    const mayRun = !this.#isThorough && this.#redefinitions === redefinitions.count;
    while (this.next < this.queued) {
      const start = this.next;
      const slot = this.queue[start]!;
      const shape = records.shapes[slot];
      if (objects[slot] === skipped) {
        this.#skippedSlot = slot;
      } else if (!shape?.isSimple && (shape ?? infoOf(objects[slot]!)).kind === 'weak') {
        this.#weakTables.push(slot);
      } else {
        if (shape?.isSimple && mayRun) shape.codec.scanRun?.(this, seen.symbols);
        if (this.next > start) continue;
        this.#visit(slot, objects[slot]!, shape);
      }
      this.next++;
    }
  }

  #visit(slot: number, object: object, recorded: Shape | undefined): void {
    const shape = recorded && this.#keepsShape(object, recorded) ? recorded : this.#shapeOf(object, recorded);
    if (shape.lock !== OPEN && this.#saving && this.#constants.has(object)) this.foundNewConstant = true;
    if (shape.hasDataPrototype) this.#noteHeir(slot, shape.prototype!);
    if (shape.kind === 'buffer') this.bufferBytes += (object as ArrayBuffer).byteLength;
    if (shape.staleCheck) this.suspects.set(shape.staleCheck, object);
    const hidden = shape.hidden?.read(object);
    const items = shape.kind === 'object' ? undefined : this.#itemsOf(object, shape);
    const isReusable = shape === recorded && this.#mayOverwrite(object, shape);
    if (isReusable && this.#matchesRecord(slot, shape, hidden, items)) return;
    this.graph.states[slot] = isReusable ? CHANGED : REPLACED;
    this.#writeRecord(slot, shape, hidden, items);
  }

  #keepsShape(object: object, recorded: Shape): boolean {
    if (this.#isThorough && (recorded.kind !== 'view' || (object as DataView).byteLength <= SMALL_GRAPH)) return false;
    return recorded !== EXTERNAL && !wasRedefined(object, this.#redefinitions) && stillHas(object, recorded);
  }

  #shapeOf(object: object, recorded: Shape | undefined): Shape {
    if (recorded ? recorded === EXTERNAL : this.#externals.has(object)) {
      this.externalObjects.push(object);
      return EXTERNAL;
    }
    const visible = shapeOf(object, this.#neighbour);
    this.#neighbour = visible;
    if (!recorded && !this.#saving && !wasRedefined(object)) return visible;
    const exact = exactShapeOf(object, visible);
    if (typeof exact !== 'string') return exact;
    this.#refuse(object, exact);
    return EXTERNAL;
  }

  #noteHeir(slot: number, prototype: object): void {
    this.heirs.push(slot);
    this.#reachValue(prototype);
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
    const { records, objects } = this.graph;
    const cells = records.cellsOf(slot);
    const at = records.offsets[slot]!;
    const { keys } = shape;
    shape.use();
    for (let index = 0; index < keys.length; index++) {
      if (!this.matches(cells, at + index, fieldOf(objects[slot]!, shape, index))) return false;
    }
    if (hidden && !this.#matchesAll(cells, at + shape.keys.length, hidden)) return false;
    if (!items) return true;
    const start = at + shape.width + (hasRecipe(shape.kind) ? 2 : 1);
    const end = at + shape.width + 1 + cells.numbers[at + shape.width]!;
    // A buffer looks for its own changes when it is saved.
    return shape.kind !== 'buffer' && items.length === end - start && this.#matchesAll(cells, start, items);
  }

  #matchesAll(cells: Cells, at: number, values: readonly unknown[]): boolean {
    for (let index = 0; index < values.length; index++) {
      index = this.#followReferences(cells, at, values, index);
      if (index < values.length && !this.matches(cells, at + index, values[index])) return false;
    }
    return true;
  }

  /** A quicker `matches` for a long list of unchanged references. Returns the index at which `matches` must take over. */
  #followReferences({ tags, numbers }: Cells, at: number, values: readonly unknown[], start: number): number {
    const { objects, states, firstSlot } = this.graph;
    const { queue } = this;
    const room = Math.min(queue.length, MAX_REACHED);
    let { queued } = this;
    let index = start;
    for (; index < values.length && tags[at + index] === REFERENCE && queued < room; index++) {
      const slot = numbers[at + index]! | 0;
      if (!Object.is(objects[slot], values[index])) break;
      if (states[slot] !== UNREACHED || slot < firstSlot) continue;
      states[slot] = UNCHANGED;
      queue[queued++] = slot;
    }
    this.queued = queued;
    return index;
  }

  #writeRecord(slot: number, shape: Shape, hidden?: readonly unknown[], items?: readonly unknown[]): void {
    const { objects, records } = this.graph;
    const object = objects[slot]!;
    this.changes.beginRecord(slot, records.shapes[slot] ? records.serials[slot]! : ++lastSerial, shape);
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

/** Whether an object has only fields, and none of them leads to another object. */
function isLeaf(object: object): boolean {
  const { kind, hidden } = infoOf(object);
  if (kind !== 'object' || hidden || wasRedefined(object)) return false;
  for (const key in object) {
    const value = (object as Fields)[key];
    if (typeof value === 'function' || isObject(value)) return false;
  }
  return true;
}
