// What ticks have changed in a cartridge's modules, as plain data. Only the parts that differ from what loading left
// are listed, so that all the others take their values from the code that opens the checkpoint.
import { type Image, layoutOf, partsOf, residentInfoOf } from '../modules/image.js';
import type { Changes } from '../modules/program.js';
import { withPrimes } from '../runtime/names.js';
import { redefined } from '../runtime/redefined.js';
import { catchUpBytes } from '../values/buffers.js';
import { defineField, ORDINARY, SETTER } from '../values/codec.js';
import { HOLE, itemsOf, replaceItems } from '../values/items.js';
import { isSameList, type Shape } from '../values/shape.js';
import { demand, isCount } from './damage.js';
import { isGenerator, storedHidden, writeHidden } from './hidden.js';
import { textOfName, type VariableName } from './names.js';
import { unmatched } from './unmatched.js';
import type { Vocabulary } from './vocabulary.js';

/** A key, and then what it holds. A field holds its attributes, and its value or its getter and setter. */
type Entry = readonly [key: unknown, ...values: unknown[]];

/** The keys are removed first, and then the entries are set. A key that has moved to the end is in both. */
type Edit = readonly [removed: readonly unknown[], set: readonly Entry[]];

interface Change {
  readonly target: object;
  readonly kind: string;
  readonly fields: Edit;
  readonly hidden: readonly (readonly [name: string, value: unknown])[];
  /** For a Map or a Set. */
  readonly entries?: Edit;
  /** For an array or a buffer: all that it holds, its first length, and the positions that differ if it still has that. */
  readonly contents?: readonly [all: unknown[] | ArrayBuffer, length: number, runs: readonly number[] | null];
  /** If that has changed: an object that has the new one. */
  readonly heir?: object;
}

export interface StoredChanges {
  readonly variables: readonly (readonly [VariableName, value: unknown])[];
  readonly objects: readonly Change[];
}

export function storedChanges(changes: Changes, { program, names, outside }: Vocabulary): StoredChanges {
  const assigned = new Map(program.survey.variables.map((it) => [it.variable as object | undefined, it]));
  const changed = [...changes].filter(([resident]) => !program.isAsLoaded(resident));
  return {
    variables: changed
      .filter(([resident]) => assigned.has(resident))
      .map(([resident, image]) => [names.nameOfVariable(assigned.get(resident)!), partsOf(image).hidden[0]]),
    objects: changed
      .filter(([resident]) => !assigned.has(resident) && !outside.nameOf(resident))
      .map(([resident, image]) => changeOf(resident, program.initialOf(resident)!, image, names.unitOf(resident))),
  };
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

function arrayContents(array: unknown[], before: unknown[], after: unknown[]): Change['contents'] {
  const isAlike = before.length === after.length && !before.includes(HOLE) && !after.includes(HOLE);
  const runs = isAlike ? runsOf(after.length, 1, (at) => !Object.is(before[at], after[at])) : null;
  if (runs?.length === 0) return undefined;
  const copy: unknown[] = [];
  replaceItems(copy, layoutOf(array).shape, after);
  return [copy, before.length, runs];
}

function bufferContents(before: ArrayBuffer, after: ArrayBuffer, unit: number): Change['contents'] {
  const [a, b] = [new Uint8Array(before), new Uint8Array(after)];
  return [after, a.length, a.length === b.length ? runsOf(a.length, unit, (at) => a[at] !== b[at]) : null];
}

/** Writes stored changes into modules that are as loading left them. */
export class ChangeWriter {
  /** What ticks had put where the code now has no place for it, by its old name. */
  readonly lost = new Map<string, unknown>();
  readonly #changes: Change[] = [];
  readonly #names: Vocabulary['names'];

  constructor({ variables, objects }: StoredChanges, { program, names, outside }: Vocabulary) {
    this.#names = names;
    for (const [name, value] of variables) {
      const variable = names.findVariable(name)?.variable;
      if (variable) residentInfoOf(variable).hidden!.write(variable, [value]);
      else this.lost.set(name[0], value);
    }
    for (const change of objects) {
      const { target } = change;
      const isOurs = names.has(target) && !outside.nameOf(target);
      demand(isOurs || unmatched(target), 'changes');
      const fits = isOurs && program.initialOf(target)?.[0].shape.kind === change.kind && apply(change);
      if (fits) this.#changes.push(change);
      else this.lost.set(unmatched(target)?.name ?? textOfName(names.nameOf(target)), remainsOf(change));
    }
  }

  /** Call this when all collections are filled. */
  finish(): void {
    for (const change of this.#changes) {
      const { target, hidden } = change;
      const state = residentInfoOf(target).hidden;
      const isKnown = hidden.every(([name]) => withPrimes(state?.names ?? []).includes(name));
      if (hidden.length === 0 || (isKnown && !writeHidden(target, state!, new Map(hidden)))) continue;
      this.lost.set(textOfName(this.#names.nameOf(target)), remainsOf(change));
    }
  }
}

/** Returns false for a buffer that now has another size. */
function apply({ target, kind, fields: [removed, set], entries, contents, heir }: Change): boolean {
  if (unmatched(heir)) return false;
  if (heir) Object.setPrototypeOf(target, Object.getPrototypeOf(heir));
  for (const key of removed) Reflect.deleteProperty(target, key as PropertyKey);
  for (const [key, bits, value, setter] of set) {
    demand(kind !== 'array' || !(key === 'length' || Number.isInteger(Number(String(key)))), 'changes');
    const layout = { ...residentInfoOf(target), keys: [key as PropertyKey], attributes: [bits as number] };
    defineField(bits === ORDINARY ? target : redefined(target), layout, 0, value, setter);
  }
  if (entries) {
    const { delete: remove, set, add } = (kind === 'map' ? Map : Set).prototype as Map<unknown, unknown> & Set<unknown>;
    for (const key of entries[0]) remove.call(target, key);
    for (const [key, value] of entries[1]) Reflect.apply(set ?? add, target, [key, value]);
  }
  if (!contents) return true;
  const [all, length, runs] = contents;
  demand(kind === 'array' ? Array.isArray(all) : kind === 'buffer' && all instanceof ArrayBuffer, 'changes');
  const [to, from] = [target, all].map((it) =>
    kind === 'array' ? it : new Uint8Array(it as ArrayBuffer),
  ) as unknown[][];
  if (runs && to!.length === length) {
    demand(
      runs.every((end, at) => isCount(end, length) && end >= (runs[at - 1] ?? 0)),
      'changes',
    );
    for (let run = 0; run < runs.length; run += 2)
      for (let at = runs[run]!; at < runs[run + 1]!; at++) to![at] = from![at];
    return true;
  }
  if (kind === 'buffer') return catchUpBytes(target as ArrayBuffer, all as ArrayBuffer) === target;
  replaceItems(target, { kind } as Shape, itemsOf(all, { kind } as Shape));
  return true;
}

/** The changed parts of an object, as `migrate` gets them. */
function remainsOf({ fields, hidden, entries, contents, kind }: Change): unknown {
  if (contents) return contents[0];
  if (entries)
    return kind === 'map' ? new Map(entries[1] as [unknown, unknown][]) : new Set(entries[1].map(([key]) => key));
  return Object.fromEntries([...fields[1].map(([key, , value]) => [key, value]), ...hidden]);
}
