import { isObject } from '../../snapshot/constants.js';
import { describeValue } from '../../snapshot/outline.js';
import { nameOf, type Path, valueAt } from './tree.js';

/** What a plot draws. A gap is null. */
export interface Summary {
  readonly ticks: number[];
  readonly values: (number | null)[];
  readonly low: number;
  readonly high: number;
}

/** One value on every tick. A text or a boolean is numbered in the order that it first appears, and a collection is its size. */
export class Track {
  readonly path: Path;
  /** NaN where the path leads nowhere. Only the ticks that the survey has reached are to be trusted. */
  values = new Float64Array(1024);
  readonly #words = new Map<unknown, number>();
  #summary: (Summary & { readonly key: string }) | undefined;

  constructor(path: Path) {
    this.path = path;
  }

  /** One of its values, in a few characters. */
  describe(value: number): string {
    if (!Number.isFinite(value)) return '';
    const words = [...this.#words.keys()];
    return value in words ? describeValue(words[value]) : String(Number(value.toPrecision(6)));
  }

  /** The ticks from `first` through `last`, with only the lowest and highest of every `stride`, so that no spike is lost. */
  summary(first: number, last: number, stride: number): Summary {
    const key = [first, last, stride].join();
    if (this.#summary?.key === key) return this.#summary;
    const summary = { key, ticks: [] as number[], values: [] as (number | null)[], low: Infinity, high: -Infinity };
    for (let start = first; start <= last; start += stride) {
      const [lowest, highest] = extremesOf(this.values, start, Math.min(last + 1, start + stride));
      for (const tick of new Set([Math.min(lowest, highest), Math.max(lowest, highest)])) {
        const value = this.values[tick]!;
        summary.ticks.push(tick);
        summary.values.push(Number.isFinite(value) ? value : null);
        if (Number.isFinite(value))
          [summary.low, summary.high] = [Math.min(summary.low, value), Math.max(summary.high, value)];
      }
    }
    this.#summary = summary;
    return summary;
  }

  note(tick: number, tree: unknown): void {
    if (tick >= this.values.length) {
      const earlier = this.values;
      this.values = new Float64Array(2 * tick);
      this.values.set(earlier);
    }
    this.#summary = undefined;
    this.values[tick] = this.#numberFor(valueAt(tree, this.path));
  }

  changesOn(tick: number): boolean {
    return !Object.is(this.values[tick], this.values[tick - 1]);
  }

  #numberFor(value: unknown): number {
    if (typeof value === 'number' || typeof value === 'bigint' || value === undefined) return Number(value);
    if (isObject(value)) return sizeOf(value) ?? Number.NaN;
    if (!this.#words.has(value)) this.#words.set(value, this.#words.size);
    return this.#words.get(value)!;
  }
}

function extremesOf(values: Float64Array, from: number, to: number): [lowest: number, highest: number] {
  let [lowest, highest] = [from, from];
  for (let at = from + 1; at < to; at++) {
    if (Number.isNaN(values[lowest])) lowest = highest = at;
    if (values[at]! < values[lowest]!) lowest = at;
    if (values[at]! > values[highest]!) highest = at;
  }
  return [lowest, highest];
}

/** A place in the RAM that is followed over the whole run. A position has two tracks, x and y. */
export interface Pin {
  readonly name: string;
  readonly tracks: readonly Track[];
  /** For a position: the screen's pixels for each of its units, such as the side of a grid's cell. */
  scale: number;
}

export function pinFor(path: Path, value: unknown): Pin {
  const paths = isPosition(value) ? ['x', 'y'].map((axis) => [...path, axis]) : [path];
  return { name: nameOf(path), tracks: paths.map((it) => new Track(it)), scale: 1 };
}

export function canPin(value: unknown): boolean {
  return !isObject(value) || isPosition(value) || sizeOf(value) !== undefined;
}

export function isPosition(value: unknown): boolean {
  return isObject(value) && ['x', 'y'].every((axis) => typeof valueAt(value, [axis]) === 'number');
}

function sizeOf(value: object): number | undefined {
  if (Array.isArray(value)) return value.length;
  return value instanceof Map || value instanceof Set ? value.size : undefined;
}
