import { grown } from '../../../common/objects.js';
import { RecordIndex } from './record-index.js';

/** What the last scan found out about the object in a slot, compared with its record. */
export const UNREACHED = 0;
export const UNCHANGED = 1;
export const CHANGED = 2;
/** It has no record, or it cannot be brought back to its record by writing to it. */
export const REPLACED = 3;

/**
 * The objects that the game is running on, each in a numbered slot, beside their records in the snapshot that was last
 * saved or restored. An object keeps its slot for as long as it is in the RAM, so records can refer to it by that number.
 */
export class LiveGraph {
  records = new RecordIndex();
  /** A restore in place moves this to its target, compares it with `records`, and then swaps the two. */
  spareRecords = new RecordIndex();
  objects: (object | undefined)[] = [];
  states = new Uint8Array(64);
  /** The engine's own objects have the first slots in every copier, and no records. */
  readonly firstSlot: number;
  readonly #engineObjects: readonly object[];
  /** It is built when it is first needed, since many restores are followed by another with no save in between. */
  #slots: Map<object, number> | undefined;
  /** No slot below this one is free. */
  #free = 0;

  constructor(engineObjects: readonly object[]) {
    this.#engineObjects = engineObjects;
    this.firstSlot = engineObjects.length;
    this.clear();
  }

  /** Forgets all of the game's objects. */
  clear(records: RecordIndex = new RecordIndex()): void {
    this.records = records;
    this.objects = new Array(Math.max(this.firstSlot, records.shapes.length));
    this.#slots = undefined;
    this.#free = 0;
    this.reserve(this.objects.length);
    for (const object of this.#engineObjects) this.add(object);
  }

  slotOf(object: object): number | undefined {
    if (!this.#slots) {
      this.#slots = new Map();
      for (let slot = 0; slot < this.objects.length; slot++)
        if (this.objects[slot]) this.#slots.set(this.objects[slot]!, slot);
    }
    return this.#slots.get(object);
  }

  /** Whether the last scan reached this object of the game's. */
  holds(object: object): boolean {
    const slot = this.slotOf(object);
    return slot !== undefined && this.states[slot] !== UNREACHED;
  }

  /** Gives a new object a free slot. */
  add(object: object): number {
    while (this.objects[this.#free]) this.#free++;
    this.reserve(this.#free + 1);
    this.#hold(this.#free, object);
    return this.#free++;
  }

  /** Fills a slot with an object that a restore has made. */
  put(slot: number, object: object): void {
    this.states[slot] = REPLACED;
    this.#hold(slot, object);
  }

  #hold(slot: number, object: object): void {
    this.objects[slot] = object;
    this.#slots?.set(object, slot);
  }

  reserve(length: number): void {
    while (this.objects.length < length) this.objects.push(undefined);
    if (length > this.states.length) this.states = grown(this.states, 2 * length);
  }

  remove(slot: number): void {
    this.#slots?.delete(this.objects[slot]!);
    this.objects[slot] = undefined;
    this.#free = Math.min(this.#free, slot);
  }
}
