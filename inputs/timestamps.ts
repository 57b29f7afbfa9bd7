import { type Binding, keyOfCharacter } from './keys.js';
import type { Row } from './row.js';

/** A line of the timestamp form. */
export interface Stamped {
  readonly timestamp: number;
  readonly text: string;
}

/** A part of the run at one speed, by where it began. Each pause, jump or change of speed begins a new one. */
export interface Stretch {
  readonly time: number;
  readonly tick: number;
  /** Ticks a second, or 0 while the game is paused. */
  readonly rate: number;
}

/** In ticks. It absorbs the rounding in sums such as (1 + 1/60) * 60, which would otherwise cost a whole tick. */
export const ROUNDING = 1e-7;

/** A timestamp from 10⁹ up is in seconds since 1970. A smaller one is in seconds since the run began. */
export function isDate(timestamp: number): boolean {
  return timestamp >= 1e9;
}

export function isCommand(text: string): boolean {
  return text.startsWith('/');
}

/** The tick that an input stamped at `time` lands on, or undefined if that is before the stretch. */
export function tickOfTime(time: number, inputDelay: number, stretch: Stretch): number | undefined {
  const elapsed = Math.ceil((time + inputDelay - stretch.time) * stretch.rate - ROUNDING);
  return elapsed < 0 ? undefined : stretch.tick + elapsed;
}

/** A typed line is a `text` row, and a `tap` for each character that is a bound key. */
export function rowsOfText(line: string, tick: number, bindings: readonly Binding[]): Row[] {
  const text = line.normalize();
  if (text === '') return [];
  const rows: Row[] = [{ tick, player: 1, event: 'text', value: text }];
  // A letter and its combining marks are one character.
  for (const [character] of text.matchAll(/\P{M}\p{M}*/gu)) {
    const typed = keyOfCharacter(character);
    for (const { key, player, action } of bindings) {
      if (key === typed) rows.push({ tick, player, event: 'tap', value: action });
    }
  }
  return rows;
}
