import { finish, type Steps } from '../../../common/steps.js';
import { sharedBody } from '../runtime/generators.js';
import { classOf } from '../values/classes.js';
import { defineField, type Fields, isAssignable } from '../values/codec.js';
import { LOCKS } from '../values/exact-shape.js';
import { HOLE, replaceItems } from '../values/items.js';
import type { Shape } from '../values/shape.js';
import { damaged, demand, isCount, isListOf, isText } from './damage.js';
import { type Atom, type Cell, type Graph, type Group, isCollection, mayBeField } from './graph.js';
import { exposeInner, writeHidden } from './hidden.js';
import { externalMaker, type Maker, makerOf } from './makers.js';
import { textOfName } from './names.js';
import type { Reading } from './reading.js';
import { titleOfSite } from './sites.js';
import { prototypeForUnmatched, setField, unmatched } from './unmatched.js';

const OBJECTS_PER_STEP = 2048;

/** Reads a graph that must be whole. Undefined if it holds a stand-in. */
export function readWhole(graph: Graph, reading: Reading): { readonly root: unknown } | undefined {
  const before = reading.standIns;
  const reader = new GraphReader(graph, reading);
  const root = finish(reader.read());
  reader.finish();
  return reading.standIns === before ? { root } : undefined;
}

/** A group whose references have been turned into the numbers of their values. */
interface Table {
  readonly group: Group;
  readonly start: number;
  readonly keys: readonly PropertyKey[];
  readonly maker: Maker;
  /** For each column, the number that each row refers to, or -1. Undefined for a column with no reference. */
  readonly targets: readonly (Int32Array | undefined)[];
}

/** Makes the objects of one graph. All of them exist before any is linked to another, so that cycles need no care. */
export class GraphReader {
  readonly #graph: Graph;
  readonly #reading: Reading;
  readonly #values: unknown[];
  readonly #atoms: number;
  readonly #total: number;
  readonly #tables: Table[] = [];

  constructor(graph: Graph, reading: Reading) {
    const { atoms, groups } = graph;
    this.#graph = graph;
    this.#reading = reading;
    demand(Array.isArray(atoms) && Array.isArray(groups), 'graph');
    for (const { count } of groups) reading.spend('objects', count);
    this.#values = atoms.map((atom) => this.#valueOf(atom));
    this.#atoms = atoms.length;
    this.#total = groups.reduce((sum, { count }) => sum + count, atoms.length);
  }

