import type { World } from '../../../core/world.js';
import type { FieldModel, Measurement } from './field-model.js';
import type { FieldReader, GameState } from './field-reader.js';
import { mix } from './keys.js';

/** How far ahead the clocks are set. */
const SHIFT = 100_000;

/** The values that one field of one object took, tick by tick. */
interface Series {
  readonly id: number;
  readonly values: number[];
  isAmount: boolean;
}

/** Records every field on every tick of a short run. */
export class FieldLog {
  /** The nth value of a field in a list is taken to belong to the same object on every tick. */
  readonly series = new Map<number, Series>();
  readonly #reader: FieldReader;

  constructor(reader: FieldReader) {
    this.#reader = reader;
  }

  record(state: GameState): void {
    const reader = this.#reader;
    const counts = new Map<number, number>();
    reader.read(state);
    reader.addTables();
    for (let index = 0; index < reader.count; index++) {
      const { field, value, isAmount } = reader.readings[index]!;
      const nth = field.inList ? (counts.get(field.id) ?? 0) : 0;
      if (field.inList) counts.set(field.id, nth + 1);
      const key = mix(field.id, nth);
      const series = this.series.get(key) ?? { id: field.id, values: [], isAmount };
      this.series.set(key, series);
      series.values.push(value);
      series.isAmount &&= isAmount;
    }
  }
}

/** Sets `ram.ticks` and the game's own clocks far ahead. Any field that then becomes huge holds a time. */
export function setClocksAhead(world: World, reader: FieldReader, model: FieldModel): void {
  world.ticks += SHIFT;
  reader.read(world.inspect());
  reader.addTables();
  for (const { field, value, holder } of reader.readings.slice(0, reader.count)) {
    const isOwnClock = !field.inList && !Array.isArray(holder) && model.profileOf(field.id)?.isClock;
    if (isOwnClock && Object.hasOwn(holder, field.key)) Reflect.set(holder, field.key, value + SHIFT);
  }
}

/**
 * Compares three runs from one state: one with random input, one with none, and one with the same random input
 * and the clocks set ahead.
 */
export function measure(played: FieldLog, idle: FieldLog, ahead: FieldLog, ticks: number): Measurement[] {
  const measurements = new Map<number, Measurement>();
  const blank = { activity: 0, step: 0, low: Infinity, high: -Infinity, steadyStep: 0 };
  const update = (id: number, change: (old: Measurement) => Partial<Measurement>): void => {
    const old = measurements.get(id) ?? { id, ...blank, wandered: false, followedClock: false };
    measurements.set(id, { ...old, ...change(old) });
  };
  for (const log of [played, idle]) {
    for (const { id, values, isAmount } of log.series.values()) {
      const changes = changesIn(values);
      const steps = isAmount ? changes.map(({ step }) => step) : [];
      const activity = changes.length / ticks;
      update(id, (old) => ({
        ...(activity > old.activity && { activity, step: median(steps.map(Math.abs)) }),
        ...(isAmount && { low: Math.min(old.low, ...values), high: Math.max(old.high, ...values) }),
        ...(isAmount && log === idle && isSteady(changes) && { steadyStep: median(steps) }),
        wandered: old.wandered || wanders(steps),
      }));
    }
  }
  for (const { id, values, isAmount } of ahead.series.values()) {
    const usual = measurements.get(id);
    if (!isAmount || !usual) continue;
    // The margin is far less than the shift, because a time may be kept in seconds.
    const margin = SHIFT / 100 + 20 * Math.max(0, usual.high - usual.low);
    if (Math.max(...values) > usual.high + Math.min(margin, SHIFT / 2)) update(id, () => ({ followedClock: true }));
  }
  return [...measurements.values()].filter(({ activity, followedClock }) => activity > 0 || followedClock);
}

interface Change {
  readonly at: number;
  readonly step: number;
}

function changesIn(values: readonly number[]): Change[] {
  const changes: Change[] = [];
  for (let at = 1; at < values.length; at++) {
    if (values[at] !== values[at - 1]) changes.push({ at, step: values[at]! - values[at - 1]! });
  }
  return changes;
}

function isSteady(changes: readonly Change[]): boolean {
  const gaps = changes.slice(1).map(({ at }, index) => at - changes[index]!.at);
  return changes.length >= 3 && shareLike(gaps, median(gaps)) > 0.8 && !wanders(changes.map(({ step }) => step));
}

/** A timer takes equal steps in one direction, apart from the jump when it is reset. */
function wanders(steps: readonly number[]): boolean {
  if (steps.length < 4) return false;
  const usual = median(steps);
  return shareLike(steps, usual) < 0.6 || shareLike(steps, -usual) * steps.length >= 2;
}

function shareLike(values: readonly number[], usual: number): number {
  return values.filter((value) => Math.abs(value - usual) <= 1e-6 * Math.abs(usual)).length / values.length;
}

function median(values: readonly number[]): number {
  return [...values].sort((a, b) => a - b)[values.length >> 1] ?? 0;
}
