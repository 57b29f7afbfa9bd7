import type { Steps } from '../../../common/steps.js';
import { type Cell, type Graph, type Group, isCollection } from './graph.js';

/** How many values of a list are handled in one step. */
export const STEP_VALUES = 1024;

/** A group while its objects are still being found. */
export interface Draft {
  readonly header: Omit<Group, 'count' | 'keys' | 'columns' | 'prototype'>;
  readonly keys: readonly Entry[];
  /** Undefined if the header names a class. */
  readonly prototype: Entry | undefined;
  readonly columns: Entry[][];
  readonly lengths: number[];
  readonly items: Entry[];
  readonly saved: Graph[];
  count: number;
  /** The number of its first object. */
  start: number;
}

/** Where a value is: among the atoms, or in a group. */
export interface Place {
  readonly value: unknown;
  draft: Draft | undefined;
  index: number;
}

type Literal = number | boolean | null;

/** What becomes a cell, once all places are known. */
export type Entry = Literal | Place;

export function isLiteral(value: unknown): value is Literal {
  if (typeof value === 'number') return value - value === 0 && (value !== 0 || 1 / value > 0);
  return typeof value === 'boolean' || value === null;
}

export function draftOf(header: Draft['header'], keys: readonly Entry[], prototype?: Entry): Draft {
  const columns = [...keys, ...(header.inner ?? [])].map(() => []);
  return { header, keys, prototype, columns, lengths: [], items: [], saved: [], count: 0, start: 0 };
}

export function placeIn(draft: Draft, place: Place): void {
  place.draft = draft;
  place.index = draft.count++;
}

/** Every draft must have its `start` by now. */
export function* groupOf({ header, count, keys, prototype, columns, lengths, items, saved }: Draft): Steps<Group> {
  for (const column of columns) yield* cellsOf(column);
  return {
    ...header,
    count,
    keys: yield* cellsOf([...keys]),
    ...(prototype !== undefined && { prototype: (yield* cellsOf([prototype]))[0] }),
    columns: columns as Cell[][],
    ...(isCollection(header.kind) && { lengths, items: yield* cellsOf(items) }),
    ...(saved.length > 0 && { saved }),
  };
}

/** Turns a list's entries into cells, in place. */
export function* cellsOf(list: (Entry | Cell)[]): Steps<Cell[]> {
  let last = 0;
  for (let at = 0; at < list.length; at++) {
    const entry = list[at]!;
    if (typeof entry === 'object' && entry !== null) {
      const number = (entry.draft?.start ?? 0) + entry.index;
      list[at] = String(number - last);
      last = number;
    }
    if (at % STEP_VALUES === 0) yield;
  }
  return list as Cell[];
}
