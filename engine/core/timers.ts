import { quote, UserError } from '../../common/errors.js';
import { demand, type GameTimers, isCount, isListOf } from '../state/index.js';

interface Timer {
  readonly id: number;
  /** In milliseconds of game time. */
  due: number;
  /** Undefined for a timer that fires once. */
  readonly period: number | undefined;
  readonly callback: (...values: unknown[]) => void;
  readonly values: unknown[];
}

/** A part of the state. A game that has never set a timer has none. */
export interface TimerState {
  lastId: number;
  pending: Timer[];
}

/** A tick's time is rarely a whole number, and 30 ticks must still count as half a second. */
const ROUNDING = 1e-6;

/** Checks the timers of a checkpoint, and moves them from its clock to this one, which a new frame rate changes. */
export function openTimers(stored: unknown, then: number, now: number): TimerState | undefined {
  if (stored === undefined) return undefined;
  const { lastId, pending } = stored as TimerState;
  // A timer that is far behind, or has no period, would fire without end. No tick is longer than 100 s.
  const isTimer = ({ id, due, period = 1, values }: Timer): boolean =>
    isCount(id) && typeof due === 'number' && due >= then - 100_000 && period >= 1 && Array.isArray(values);
  demand(isCount(lastId) && isListOf(pending, isTimer), 'timers');
  demand(new Set(pending).size === pending.length, 'timers');
  return { lastId, pending: pending.map((timer) => ({ ...timer, due: timer.due + (now - then) })) };
}

/** What `setTimeout` and `setInterval` do in a tick. */
export class Timers implements GameTimers {
  readonly #holder: () => { timers: TimerState | undefined };
  readonly #now: () => number;

  constructor(holder: () => { timers: TimerState | undefined }, now: () => number) {
    this.#holder = holder;
    this.#now = now;
  }

  set(callback: unknown, delay: unknown, values: unknown[], repeats: boolean): number {
    if (typeof callback !== 'function') throw new UserError(`a timer takes a function, not ${quote(callback)}.`);
    const holder = this.#holder();
    holder.timers ??= { lastId: 0, pending: [] };
    const wait = Math.max(1, Number(delay) || 0);
    const id = ++holder.timers.lastId;
    const period = repeats ? wait : undefined;
    holder.timers.pending.push({
      id,
      due: this.#now() + wait,
      period,
      callback: callback as Timer['callback'],
      values,
    });
    return id;
  }

  clear(id: unknown): void {
    const { timers } = this.#holder();
    if (timers) timers.pending = timers.pending.filter((timer) => timer.id !== Number(id));
  }

  /** Calls the timers that are due, earliest first. An interval that is shorter than a tick fires more than once. */
  fire(): void {
    for (let timer = this.#nextDue(); timer; timer = this.#nextDue()) {
      const { id, period, callback, values } = timer;
      if (period === undefined) this.clear(id);
      else timer.due += period;
      callback(...values);
    }
  }

  #nextDue(): Timer | undefined {
    const { timers } = this.#holder();
    if (!timers) return undefined;
    const limit = this.#now() + ROUNDING;
    let first: Timer | undefined;
    for (const timer of timers.pending) if (timer.due <= limit && (!first || timer.due < first.due)) first = timer;
    return first;
  }
}
