// What ticks have changed in a cartridge's modules, as plain data. Only the parts that differ from what loading left
// are listed, so that all the others take their values from the code that opens the checkpoint.
import { type Image, layoutOf, partsOf } from '../modules/image.js';
import { ModuleVariable } from '../modules/module-variable.js';
import type { Changes } from '../modules/program.js';
import { type AnyFunction, isCompiledFunction, makingOf } from '../runtime/functions.js';
import { withPrimes } from '../runtime/names.js';
import { Variable } from '../runtime/variable.js';
import { ORDINARY, SETTER } from '../values/codec.js';
import { HOLE, replaceItems } from '../values/items.js';
import { isSameList, type Shape } from '../values/shape.js';
import { isGenerator, storedHidden } from './hidden.js';
import type { VariableName } from './names.js';
import type { Vocabulary } from './vocabulary.js';

/** A key, and then what it holds. A field holds its attributes, and its value or its getter and setter. */
type Entry = readonly [key: unknown, ...values: unknown[]];

/** The keys are removed first, and then the entries are set. A key that has moved to the end is in both. */
export type Edit = readonly [removed: readonly unknown[], set: readonly Entry[]];

/** All that an array or a buffer holds, its first length, and the positions that differ if it still has that length. */
export type Contents = readonly [all: unknown[] | ArrayBuffer, length: number, runs: readonly number[] | null];

export interface Change {
  readonly target: object;
  readonly kind: string;
  readonly fields: Edit;
  readonly hidden: readonly (readonly [name: string, value: unknown])[];
  /** For a Map or a Set. */
  readonly entries?: Edit;
  readonly contents?: Contents;
  /** If its prototype has changed: an empty object that has the new one. */
  readonly heir?: object;
}

export interface StoredChanges {
  readonly variables: readonly (readonly [VariableName, value: unknown])[];
  readonly objects: readonly Change[];
}

export function storedChanges(changes: Changes, vocabulary: Vocabulary): StoredChanges {
  const { program, names, outside } = vocabulary;
  const assigned = new Map(program.survey.variables.map((it) => [it.variable as object | undefined, it]));
  const changed = [...changes].filter(
    ([resident, image]) => !program.isAsLoaded(resident) && !isSettledHelper(resident, image, vocabulary),
  );
  return {
    variables: changed
      .filter(([resident]) => assigned.has(resident))
      .map(([resident, image]) => [names.nameOfVariable(assigned.get(resident)!), partsOf(image).hidden[0]]),
    objects: changed
      .filter(([resident]) => !assigned.has(resident) && !outside.nameOf(resident))
      .map(([resident, image]) => changeOf(resident, program.initialOf(resident)!, image, names.unitOf(resident))),
  };
}

/**
 * Babel and TypeScript give packages helpers that replace themselves on their first call, with `Reflect.get` or the
 * like. No checkpoint may name those, so the variable is left out, and its helper does the same again.
 */
function isSettledHelper(resident: object, [, value]: Image, { program, outside }: Vocabulary): boolean {
  const isVariable = resident instanceof ModuleVariable || resident instanceof Variable;
  if (!isVariable || typeof value !== 'function' || program.addresses.get(resident)!.isOfGame) return false;
  const bound = makingOf(value);
  const target = bound && !bound.site.label && bound.values.length === 1 ? bound.values[0] : value;
  const isOfHost = !isCompiledFunction(target as AnyFunction) && !outside.nameOf(target);
  return isOfHost && typeof program.initialOf(resident)![1] === 'function';
}

function changeOf(target: object, initial: Image, present: Image, unit: number): Change {
  const [{ shape: first }, { shape }] = [initial[0], present[0]];
  const { kind, hidden, prototype } = shape;
  const [before, after] = [partsOf(initial), partsOf(present)];
  const stored = hidden ? storedHidden(hidden, after.hidden) : [];
  const hasChanged = (at: number): boolean =>
    isGenerator(hidden!) ? !isSameList(before.hidden, after.hidden) : !Object.is(before.hidden[at], after.hidden[at]);
  return {
    target,
    kind,
    fields: editOf(fieldsOf(first, before.fields), fieldsOf(shape, after.fields)),
    hidden: withPrimes(hidden?.names ?? []).flatMap((name, at) =>
      hasChanged(at) ? [[name, stored[at]] as const] : [],
    ),
    ...((kind === 'map' || kind === 'set') && {
      entries: editOf(entriesOf(kind, before.items), entriesOf(kind, after.items)),
    }),
    ...(kind === 'array' && { contents: arrayContents(target as unknown[], before.items, after.items) }),
    ...(kind === 'buffer' && {
      contents: bufferContents(before.items[0] as ArrayBuffer, after.items[0] as ArrayBuffer, unit),
    }),
    ...(prototype !== first.prototype && { heir: Object.create(prototype) }),
  };
}

function fieldsOf({ keys, attributes }: Shape, values: readonly unknown[]): Entry[] {
  return keys.flatMap((key, at): Entry[] => {
    const bits = attributes?.[at] ?? ORDINARY;
    return bits & SETTER ? [] : [[key, bits, ...values.slice(at, keys[at + 1] === key ? at + 2 : at + 1)]];
  });
}

function entriesOf(kind: string, items: readonly unknown[]): Entry[] {
  if (kind === 'set') return items.map((item) => [item]);
  return items.flatMap((key, at): Entry[] => (at % 2 ? [] : [[key, items[at + 1]]]));
}

function editOf(before: readonly Entry[], after: readonly Entry[]): Edit {
  const indexes = new Map(before.map(([key], index) => [key, index]));
  // The entries that are still in their first order stay. All from the first that is not are added again.
  let [staying, last] = [0, -1];
  while (staying < after.length && (indexes.get(after[staying]![0]) ?? -1) > last)
    last = indexes.get(after[staying++]![0])!;
  const kept = new Set(after.slice(0, staying).map(([key]) => key));
  const isAsBefore = (entry: Entry): boolean =>
    kept.has(entry[0]) && entry.every((value, at) => Object.is(value, before[indexes.get(entry[0])!]![at]));
  return [[...indexes.keys()].filter((key) => !kept.has(key)), after.filter((entry) => !isAsBefore(entry))];
}

/** Where each run of differing positions starts and ends. */
function runsOf(length: number, unit: number, differs: (at: number) => boolean): number[] {
  const runs: number[] = [];
  for (let at = 0; at < length; at++) {
    if (!differs(at)) continue;
    const start = at - (at % unit);
    if (runs.at(-1) !== start) runs.push(start, start);
    runs[runs.length - 1] = Math.min(length, start + unit);
    at = start + unit - 1;
  }
  return runs;
}

function arrayContents(array: unknown[], before: unknown[], after: unknown[]): Contents | undefined {
  const isAlike = before.length === after.length && !before.includes(HOLE) && !after.includes(HOLE);
  const runs = isAlike ? runsOf(after.length, 1, (at) => !Object.is(before[at], after[at])) : null;
  if (runs?.length === 0) return undefined;
  const copy: unknown[] = [];
  replaceItems(copy, layoutOf(array).shape, after);
  return [copy, before.length, runs];
}

function bufferContents(before: ArrayBuffer, after: ArrayBuffer, unit: number): Contents {
  const [a, b] = [new Uint8Array(before), new Uint8Array(after)];
  return [after, a.length, a.length === b.length ? runsOf(a.length, unit, (at) => a[at] !== b[at]) : null];
}
