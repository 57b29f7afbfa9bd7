import { grown } from '../../../common/objects.js';
import { describeValue, isContainer, nameOf, type Path, valueAt } from '../../state/inspect/index.js';

/** The points that a plot draws. A null value is a gap. */
export interface PlotData {
  readonly ticks: number[];
  readonly values: (number | null)[];
  readonly low: number;
  readonly high: number;
}

/** One value of the RAM on every tick. Strings and booleans are numbered in order of appearance, and a collection counts as its size. */
export class TimeSeries {
  readonly path: Path;
  /** From the run's first tick on. */
  #values = new Float64Array(1024);
  #firstTick = 0;
  readonly #numbering = new Map<unknown, number>();
  #plotData: (PlotData & { readonly key: string }) | undefined;

  constructor(path: Path) {
    this.path = path;
  }

  /** NaN where the path leads nowhere. Only the ticks that the background run has reached are valid. */
  at(tick: number): number {
    return this.#values[tick - this.#firstTick] ?? Number.NaN;
  }

  /** Formats a value of `at` for display. */
  describe(value: number): string {
    if (!Number.isFinite(value)) return '';
    const originals = [...this.#numbering.keys()];
    return value in originals ? describeValue(originals[value]) : String(Number(value.toPrecision(6)));
  }

  /** The ticks from `first` through `last`, reduced to the lowest and highest of every `stride` ticks so that no spike is lost. */
  plotData(first: number, last: number, stride: number): PlotData {
    const key = [first, last, stride].join();
    if (this.#plotData?.key === key) return this.#plotData;
    const plotData = { key, ticks: [] as number[], values: [] as (number | null)[], low: Infinity, high: -Infinity };
    for (let start = first; start <= last; start += stride) {
      const [lowest, highest] = extremesOf(this, start, Math.min(last + 1, start + stride));
      for (const tick of new Set([Math.min(lowest, highest), Math.max(lowest, highest)])) {
        const value = this.at(tick);
        plotData.ticks.push(tick);
        plotData.values.push(Number.isFinite(value) ? value : null);
        if (Number.isFinite(value))
          [plotData.low, plotData.high] = [Math.min(plotData.low, value), Math.max(plotData.high, value)];
      }
    }
    this.#plotData = plotData;
    return plotData;
  }

  record(tick: number, firstTick: number, tree: unknown): void {
    const index = tick - firstTick;
    if (index >= this.#values.length) this.#values = grown(this.#values, 2 * index);
    this.#firstTick = firstTick;
    this.#plotData = undefined;
    this.#values[index] = this.#numberFor(valueAt(tree, this.path));
  }

  changesOn(tick: number): boolean {
    return !Object.is(this.at(tick), this.at(tick - 1));
  }

  #numberFor(value: unknown): number {
    if (typeof value === 'number' || typeof value === 'bigint' || value === undefined) return Number(value);
    if (isContainer(value)) return sizeOf(value) ?? Number.NaN;
    if (!this.#numbering.has(value)) this.#numbering.set(value, this.#numbering.size);
    return this.#numbering.get(value)!;
  }
}

function extremesOf(series: TimeSeries, from: number, to: number): [lowest: number, highest: number] {
  let [lowest, highest] = [from, from];
  for (let at = from + 1; at < to; at++) {
    if (Number.isNaN(series.at(lowest))) lowest = highest = at;
    if (series.at(at) < series.at(lowest)) lowest = at;
    if (series.at(at) > series.at(highest)) highest = at;
  }
  return [lowest, highest];
}

/** A path in the RAM whose value is recorded over the whole run. */
export class Pin {
  readonly path: Path;
  readonly name: string;
  /** Whether the value has an `x` and a `y`. It then has a series for each. */
  readonly isPosition: boolean;
  readonly series: readonly TimeSeries[];
  /** For a position, the number of screen pixels in one of its units, such as the side of a grid's cell. */
  scale: number;

  constructor(path: Path, isPosition: boolean, scale = 1) {
    this.path = path;
    this.name = nameOf(path);
    this.isPosition = isPosition;
    this.series = (isPosition ? ['x', 'y'].map((axis) => [...path, axis]) : [path]).map((it) => new TimeSeries(it));
    this.scale = scale;
  }
}

export function canPin(value: unknown): boolean {
  return !isContainer(value) || isPosition(value) || sizeOf(value) !== undefined;
}

export function isPosition(value: unknown): boolean {
  return isContainer(value) && ['x', 'y'].every((axis) => typeof valueAt(value, [axis]) === 'number');
}

function sizeOf(value: object): number | undefined {
  if (Array.isArray(value)) return value.length;
  return value instanceof Map || value instanceof Set ? value.size : undefined;
}