  /** Returns the root. This leaves only the hidden values and the locks, for `finish`. */
  *read(): Steps<unknown> {
    for (const group of this.#graph.groups) {
      const { maker } = this.#addTable(group);
      for (let row = 0; row < group.count; row++) {
        this.#values.push(maker.create?.(row));
        if (this.#values.length % OBJECTS_PER_STEP === 0) yield;
      }
    }
    this.#makeFromInner();
    for (const table of this.#tables) {
      this.#fill(table);
      yield;
    }
    for (const table of this.#tables) this.#inherit(table);
    return this.#read([this.#graph.root])[0];
  }

  /** A generator that is in a loop over a Map can find its place only once that Map is filled, in a module too. */
  finish(): void {
    for (const table of this.#tables) {
      const { group, start, maker } = table;
      demand(isCount(group.lock ?? 0, LOCKS.length - 1), 'objects');
      for (let row = 0; (group.inner || group.lock) && row < group.count; row++) {
        const object = this.#values[start + row] as object;
        const inner = (): Map<string, unknown> =>
          new Map(group.inner?.map((name, at) => [name, this.#cell(table, table.keys.length + at, row)]));
        const lost = maker.hidden && writeHidden(object, maker.hidden, inner());
        if (lost) Object.setPrototypeOf(object, Object.getPrototypeOf(this.#reading.standIn(lost)));
        if (group.kind !== 'proxy' && unmatched(object)) exposeInner(object, inner());
        else LOCKS[group.lock ?? 0]?.(object);
      }
    }
  }

  #valueOf(atom: Atom): unknown {
    if (typeof atom === 'string') return atom;
    const { outside, names, sites } = this.#reading.vocabulary;
    const gone = (kind: 'value' | 'function', name: string): object =>
      this.#reading.standIn(prototypeForUnmatched(kind, name));
    switch (atom[0]) {
      case 'undefined':
        return undefined;
      case 'hole':
        return HOLE;
      case 'number':
        return Number(atom[1]);
      case 'bigint':
        return atom[1].startsWith('-') ? -BigInt(`0x${atom[1].slice(1)}`) : BigInt(`0x${atom[1]}`);
      case 'symbol':
        return Symbol(atom[1] ?? undefined);
      case 'Symbol.for':
        return Symbol.for(atom[1]);
      case 'outside':
        return outside.valueOf(atom[1]) ?? gone('value', atom[1]);
      case 'own':
        return names.find(atom[1]) ?? gone('value', textOfName(atom[1]));
      case 'body': {
        const site = sites.find(atom[1]);
        return site?.label?.[3] && site.names.length === 0 ? sharedBody(site) : gone('function', titleOfSite(atom[1]));
      }
      default:
        throw damaged('it holds a value of an unknown kind');
    }
  }

  #addTable(group: Group): Table {
    const { count, columns, inner = [], attributes } = group;
    const stored = this.#read(group.keys);
    const keys = stored.map((key) => unmatched(key)?.name ?? key);
    demand(
      isListOf<PropertyKey>(keys, (key) => isText(key) || typeof key === 'symbol'),
      'keys',
    );
    demand(isListOf(inner, isText) && (!attributes || isListOf(attributes, Number.isInteger)), 'keys');
    demand(
      isListOf(columns, (column: unknown[]) => Array.isArray(column) && column.length === count),
      'columns',
    );
    demand(columns.length === keys.length + inner.length, 'columns');
    const base = this.#reading.vocabulary.prototypes.valueOf(group.base) ?? Object.prototype;
    const [prototype] = this.#read([group.prototype ?? null], Object.create(base));
    const reading = this.#reading;
    const maker = group.saved
      ? externalMaker(group, (row) => readWhole(group.saved![row]!, reading), reading)
      : makerOf(group, keys, prototype, stored.find(unmatched), reading);
    const targets = columns.map((it) => this.#targetsOf(it));
    const table = { group, start: this.#values.length, keys, maker, targets };
    this.#tables.push(table);
    return table;
  }

  /** Closures, proxies and views cannot be made empty. Each waits on a stack until what it is made from exists. */
  #makeFromInner(): void {
    const waiting = new Map<number, Table>();
    for (const table of this.#tables.filter(({ maker }) => maker.make)) {
      for (let row = 0; row < table.group.count; row++) waiting.set(table.start + row, table);
    }
    const entered = new Set<number>();
    for (const stack = [...waiting.keys()]; stack.length > 0; ) {
      const number = stack.pop()!;
      const table = waiting.get(number);
      if (!table) continue;
      const row = number - table.start;
      const columns = (table.group.inner ?? []).map((_, at) => table.keys.length + at);
      const missing = columns.map((at) => table.targets[at]?.[row] ?? -1).filter((target) => waiting.has(target));
      if (missing.length > 0) {
        demand(!entered.has(number), 'closures');
        entered.add(number);
        stack.push(number, ...missing);
        continue;
      }
      const inner = columns.map((at) => this.#cell(table, at, row));
      this.#values[number] = table.maker.make!(inner, row);
      waiting.delete(number);
    }
  }

  #fill(table: Table): void {
    const { group, start, keys, maker } = table;
    const { kind, count, attributes, lengths } = group;
    demand(kind !== 'proxy' || (keys.length === 0 && !group.lock), 'proxies');
    const layout = { ...classOf(maker.prototype), ...(maker.make && { kind: 'closure' as const }), keys, attributes };
    const isPlain = isAssignable(layout);
    for (const [at, key] of keys.entries()) {
      if (maker.setsLiterals && !table.targets[at]) continue;
      demand(mayBeField(kind, key), 'arrays');
      for (let row = 0; row < count; row++) {
        const [object, value] = [this.#values[start + row] as Fields, this.#cell(table, at, row)];
        if (isPlain) object[key] = value;
        else defineField(object, layout, at, value, at + 1 < keys.length && this.#cell(table, at + 1, row));
      }
    }
    if (!isCollection(kind)) return;
    const all = this.#read(group.items!, undefined, kind === 'array');
    demand(isListOf(lengths, (length) => isCount(length)) && lengths.length === count, 'collections');
    let end = 0;
    for (const [row, length] of (lengths as number[]).entries()) {
      const [object, items] = [this.#values[start + row] as object, all.slice(end, end + length)];
      end += length;
      demand(end <= all.length, 'collections');
      for (let at = items.indexOf(HOLE); at >= 0; at = items.indexOf(HOLE, at + 1)) {
        this.#reading.spend('values', items[at + 1]);
      }
      if (unmatched(object)) setField(object, 'items', items);
      else replaceItems(object, { kind } as Shape, items);
    }
  }

  /** Gives objects a prototype that is itself among the objects. */
  #inherit({ group, start }: Table): void {
    const [target = -1] = this.#targetsOf([group.prototype ?? null]) ?? [];
    if (target < this.#atoms) return;
    demand(group.kind !== 'proxy' && group.kind !== 'external' && group.kind !== 'closure', 'prototypes');
    for (let row = 0; row < group.count; row++) {
      Object.setPrototypeOf(this.#values[start + row], this.#values[target] as object);
    }
  }

  #targetsOf(cells: readonly Cell[]): Int32Array | undefined {
    let targets: Int32Array | undefined;
    for (let at = 0, last = 0; at < cells.length; at++) {
      const cell = cells[at];
      demand(typeof cell !== 'object' || cell === null, 'values');
      if (typeof cell !== 'string') continue;
      last += Number(cell);
      demand(isCount(last, this.#total - 1), 'references');
      targets ??= new Int32Array(cells.length).fill(-1);
      targets[at] = last;
    }
    return targets;
  }

  #cell({ group, targets }: Table, column: number, row: number): unknown {
    const target = targets[column]?.[row] ?? -1;
    const value = target < 0 ? group.columns[column]![row] : this.#values[target];
    demand(value !== HOLE, 'values');
    return value;
  }

  /** With `forObject`, that is given in place of any object of the graph, which may not exist yet. */
  #read(cells: readonly Cell[], forObject?: object, mayHaveHoles = false): unknown[] {
    const targets = this.#targetsOf(cells);
    const values = cells.map((cell, at) => {
      const target = targets?.[at] ?? -1;
      return target < 0 ? cell : (target >= this.#atoms && forObject) || this.#values[target];
    });
    demand(mayHaveHoles || !values.includes(HOLE), 'values');
    return values;
  }
}
