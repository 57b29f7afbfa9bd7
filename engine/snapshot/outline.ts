import { quote } from '../../common/errors.js';
import { isObject } from './constants.js';
import { type Place, pathOf, placesIn } from './places.js';
import { HOLE } from './shape.js';

/** One place in a graph, in words. An outline is plain data, so it can come from another process. */
export interface OutlineItem {
  /** The index of the item that this one is inside, or -1. */
  readonly parent: number;
  readonly step: string;
  readonly text: string;
}

export interface Difference {
  readonly path: string;
  readonly first: string;
  readonly second: string;
}

/** Describes every place in these graphs, nearest first. */
export function outline(roots: Readonly<Record<string, unknown>>): OutlineItem[] {
  const items: OutlineItem[] = [];
  const indexOf = new Map<Place | undefined, number>([[undefined, -1]]);
  for (const [name, root] of Object.entries(roots)) {
    for (const place of placesIn(root, name)) {
      const parent =
        items.push({ parent: indexOf.get(place.parent)!, step: place.step, text: describePlace(place) }) - 1;
      indexOf.set(place, parent);
      if (place.original || !ArrayBuffer.isView(place.value) || place.value instanceof DataView) continue;
      (place.value as Uint8Array).forEach((value, index) => {
        items.push({ parent, step: `[${index}]`, text: describeValue(value) });
      });
    }
  }
  return items;
}

/** Outlines run in step up to their first difference, because a container's text gives its size and keys. */
export function firstDifference(first: readonly OutlineItem[], second: readonly OutlineItem[]): Difference | undefined {
  const index = first.findIndex((item, at) => item.text !== second[at]?.text);
  if (index < 0) return undefined;
  const steps: string[] = [];
  for (let at = index; at >= 0; at = first[at]!.parent) steps.push(first[at]!.step);
  return { path: steps.reverse().join(''), first: first[index]!.text, second: second[index]?.text ?? 'nothing' };
}

function describePlace({ value, original }: Place): string {
  return original ? `the same object as ${pathOf(original)}` : describeValue(value);
}

export function describeValue(value: unknown): string {
  if (value === HOLE) return 'an empty slot';
  if (typeof value === 'string') return JSON.stringify(value);
  if (typeof value === 'bigint') return `${value}n`;
  if (!isObject(value)) return Object.is(value, -0) ? '-0' : quote(value);
  if (value instanceof ArrayBuffer || value instanceof DataView) return `${value.byteLength} bytes`;
  if (ArrayBuffer.isView(value)) return `a ${value.constructor.name} of ${(value as Uint8Array).length}`;
  if (Array.isArray(value)) return `an array of ${value.length}`;
  if (value instanceof Map || value instanceof Set) return `a ${value instanceof Map ? 'Map' : 'Set'} of ${value.size}`;
  return `{ ${Object.keys(value).join(', ')} }`;
}
