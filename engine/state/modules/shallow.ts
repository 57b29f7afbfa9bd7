import { partsOfProxy } from '../runtime/proxies.js';
import { wasRedefined } from '../runtime/redefined.js';
import type { Fields } from '../values/codec.js';
import { type Cartridge, Program } from './program.js';

/** An object with more fields than this is a table, and takes too long to list on every tick. */
const MAX_FIELDS = 64;
const tables = new WeakSet<object>();

/** One of the game's top-level variables that a tick can change. */
export interface ShallowVariable {
  readonly path: string;
  /** Its primitive fields by key, in the run that the modules hold now. A primitive variable has the one key ''. */
  read(): Map<string, unknown>;
}

export function shallowVariablesOf(cartridge: Cartridge): ShallowVariable[] {
  return Program.of(cartridge)
    .variablesWithState()
    .map(({ file, name, get }) => ({ path: `${file} ${name}`, read: () => primitivesIn(get()) }));
}

function primitivesIn(variable: unknown): Map<string, unknown> {
  const values = new Map<string, unknown>();
  if (Object(variable) !== variable) return values.set('', variable);
  const object = variable as Fields;
  if (tables.has(object) || partsOfProxy(object) || Symbol.iterator in object) return values;
  const keys = Object.keys(object);
  if (keys.length > MAX_FIELDS) tables.add(object);
  const mayHaveGetters = wasRedefined(object);
  for (const key of keys) {
    const value = mayHaveGetters ? Object.getOwnPropertyDescriptor(object, key)!.value : object[key];
    if (Object(value) !== value) values.set(key, value);
  }
  return values;
}
