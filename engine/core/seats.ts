import { parsePoint, type Row } from '../../inputs/row.js';
import type { Size } from '../helpers/size.js';
import { type ActionSet, ActionSets } from './action-sets.js';
import type { Flags, Player } from './types.js';

/** A seat as it stands on one tick. It never changes, so a savestate holds it without a copy. */
interface Seat {
  readonly present: boolean;
  /** Pressed and not yet released. */
  readonly down: ActionSet;
  /** Went down on this tick, though it may be up again. */
  readonly pressed: ActionSet;
  readonly released: ActionSet;
  readonly typed: string;
  readonly pointer: Player['pointer'];
}

/** Which of the inputs that are not keys a game has looked at. A host records only those. */
export interface Reads {
  typed: boolean;
  pointer: boolean;
}

interface Rules {
  readonly reads: Reads;
  readonly sets: ActionSets;
  readonly screen: Size;
}

/** What every player is doing on one tick. */
export class Seats {
  readonly players: readonly Player[];
  /** The actions of all seats together. */
  readonly any: Flags;
  readonly #rules: Rules;
  readonly #seats: readonly Seat[];
  readonly #settled: boolean;

  private constructor(rules: Rules, seats: readonly Seat[], before?: Seats) {
    this.#rules = rules;
    this.#seats = seats;
    this.#settled = seats.every(isSettled);
    const viewOf = (seat: Seat, index: number): Player =>
      before && before.#seats[index] === seat ? before.players[index]! : playerOf(seat, index + 1, rules);
    this.players = Object.freeze(seats.map(viewOf));
    this.any = rules.sets.flags(seats.reduce((any, { pressed }) => any | pressed, 0n));
  }

  static initial(
    rom: { readonly players: number; readonly actions: readonly string[]; readonly screen: Size },
    reads: Reads,
  ): Seats {
    const idle = {
      down: 0n,
      pressed: 0n,
      released: 0n,
      typed: '',
      pointer: Object.freeze({ x: 0, y: 0, inside: false }),
    };
    const seats = Array.from({ length: rom.players }, (_, index) => ({ present: index === 0, ...idle }));
    return new Seats({ reads, sets: new ActionSets(rom.actions), screen: rom.screen }, seats);
  }

  /** The seats on the next tick, which has these rows. */
  after(rows: readonly Row[]): Seats {
    if (this.#settled && rows.length === 0) return this;
    const seats = this.#seats.map((seat, index) => advance(seat, index + 1, rows, this.#rules));
    return new Seats(this.#rules, seats, this);
  }

  /** What the hash covers. Only actions that are on are named, so binding a new action keeps old replays valid. */
  describe(): unknown[] {
    const on = (set: ActionSet): string[] => this.#rules.sets.names(set).sort();
    return this.#seats.map(({ present, down, pressed, released, typed, pointer }) => ({
      present,
      down: on(down),
      actions: on(pressed),
      held: on(down | pressed),
      released: on(released),
      typed,
      pointer: { ...pointer },
    }));
  }
}

/** With no new row, the next tick would be the same as this one. */
function isSettled({ pressed, released, typed }: Seat): boolean {
  return pressed === 0n && released === 0n && typed === '';
}

function advance(seat: Seat, number: number, rows: readonly Row[], { sets, screen }: Rules): Seat {
  if (isSettled(seat) && !rows.some(({ player }) => player === number)) return seat;
  let { present, down, pointer } = seat;
  let pressed = 0n;
  let typed = '';
  for (const { player, event, value } of rows) {
    if (player !== number) continue;
    present = event !== 'leave';
    if (event === 'tap') pressed |= sets.of(value);
    if (event === 'press') pressed |= sets.of(value) & ~down;
    if (event === 'press') down |= sets.of(value);
    if (event === 'release') down &= ~sets.of(value);
    if (event === 'leave') down = 0n;
    if (event === 'text') typed += value;
    if (event === 'point') pointer = pointAt(value, screen);
  }
  return { present, down, pressed, released: (seat.down | seat.pressed) & ~(down | pressed), typed, pointer };
}

/** A seat for game code. It notes what the game reads. */
function playerOf(
  { present, down, pressed, released, typed, pointer }: Seat,
  number: number,
  { reads, sets }: Rules,
): Player {
  return Object.freeze({
    number,
    present,
    actions: sets.flags(pressed),
    held: sets.flags(down | pressed),
    released: sets.flags(released),
    get typed(): string {
      reads.typed = true;
      return typed;
    },
    get pointer(): Player['pointer'] {
      reads.pointer = true;
      return pointer;
    },
  });
}

function pointAt(value: string, { width, height }: Size): Player['pointer'] {
  const [x, y] = parsePoint(value);
  return Object.freeze({ x, y, inside: x >= 0 && y >= 0 && x < width && y < height });
}
