import { partsOfProxy } from '../runtime/proxies.js';
import { type Cartridge, Program } from './program.js';

/** An object with more fields than this is a table, and takes too long to list on every tick. */
const MAX_FIELDS = 64;
const tables = new WeakSet<object>();

/** The primitive values in the game's top-level variables and in their fields, by path, for the run that is entered. */
export function shallowVariablesOf(cartridge: Cartridge): Map<string, unknown> {
  const values = new Map<string, unknown>();
  for (const [file, variables] of Object.entries(Program.of(cartridge).variables())) {
    for (const [name, variable] of Object.entries(variables)) {
      for (const [key, value] of fieldsOf(variable))
        if (Object(value) !== value) values.set(`${file} ${name} ${key}`, value);
    }
  }
  return values;
}

function fieldsOf(value: unknown): [key: string, value: unknown][] {
  if (Object(value) !== value) return [['', value]];
  const object = value as object;
  if (tables.has(object) || partsOfProxy(object) || Symbol.iterator in object) return [];
  const keys = Object.keys(object);
  if (keys.length > MAX_FIELDS) tables.add(object);
  return keys.map((key) => [key, Object.getOwnPropertyDescriptor(object, key)!.value]);
}
