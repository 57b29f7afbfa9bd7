import { MAX_OBJECTS, type NamedRoot, refusalError, tooManyObjects } from '../inspect/refusal.js';
import { type AnyFunction, examineFunction, type Making, makingOf } from '../runtime/functions.js';
import { siteOfSharedBody } from '../runtime/generators.js';
import { isKept } from '../runtime/hidden.js';
import { withPrimes } from '../runtime/names.js';
import { partsOfProxy } from '../runtime/proxies.js';
import { wasRedefined } from '../runtime/redefined.js';
import type { WeakTable } from '../runtime/weak-table.js';
import { ownerOf } from '../values/classes.js';
import { fieldOf } from '../values/codec.js';
import { exactShapeOf, stillHas } from '../values/exact-shape.js';
import { HOLE, itemsOf } from '../values/items.js';
import { type Serializer, serializerOf } from '../values/serializers.js';
import { infoOf, type Shape, shapeOf } from '../values/shape.js';
import { extentOf, type Resizable } from '../values/views.js';
import { MAX_BYTES, tooLarge } from './container.js';
import { type Atom, type Cell, type Graph, type Group, isCollection } from './graph.js';
import { storedHidden } from './hidden.js';
import type { Vocabulary } from './vocabulary.js';

/** A group while its objects are still being found. */
interface Draft {
  readonly header: Omit<Group, 'count' | 'keys' | 'columns' | 'prototype'>;
  readonly keys: readonly unknown[];
  /** Undefined if the header names a class. */
  readonly prototype: object | null | undefined;
  readonly columns: unknown[][];
  readonly lengths: number[];
  readonly items: unknown[];
  readonly saved: Graph[];
  count: number;
  /** The number of its first object. */
  start: number;
}

interface Branch {
  draft?: Draft;
  readonly next: Map<unknown, Branch>;
}

/** Where a value is: among the atoms, or in a group. */
interface Place {
  draft: Draft | undefined;
  index: number;
}

const INNER: Readonly<Record<string, readonly string[]>> = {
  proxy: ['target', 'handler'],
  view: ['buffer', 'offset', 'length'],
  buffer: ['start', 'length', 'limit'],
};

/** Stands for -0 as a key, since a Map takes that for 0. */
const MINUS_ZERO = Symbol();

const NOT_OWN = "which a checkpoint cannot name, because it is not at the top level of the game's modules.";

function isLiteral(value: unknown): value is number | boolean | null {
  if (typeof value === 'number') return value - value === 0 && (value !== 0 || 1 / value > 0);
  return typeof value === 'boolean' || value === null;
}

/** The bytes of all the buffers in a checkpoint, one after another. */
export class Bytes {
  readonly parts: Uint8Array[] = [];
  #length = 0;

  /** Returns where they start. */
  add(buffer: ArrayBuffer): number {
    this.#length += buffer.byteLength;
    if (this.#length > MAX_BYTES) throw tooLarge();
    if (buffer.byteLength > 0) this.parts.push(new Uint8Array(buffer));
    return this.#length - buffer.byteLength;
  }
}

/** Turns one graph of objects into JSON. It walks breadth first, so that no depth of nesting can overflow the stack. */
export class GraphWriter {
  readonly #source: NamedRoot;
  readonly #vocabulary: Vocabulary;
  readonly #bytes: Bytes;
  readonly #atoms: Atom[] = [];
  readonly #drafts: Draft[] = [];
  readonly #tree: Branch = { next: new Map() };
  readonly #places = new Map<unknown, Place>();
  readonly #queue: object[] = [];
  readonly #weakTables: WeakTable[] = [];
  #next = 0;
  /** The shape of the last object. Its neighbours in an array are nearly always alike. */
  #neighbour: Shape | undefined;

  constructor(source: NamedRoot, vocabulary: Vocabulary, bytes: Bytes) {
    this.#source = source;
    this.#vocabulary = vocabulary;
    this.#bytes = bytes;
  }

