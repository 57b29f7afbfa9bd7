import { UserError } from '../../../common/errors.js';
import { checkRow, type RowEvent } from '../../../inputs/row.js';
import { LIMITS, type LogRow, type OwnRow, type RoomSpec } from '../protocol.js';
import { RowList } from './row-list.js';

/** What the log says of a seat. It is stored when the rows that say so are dropped. */
export interface SeatRecord {
  present: boolean;
  /** The tick of its newest row. No later row goes before it, so its rows stay in order. */
  last: number;
}

interface SeatProgress extends SeatRecord {
  /** The player will send no more rows for ticks before this one. */
  through: number;
  /** The newest tick whose hash the player has sent. */
  hashed: number;
}

export interface StoredLog {
  /** The number of the first of `rows` in the whole log. */
  readonly first: number;
  readonly rows: readonly LogRow[];
  readonly seats?: readonly SeatRecord[];
}

/** The authoritative input table of a match: its rows, in the order in which the relay accepted them. */
export class InputLog {
  readonly rows = new RowList();
  readonly #spec: RoomSpec;
  readonly #seats: SeatProgress[];
  #confirmed = 0;

  constructor(spec: RoomSpec) {
    this.#spec = spec;
    // In every game, seat 1 is present on tick 0 without a join row.
    this.#seats = Array.from({ length: spec.seats }, (_, at) => ({
      present: at === 0,
      last: 0,
      through: 0,
      hashed: 0,
    }));
  }

  /** Takes in the stored rows after a restart. Peers may have been told that any tick before `now` is confirmed. */
  restore({ first, rows, seats = [] }: StoredLog, now: number): void {
    this.rows.dropBefore(first);
    for (const [index, seat] of seats.entries()) Object.assign(this.#seats[index]!, seat);
    for (const row of rows) this.#push(row);
    this.#confirmed = now;
  }

  get seats(): SeatRecord[] {
    return this.#seats.map(({ present, last }) => ({ present, last }));
  }

  /** The seats whose players are in the game. */
  get present(): number[] {
    return this.#seats.flatMap(({ present }, index) => (present ? [index + 1] : []));
  }

  /** The newest tick whose hash every player has given. */
  get agreed(): number {
    const hashed = this.#seats.filter((seat) => seat.present).map((seat) => seat.hashed);
    return hashed.length > 0 ? Math.min(...hashed) : this.#confirmed;
  }

  /** The ticks before this one can get no more rows: every player is past them, or they are too old. */
  confirmed(now: number): number {
    const slowest = Math.min(now, ...this.#seats.filter((seat) => seat.present).map((seat) => seat.through));
    this.#confirmed = Math.max(this.#confirmed, slowest, now - Math.ceil(this.#spec.maxLate * this.#spec.framerate));
    return this.#confirmed;
  }

  /** The tick up to which a player has given both their rows and their hashes. */
  progressOf(player: number): number {
    const { through, hashed } = this.#seats[player - 1]!;
    return Math.min(through, hashed);
  }

  setPresent(player: number, present: boolean, now: number): void {
    const seat = this.#seats[player - 1]!;
    if (seat.present === present) return;
    this.#append(now, player, present ? 'join' : 'leave', '', now);
    seat.through = seat.last;
  }

  add(player: number, [tick, event, value]: OwnRow, now: number): void {
    const { actions, seats, framerate } = this.#spec;
    if (tick > now + 1 + LIMITS.ahead * framerate) throw new UserError('a row was too far in the future.');
    this.#append(
      tick,
      player,
      event,
      checkRow({ tick, player, event, value }, { name: 'the game', players: seats, actions }).value,
      now,
    );
  }

  complete(player: number, through: number): void {
    const seat = this.#seats[player - 1]!;
    seat.through = Math.max(seat.through, through);
  }

  /** A spectator's hash has player 0. */
  noteHash(player: number, tick: number): void {
    const seat = this.#seats[player - 1];
    if (tick > this.#confirmed) throw new UserError('a hash was for a tick that is not confirmed.');
    if (seat) seat.hashed = Math.max(seat.hashed, tick);
  }

  /** A row that comes too late is moved forward, never dropped. */
  #append(tick: number, player: number, event: RowEvent, value: string, now: number): void {
    this.#push([Math.max(tick, this.#seats[player - 1]!.last, this.confirmed(now)), player, event, value]);
  }

  #push(row: LogRow): void {
    const [tick, player, event] = row;
    const seat = this.#seats[player - 1]!;
    seat.last = tick;
    if (event === 'join' || event === 'leave') seat.present = event === 'join';
    this.rows.push(row);
  }
}
