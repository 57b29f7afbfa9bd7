import { parsePoint, parseStick, type Row, STICK_SIDES, STICK_STEPS } from '../../inputs/row.js';
import type { Size } from '../helpers/size.js';
import { demand, isListOf, isText } from '../state/index.js';
import { type ActionSet, ActionSets } from './action-sets.js';
import type { Flags, Player, Stick, Sticks } from './types.js';

/** A seat on one tick. It never changes, so a snapshot holds it without a copy. */
interface Seat {
  readonly present: boolean;
  /** Pressed and not yet released. */
  readonly down: ActionSet;
  /** Went down on this tick, though it may be up again already. */
  readonly pressed: ActionSet;
  readonly released: ActionSet;
  readonly typed: string;
  readonly pointer: Player['pointer'];
  readonly sticks: Sticks;
  /** The same sticks as game code reads them. Making this is slow, so it is kept until a stick moves. */
  readonly sticksView: Sticks;
}

const CENTRED: Stick = Object.freeze({ x: 0, y: 0 });
const STICKS_AT_REST: Sticks = { left: CENTRED, right: CENTRED };

/** Which inputs, other than buttons, a game has read. A host records only those. */
export interface Reads {
  typed: boolean;
  pointer: boolean;
  leftStick: boolean;
  rightStick: boolean;
}

/** How a player's `saveData` reaches the state, since a seat itself never changes. */
export interface SaveAccess {
  get(player: number): unknown;
  set(player: number, data: unknown): void;
}

interface Rules {
  readonly saves: SaveAccess;
  readonly reads: Reads;
  readonly sets: ActionSets;
  readonly screen: Size;
}

/** A seat as plain data. */
interface DescribedSeat extends Pick<Seat, 'present' | 'typed' | 'pointer'> {
  readonly down: readonly string[];
  readonly actions: readonly string[];
  readonly held: readonly string[];
  readonly released: readonly string[];
  readonly leftStick?: Stick;
  readonly rightStick?: Stick;
}

export interface StoredSeats {
  readonly seats: readonly DescribedSeat[];
  /** The sets of actions whose objects the state may hold. */
  readonly flags: readonly (readonly string[])[];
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
    saves: SaveAccess,
  ): Seats {
    const idle = {
      down: 0n,
      pressed: 0n,
      released: 0n,
      typed: '',
      pointer: Object.freeze({ x: 0, y: 0, inside: false }),
      sticks: STICKS_AT_REST,
      sticksView: watchedSticks(STICKS_AT_REST, reads),
    };
    const seats = Array.from({ length: rom.players }, (_, index) => ({ present: index === 0, ...idle }));
    return new Seats({ reads, saves, sets: new ActionSets(rom.actions), screen: rom.screen }, seats);
  }

  /** Game code gets the objects of `flags` only under the replay formats 1 and 2. */
  store(withFlags: boolean): StoredSeats {
    const { sets } = this.#rules;
    return { seats: this.describe(), flags: withFlags ? sets.used.map((set) => sets.names(set)) : [] };
  }

  /** The seats of a checkpoint. Call this on the initial seats. */
  opened({ seats, flags }: StoredSeats): Seats {
    const { sets, reads, screen } = this.#rules;
    for (const actions of flags) sets.flags(sets.from(actions));
    const open = (idle: Seat, index: number): Seat => {
      if (index >= seats.length) return idle;
      const { present, down, actions, released, typed, pointer, leftStick, rightStick } = seats[index]!;
      demand(typeof present === 'boolean' && isText(typed), 'seats');
      demand(
        [down, actions, released].every((names) => isListOf(names, isText)),
        'seats',
      );
      demand(
        [pointer, leftStick ?? CENTRED, rightStick ?? CENTRED].every(({ x, y }) => [x, y].every(Number.isFinite)),
        'seats',
      );
      const [left, right] = [leftStick, rightStick].map((it) => (it ? Object.freeze({ x: it.x, y: it.y }) : CENTRED));
      const sticks = { left: left!, right: right! };
      const hasMoved = pointer.inside || pointer.x !== 0 || pointer.y !== 0;
      return {
        present,
        down: sets.from(down),
        pressed: sets.from(actions),
        released: sets.from(released),
        typed,
        pointer: hasMoved ? pointerAt(pointer.x, pointer.y, screen) : idle.pointer,
        sticks,
        sticksView: watchedSticks(sticks, reads),
      };
    };
    return new Seats(this.#rules, this.#seats.map(open));
  }

  /** The objects that a game may keep, and get again on a later tick, under the names that checkpoints know them by. */
  get named(): [string, object][] {
    const { sets } = this.#rules;
    const ofSeats = this.#seats.flatMap(({ pointer, sticks, sticksView }, index) =>
      Object.entries({ player: this.players[index]!, pointer, sticks: sticksView, ...sticks }).map(
        ([part, object]): [string, object] => [`seat ${index + 1} ${part}`, object],
      ),
    );
    const flags = sets.used.map((set): [string, object] => [`flags ${sets.names(set).sort()}`, sets.flags(set)]);
    return [['centred stick', CENTRED], ['seats', this.players], ...ofSeats, ...flags];
  }

  /** The seats on the next tick, which has these rows. */
  after(rows: readonly Row[]): Seats {
    if (this.#settled && rows.length === 0) return this;
    const seats = this.#seats.map((seat, index) => advance(seat, index + 1, rows, this.#rules));
    return new Seats(this.#rules, seats, this);
  }

  /** The rows that would leave these buttons down and these sticks pushed. */
  asRows(tick: number): Row[] {
    return this.#seats.flatMap(({ down, sticks }, index): Row[] => {
      const row = (event: Row['event'], value: string): Row => ({ tick, player: index + 1, event, value });
      const pushed = STICK_SIDES.filter((side) => sticks[side] !== CENTRED);
      return [
        ...this.#rules.sets.names(down).map((action) => row('press', action)),
        ...pushed.map((side) =>
          row('stick', `${side} ${sticks[side].x * STICK_STEPS} ${sticks[side].y * STICK_STEPS}`),
        ),
      ];
    });
  }

  /**
   * What the hash covers. Actions that are off and sticks at rest are left out, so a game that binds a new action
   * or starts to read a stick keeps its old replays.
   */
  describe(): DescribedSeat[] {
    const on = (set: ActionSet): string[] => this.#rules.sets.names(set).sort();
    return this.#seats.map(({ present, down, pressed, released, typed, pointer, sticks }) => ({
      present,
      down: on(down),
      actions: on(pressed),
      held: on(down | pressed),
      released: on(released),
      typed,
      pointer: { ...pointer },
      ...(sticks.left !== CENTRED && { leftStick: { ...sticks.left } }),
      ...(sticks.right !== CENTRED && { rightStick: { ...sticks.right } }),
    }));
  }
}