  write(): Graph {
    this.#reach(this.#source.root);
    this.#visitQueued();
    this.#visitWeakTables();
    let start = this.#atoms.length;
    for (const draft of this.#drafts) [draft.start, start] = [start, start + draft.count];
    const groups = this.#drafts.map((draft) => this.#finish(draft));
    return { atoms: this.#atoms, groups, root: this.#cellsOf([this.#source.root])[0]! };
  }

  #reach(value: unknown): void {
    if (isLiteral(value)) return;
    const key = value === 0 ? MINUS_ZERO : value;
    if (this.#places.has(key)) return;
    const atom = this.#atomOf(value);
    this.#places.set(key, { draft: undefined, index: atom === undefined ? 0 : this.#atoms.push(atom) - 1 });
    if (atom === undefined && this.#queue.push(value as object) > MAX_OBJECTS) throw tooManyObjects();
  }

  /** Undefined for an object that is stored with all that it holds. */
  #atomOf(value: unknown): Atom | undefined {
    if (typeof value === 'string') return value;
    if (typeof value === 'number') return ['number', value === 0 ? '-0' : String(value)];
    if (typeof value === 'bigint') return ['bigint', value.toString(16)];
    if (value === undefined || value === HOLE) return [value ? 'hole' : 'undefined'];
    const { outside, names, sites } = this.#vocabulary;
    const name = outside.nameOf(value);
    if (name) return ['outside', name];
    const registered = typeof value === 'symbol' ? Symbol.keyFor(value) : undefined;
    if (registered !== undefined) return ['Symbol.for', registered];
    const site = typeof value === 'function' && siteOfSharedBody(value);
    if (site) return ['body', sites.nameOf(site) ?? this.#refuse(value, `is a generator ${NOT_OWN}`)];
    if (names.has(value)) return ['own', names.nameOf(value as object)];
    if (typeof value === 'symbol') return ['symbol', value.description ?? null];
    if (isKept(value as object)) this.#refuse(value, 'belongs to the host, so no checkpoint can hold it.');
    return undefined;
  }

  #visitQueued(): void {
    for (; this.#next < this.#queue.length; this.#next++) {
      const object = this.#queue[this.#next]!;
      const serializer = partsOfProxy(object) ? undefined : serializerOf(object, this.#vocabulary.serializers);
      if (serializer) this.#addExternal(object, serializer);
      else if (infoOf(object).kind === 'weak') this.#weakTables.push(object as WeakTable);
      else this.#add(object, this.#shapeOf(object));
    }
  }

  /** An entry of a weak table counts only if its key is reached, and its value may lead to the key of another. */
  #visitWeakTables(): void {
    const entriesOf = (table: WeakTable): unknown[] =>
      table
        .entries()
        .filter(([key]) => this.#places.has(key) || this.#vocabulary.names.has(key))
        .flat(1);
    for (let before = -1; before < this.#places.size; this.#visitQueued()) {
      before = this.#places.size;
      for (const table of this.#weakTables) for (const item of entriesOf(table)) this.#reach(item);
    }
    for (const table of this.#weakTables) this.#add(table, shapeOf(table), entriesOf(table));
  }

  #shapeOf(object: object): Shape {
    const info = typeof object === 'function' && !partsOfProxy(object) ? examineFunction(object) : undefined;
    if (info?.kind === 'refused') this.#refuse(object, info.refusal);
    if (info?.kind === 'shared') this.#refuse(object, `is a function ${NOT_OWN}`);
    const visible = shapeOf(object, this.#neighbour);
    this.#neighbour = visible;
    if (visible.isSimple && !wasRedefined(object) && stillHas(object, visible)) return visible;
    const exact = exactShapeOf(object, visible);
    return typeof exact === 'string' ? this.#refuse(object, exact) : exact;
  }

  #add(object: object, shape: Shape, entries?: readonly unknown[]): void {
    const making = shape.kind === 'closure' ? makingOf(object as AnyFunction) : undefined;
    const draft = this.#draftFor([shape, making?.site, making?.outside], () => this.#begin(object, shape, making));
    const { columns } = draft;
    const { length } = shape.keys;
    this.#place(object, draft);
    for (let index = 0; index < length; index++) this.#append(columns[index]!, fieldOf(object, shape, index));
    if (shape.isSimple) return;
    const inner = making?.values ?? this.#innerOf(object, shape);
    for (const [index, value] of inner.entries()) this.#append(columns[length + index]!, value);
    if (!isCollection(shape.kind)) return;
    const items = entries ?? itemsOf(object, shape);
    draft.lengths.push(items.length);
    for (let index = 0; index < items.length; index++) this.#append(draft.items, items[index]);
  }

  #innerOf(object: object, { kind, hidden }: Shape): readonly unknown[] {
    if (hidden) return storedHidden(hidden, hidden.read(object)!);
    if (kind === 'proxy') return partsOfProxy(object)!;
    if (kind === 'view') {
      const [offset, length = null] = extentOf(object as DataView);
      return [(object as DataView).buffer, offset, length];
    }
    if (kind !== 'buffer') return [];
    const { byteLength, resizable, maxByteLength } = object as Resizable;
    return [this.#bytes.add(object as ArrayBuffer), byteLength, resizable ? maxByteLength : null];
  }

  #addExternal(object: object, serializer: Serializer): void {
    const base = nameOfSerializer(serializer, this.#vocabulary.serializers);
    const draft = this.#draftFor([serializer], () => draftOf({ kind: 'external', base }, []));
    const source = { root: serializer.save(object), name: `what the serializer saves of a ${base}: saved` };
    this.#place(object, draft);
    draft.saved.push(new GraphWriter(source, this.#vocabulary, this.#bytes).write());
  }

  /** Objects share a draft if they have the same traits. */
  #draftFor(traits: readonly unknown[], begin: () => Draft): Draft {
    let branch = this.#tree;
    for (const trait of traits) {
      if (trait === undefined) break;
      if (!branch.next.has(trait)) branch.next.set(trait, { next: new Map() });
      branch = branch.next.get(trait)!;
    }
    branch.draft ??= this.#drafts[this.#drafts.push(begin()) - 1]!;
    return branch.draft;
  }

  #begin(object: object, shape: Shape, making?: Making): Draft {
    const { kind, base, keys, attributes, lock, hidden, prototype } = shape;
    const { prototypes, names, sites } = this.#vocabulary;
    const inner = making?.site.names ?? hidden?.names ?? INNER[kind];
    const site = making && (sites.nameOf(making.site) ?? this.#refuse(object, `is a closure from code ${NOT_OWN}`));
    const name = prototypes.nameOf(prototype);
    const owner = prototype && !name && !names.has(prototype) && ownerOf(prototype);
    if (owner && owner.prototype === prototype) this.#refuse(object, `is a ${owner.name}, a class ${NOT_OWN}`);
    const hollow = (!hidden && infoOf(object).hidden && true) || undefined;
    const header = { kind, base, class: name, attributes, lock: lock || undefined, inner: inner && withPrimes(inner) };
    for (const value of name ? keys : [prototype, ...keys]) this.#reach(value);
    return draftOf(
      { ...header, hollow, site, outside: making?.outside || undefined },
      keys,
      name ? undefined : prototype,
    );
  }

  #place(object: object, draft: Draft): void {
    const place = this.#places.get(object)!;
    place.draft = draft;
    place.index = draft.count++;
  }

  #append(column: unknown[], value: unknown): void {
    column.push(value);
    this.#reach(value);
  }

  #finish({ header, count, keys, prototype, columns, lengths, items, saved }: Draft): Group {
    return {
      ...header,
      count,
      keys: this.#cellsOf(keys),
      ...(prototype !== undefined && { prototype: this.#cellsOf([prototype])[0] }),
      columns: columns.map((column) => this.#cellsOf(column)),
      ...(isCollection(header.kind) && { lengths, items: this.#cellsOf(items) }),
      ...(saved.length > 0 && { saved }),
    };
  }

  #cellsOf(values: readonly unknown[]): Cell[] {
    let last = 0;
    return values.map((value) => {
      if (isLiteral(value)) return value;
      const { draft, index } = this.#places.get(value === 0 ? MINUS_ZERO : value)!;
      const step = (draft?.start ?? 0) + index - last;
      last += step;
      return String(step);
    });
  }

  #refuse(value: unknown, problem: string): never {
    throw refusalError(this.#source, value, problem);
  }
}

function draftOf(header: Draft['header'], keys: readonly unknown[], prototype?: object | null): Draft {
  const columns = [...keys, ...(header.inner ?? [])].map(() => []);
  return { header, keys, prototype, columns, lengths: [], items: [], saved: [], count: 0, start: 0 };
}

/** The name of its class. */
export function nameOfSerializer(serializer: Serializer, all: readonly Serializer[]): string {
  const names = all.map(({ type }) => String(Reflect.get(type, 'name')).replace(/^_|\d+$/g, ''));
  return withPrimes(names)[all.indexOf(serializer)]!;
}
