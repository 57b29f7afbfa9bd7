// A graph of objects as JSON. Its values are numbered: first the atoms, and then the objects of each group.
//
//   [{ x: 1, kind: 'bat' }, { x: 5, kind: 'rat' }]    has a group with the columns    [1, 5] and ["0", "1"]
import { isIndex } from '../values/shape.js';
import type { Name } from './names.js';
import type { SiteName } from './sites.js';

/** A string refers to a value: it is that value's number, less that of the last reference in the same list. */
export type Cell = number | boolean | null | string;

export type Atom =
  | string
  | readonly ['undefined' | 'hole']
  | readonly ['number' | 'bigint' | 'Symbol.for' | 'outside', text: string]
  | readonly ['symbol', description: string | null]
  | readonly ['own', Name]
  | readonly ['body', SiteName];

/** The objects that have one class and one list of keys. */
export interface Group {
  readonly kind: string;
  readonly count: number;
  /** The name of a class of the language or of the engine. Other objects have a `prototype`. */
  readonly class?: string;
  readonly prototype?: Cell;
  /** The built-in class at the root of theirs, such as `Float32Array`. */
  readonly base: string;
  readonly keys: readonly Cell[];
  readonly attributes?: readonly number[];
  readonly lock?: number;
  /** The names of what they hold beside their fields, such as private members or captured variables. */
  readonly inner?: readonly string[];
  /** Whether they lack the private members of their class, as after `Object.create`. */
  readonly hollow?: boolean;
  /** One for each key, and then one for each inner name. */
  readonly columns: readonly (readonly Cell[])[];
  /** For collections: how many of the `items` each one has. */
  readonly lengths?: readonly number[];
  readonly items?: readonly Cell[];
  /** For closures. The first few of the inner values may be the program's, from `outside` the game. */
  readonly site?: SiteName;
  readonly outside?: number;
  /** For the instances of a serializer's class: what it saved of each. */
  readonly saved?: readonly Graph[];
}

export interface Graph {
  readonly atoms: readonly Atom[];
  readonly groups: readonly Group[];
  readonly root: Cell;
}

export function isCollection(kind: string): boolean {
  return kind === 'array' || kind === 'map' || kind === 'set' || kind === 'weak';
}

/** The elements and the length of an array are among its items. */
export function mayBeField(kind: string, key: unknown): boolean {
  return kind !== 'array' || (key !== 'length' && !isIndex(String(key)));
}