/** Whether the seat stays the same on the next tick if it gets no row. */
function isSettled({ pressed, released, typed }: Seat): boolean {
  return pressed === 0n && released === 0n && typed === '';
}

function advance(seat: Seat, number: number, rows: readonly Row[], { sets, screen, reads }: Rules): Seat {
  if (isSettled(seat) && !rows.some(({ player }) => player === number)) return seat;
  let { present, down, pointer, sticks } = seat;
  let pressed = 0n;
  let typed = '';
  for (const { player, event, value } of rows) {
    if (player !== number || event === 'save') continue;
    present = event !== 'leave';
    if (event === 'tap') pressed |= sets.of(value);
    if (event === 'press') pressed |= sets.of(value) & ~down;
    if (event === 'press') down |= sets.of(value);
    if (event === 'release') down &= ~sets.of(value);
    if (event === 'leave') [down, sticks] = [0n, STICKS_AT_REST];
    if (event === 'text') typed += value;
    if (event === 'point') pointer = pointerAt(...parsePoint(value), screen);
    if (event === 'stick') sticks = withStick(sticks, value);
  }
  const released = (seat.down | seat.pressed) & ~(down | pressed);
  const sticksView = sticks === seat.sticks ? seat.sticksView : watchedSticks(sticks, reads);
  return { present, down, pressed, released, typed, pointer, sticks, sticksView };
}

/** A seat as game code sees it. Its getters note what the game reads. */
function playerOf(
  { present, down, pressed, released, typed, pointer, sticksView }: Seat,
  number: number,
  { reads, saves, sets }: Rules,
): Player {
  const player = {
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
  };
  // A game may keep a player in its state, where an enumerable field would change the hash of its old replays.
  const hidden = {
    sticks: { value: sticksView },
    saveData: { get: () => saves.get(number), set: (data: unknown) => saves.set(number, data) },
  };
  return Object.freeze(Object.defineProperties(player, hidden) as Player);
}

function watchedSticks({ left, right }: Sticks, reads: Reads): Sticks {
  return Object.freeze({
    get left(): Stick {
      reads.leftStick = true;
      return left;
    },
    get right(): Stick {
      reads.rightStick = true;
      return right;
    },
  });
}

function withStick(sticks: Sticks, value: string): Sticks {
  const [side, x, y] = parseStick(value);
  return {
    ...sticks,
    [side]: x === 0 && y === 0 ? CENTRED : Object.freeze({ x: x / STICK_STEPS, y: y / STICK_STEPS }),
  };
}

function pointerAt(x: number, y: number, { width, height }: Size): Player['pointer'] {
  return Object.freeze({ x, y, inside: x >= 0 && y >= 0 && x < width && y < height });
}
