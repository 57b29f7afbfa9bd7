import type { Game, NewGame } from 'rcade';
import type { keybinds } from './keys.js';
import type { Round } from './round.js';
import type { Seat, settings } from './setup.js';

/** What the game knows about the people in its seats. Each set holds seat numbers. */
export interface Attendance {
  online: boolean;
  /** The seats that were present on the last tick. */
  readonly present: Set<number>;
  /** The seats that have pressed a key since the last round began. */
  readonly active: Set<number>;
  readonly everTaken: Set<number>;
}

/** What keeps the score fair while people come and go. */
export interface Ledger {
  /** How many of each seat's wins are the computer's. */
  readonly computerWins: Map<number, number>;
  /** For how many ticks every seat has been empty. */
  emptyTicks: number;
}

export interface State {
  mode: 'title' | 'lobby' | 'countdown' | 'fight' | 'roundOver' | 'matchOver';
  /** The tick on which this mode began. */
  since: number;
  seats: Seat[];
  /** Version 1 of the rules has none. There, any key takes a seat for good, and whoever misses a round loses their wins. */
  attendance?: Attendance;
  /** Before version 3 there is none. A person then inherits the computer's wins, and an empty table ends the match. */
  ledger?: Ledger;
  /** Ticks until the lobby closes. They run only while someone is ready. */
  lobbyTicks: number;
  round: Round;
  /** The seat that won the last round, or null after a draw. */
  winner: number | null;
  /** Whether the computer drove that tank. The seat cannot tell, because people come and go. */
  computerWon: boolean;
}

export type Duel = Game<State, typeof keybinds, typeof settings>;
export type NewDuel = NewGame<typeof keybinds, typeof settings>;
