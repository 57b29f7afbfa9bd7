import type { Steps } from '../../../common/steps.js';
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
import {
  cellsOf,
  type Draft,
  draftOf,
  type Entry,
  groupOf,
  isLiteral,
  type Place,
  placeIn,
  STEP_VALUES,
} from './draft.js';
import { type Atom, type Graph, type Group, isCollection } from './graph.js';
import { storedHidden } from './hidden.js';
import { sourceNameOf } from './prints.js';
import type { Vocabulary } from './vocabulary.js';

interface Branch {
  draft?: Draft;
  readonly next: Map<unknown, Branch>;
}

const INNER: Readonly<Record<string, readonly string[]>> = {
  proxy: ['target', 'handler'],
  view: ['buffer', 'offset', 'length'],
  buffer: ['start', 'length', 'limit'],
};

/** How many objects are visited in one step. */
const STEP_OBJECTS = 128;

/** Stands for -0 as a key, since a Map takes that for 0. */
const MINUS_ZERO = Symbol();

const NOT_OWN = "which a checkpoint cannot name, because it is not at the top level of the game's modules.";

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
  readonly #queue: Place[] = [];
  readonly #weakTables: Place[] = [];
  #next = 0;
  /** The shape of the last object. Its neighbours in an array are nearly always alike. */
  #neighbour: Shape | undefined;

  constructor(source: NamedRoot, vocabulary: Vocabulary, bytes: Bytes) {
    this.#source = source;
    this.#vocabulary = vocabulary;
    this.#bytes = bytes;
  }

  /** Nothing may change the objects until the last step is over. */
  *write(): Steps<Graph> {
    const first = this.#reach(this.#source.root);
    yield* this.#visitQueued();
    yield* this.#visitWeakTables();
    let start = this.#atoms.length;
    for (const draft of this.#drafts) [draft.start, start] = [start, start + draft.count];
    const groups: Group[] = [];
    for (const draft of this.#drafts) groups.push(yield* groupOf(draft));
    const [root] = yield* cellsOf([first]);
    return { atoms: this.#atoms, groups, root: root! };
  }

  #reach(value: unknown): Entry {
    if (isLiteral(value)) return value;
    const key = value === 0 ? MINUS_ZERO : value;
    const known = this.#places.get(key);
    if (known) return known;
    const atom = this.#atomOf(value);
    const place = { value, draft: undefined, index: atom === undefined ? 0 : this.#atoms.push(atom) - 1 };
    this.#places.set(key, place);
    if (atom === undefined && this.#queue.push(place) > MAX_OBJECTS) throw tooManyObjects();
    return place;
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

  *#visitQueued(): Steps<void> {
    while (this.#next < this.#queue.length) {
      const place = this.#queue[this.#next++]!;
      const object = place.value as object;
      const serializer = partsOfProxy(object) ? undefined : serializerOf(object, this.#vocabulary.serializers);
      if (serializer) {
        yield* this.#addExternal(place, serializer);
      } else if (infoOf(object).kind === 'weak') {
        this.#weakTables.push(place);
      } else {
        const shape = this.#shapeOf(object);
        const draft = this.#add(place, shape);
        if (isCollection(shape.kind)) yield* this.#addItems(draft, itemsOf(object, shape));
      }
      if (this.#next % STEP_OBJECTS === 0) yield;
    }
  }

  /** An entry of a weak table counts only if its key is reached, and its value may lead to the key of another. */
  *#visitWeakTables(): Steps<void> {
    const entriesOf = ({ value }: Place): unknown[] =>
      (value as WeakTable)
        .entries()
        .filter(([key]) => this.#places.has(key) || this.#vocabulary.names.has(key))
        .flat(1);
    for (let before = -1; before < this.#places.size; yield* this.#visitQueued()) {
      before = this.#places.size;
      for (const table of this.#weakTables) for (const item of entriesOf(table)) this.#reach(item);
    }
    for (const table of this.#weakTables)
      yield* this.#addItems(this.#add(table, shapeOf(table.value as object)), entriesOf(table));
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

  /** Adds all but the items of a collection. */
  #add(place: Place, shape: Shape): Draft {
    const object = place.value as object;
    const making = shape.kind === 'closure' ? makingOf(object as AnyFunction) : undefined;
    // Most objects are found by their shape alone, which saves making an array and a closure for each.
    const draft =
      (!making && this.#tree.next.get(shape)?.draft) ||
      this.#draftFor([shape, making?.site, making?.outside], () => this.#begin(object, shape, making));
    const { columns } = draft;
    const { length } = shape.keys;
    placeIn(draft, place);
    for (let index = 0; index < length; index++) columns[index]!.push(this.#reach(fieldOf(object, shape, index)));
    if (shape.isSimple) return draft;
    const inner = making?.values ?? this.#innerOf(object, shape);
    for (const [index, value] of inner.entries()) columns[length + index]!.push(this.#reach(value));
    return draft;
  }

  *#addItems(draft: Draft, items: readonly unknown[]): Steps<void> {
    draft.lengths.push(items.length);
    for (let index = 0; index < items.length; index++) {
      draft.items.push(this.#reach(items[index]));
      if (draft.items.length % STEP_VALUES === 0) yield;
    }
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

  *#addExternal(place: Place, serializer: Serializer): Steps<void> {
    const base = nameOfSerializer(serializer, this.#vocabulary.serializers);
    const draft = this.#draftFor([serializer], () => draftOf({ kind: 'external', base }, []));
    const source = {
      root: serializer.save(place.value as object),
      name: `what the serializer saves of a ${base}: saved`,
    };
    placeIn(draft, place);
    draft.saved.push(yield* new GraphWriter(source, this.#vocabulary, this.#bytes).write());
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
    const inherited = name ? undefined : this.#reach(prototype);
    const entries = keys.map((key) => this.#reach(key));
    return draftOf({ ...header, hollow, site, outside: making?.outside || undefined }, entries, inherited);
  }

  #refuse(value: unknown, problem: string): never {
    throw refusalError(this.#source, value, problem);
  }
}

/** The name of its class. */
export function nameOfSerializer(serializer: Serializer, all: readonly Serializer[]): string {
  const names = all.map(({ type }) => sourceNameOf(type));
  return withPrimes(names)[all.indexOf(serializer)]!;
}
