// All that a checkpoint can name beside the cartridge's own code: a fixed list of built-ins, and the engine's values.
import { engineClasses, engineValues } from '../runtime/engine-names.js';
import { RestorableEventTarget } from '../runtime/event-target.js';
import { THROWER } from '../runtime/functions.js';
import { mathOr, standInFor } from '../runtime/globals.js';
import { Variable } from '../runtime/variable.js';
import { WeakTable } from '../runtime/weak-table.js';
import { VIEW_CLASSES } from '../values/classes.js';

const ERRORS = { Error, TypeError, RangeError, ReferenceError, SyntaxError, URIError, EvalError, AggregateError };
const CLASSES = { Array, Map, Set, ArrayBuffer, RegExp, ...ERRORS, ...VIEW_CLASSES };
const FUNCTIONS = { Number, String, Boolean, BigInt, parseInt, parseFloat };
const TIMERS = ['setTimeout', 'setInterval', 'clearTimeout', 'clearInterval'] as const;

/** None of these gives code a way to compile text, or to read a property of its choice. */
// biome-ignore format: grouped by owner
const METHODS: readonly (readonly [owner: string, holder: object, names: string])[] = [
  ['Array', Array, 'isArray of'],
  ['Number', Number, 'isFinite isInteger isNaN isSafeInteger'],
  ['Object', Object, 'is keys'],
  ['Object.prototype', Object.prototype, 'hasOwnProperty toString'],
  ['Array.prototype', Array.prototype, 'at concat entries every fill filter find findIndex flatMap forEach includes indexOf join keys map pop push reduce reverse shift slice some sort splice unshift values'],
  ['Map.prototype', Map.prototype, 'clear delete entries forEach get has keys set values'],
  ['Set.prototype', Set.prototype, 'add clear delete entries forEach has values'],
  ['String.prototype', String.prototype, 'concat endsWith includes indexOf padEnd padStart repeat slice split startsWith'],
  ['Symbol', Symbol, 'asyncIterator hasInstance isConcatSpreadable iterator species toPrimitive toStringTag'],
];

/** A list of named values, which can be searched both ways. A value's first name is the one that is stored. */
export class Directory {
  readonly #values = new Map<string, unknown>();
  readonly #names = new Map<unknown, string>();

  constructor(entries: Iterable<readonly [string, unknown]>) {
    for (const [name, value] of entries) {
      if (!this.#values.has(name)) this.#values.set(name, value);
      if (!this.#names.has(value)) this.#names.set(value, name);
    }
  }

  valueOf(name: string): unknown {
    return this.#values.get(name);
  }

  nameOf(value: unknown): string | undefined {
    return this.#names.get(value);
  }
}

/** The objects and functions that a value holds, nearest first. */
function membersOf(name: string, holder: object): [string, unknown][] {
  return Object.getOwnPropertyNames(holder)
    .filter((key) => key !== 'constructor' && typeof holder !== 'function')
    .map((key): [string, unknown] => [`${name}.${key}`, Reflect.get(holder, key)])
    .filter(([, member]) => Object(member) === member);
}

function methodsOf(name: string, prototype: object): [string, unknown][] {
  return Object.entries(Object.getOwnPropertyDescriptors(prototype))
    .filter(([key, { value }]) => key !== 'constructor' && typeof value === 'function')
    .map(([key, { value }]) => [`${name}.prototype.${key}`, value]);
}

function standInClasses(): Record<string, { prototype: object }> {
  return { WeakMap: standInFor('WeakMap'), WeakSet: standInFor('WeakSet'), EventTarget: RestorableEventTarget };
}

/** `ofRun` are the engine's objects that belong to one run, such as its RAM. */
export function outsideValues(ofRun: readonly (readonly [string, object])[]): Directory {
  return new Directory([
    ...ofRun,
    ...engineValues,
    ...engineValues.flatMap(([name, holder]) => membersOf(name, holder)),
    ...[...engineClasses].flatMap(([name, prototype]) => methodsOf(name, prototype)),
    ...Object.entries({ ...CLASSES, ...FUNCTIONS, ...standInClasses() }),
    ...METHODS.flatMap(([owner, holder, names]) =>
      names.split(' ').map((name) => [`${owner}.${name}`, Reflect.get(holder, name)] as const),
    ),
    // Compiled code has stand-ins for these, and opening a checkpoint gives those.
    ...[mathOr(Math) as object, Math].flatMap((math) => membersOf('Math', math)),
    ...TIMERS.map((name) => [name, standInFor(name)] as const),
    ['arguments.callee', THROWER],
    ['Date.now', Reflect.get(Object(standInFor('Date')), 'now')],
  ]);
}

/** These can be the prototype of an object, and never a value. */
export function outsidePrototypes(): Directory {
  const classes = { Object, Date: Object(standInFor('Date')), Variable, WeakTable, ...CLASSES, ...standInClasses() };
  return new Directory([
    ...Object.entries(classes).map(([name, { prototype }]) => [name, prototype] as const),
    ...engineClasses,
  ]);
}
