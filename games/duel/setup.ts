import type { Game } from 'rcade';
import type { keybinds } from './keys.js';

export const SECOND = 60;

export const settings = {
  /** Rounds that win the match. */
  wins: 3,
  /** Hits that destroy a tank. */
  armour: 3,
};

export interface Seat {
  /** From 1, as in `ram.player`. */
  readonly number: number;
  /** Whether a person sits here. If not, and the seat has a tank, the computer drives it. */
  taken: boolean;
  ready: boolean;
  wins: number;
}

/** The RAM as a round sees it. It needs nothing of the match but who is driving. */
export type Fight = Game<{ seats: Seat[] }, typeof keybinds, typeof settings>;
