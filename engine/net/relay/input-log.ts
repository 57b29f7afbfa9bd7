import { UserError } from '../../../common/errors.js';
import { checkRow, type RowEvent } from '../../../inputs/row.js';
import { LIMITS, type OwnRow, type RoomSpec } from '../protocol.js';

interface SeatProgress {
  present: boolean;
  /** The tick of its newest row. No later row goes before it, so its rows stay in order. */
  last: number;
  /** The player will send no more rows for ticks before this one. */
  through: number;
  /** The newest tick whose hash the player has sent. */
  hashed: number;
}

/** How many hashes are kept, so that a slower peer's can be compared with them. */
const MAX_HASHES = 600;

/** The authoritative input table of a match: its rows, in the order in which the relay accepted them. */
export class InputLog {
  /** Each row is kept as JSON, since it is sent far more often than it is read. */
  readonly rows: string[] = [];
  characters = 0;
  readonly #spec: RoomSpec;
  readonly #seats: SeatProgress[];
  readonly #hashes = new Map<number, string>();
  #confirmed = 0;

  /** `seated` says which seats have a player on tick 0. */
  constructor(spec: RoomSpec, seated: readonly boolean[]) {
    this.#spec = spec;
    // In every game, seat 1 is present on tick 0 without a join row.
    this.#seats = seated.map((_, index) => ({ present: index === 0, last: 0, through: 0, hashed: 0 }));
    for (const [index, present] of seated.entries()) this.setPresent(index + 1, present, 0);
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

  setPresent(player: number, present: boolean, now: number): void {
    const seat = this.#seats[player - 1]!;
    if (seat.present === present) return;
    this.#append(now, player, present ? 'join' : 'leave', '', now);
    Object.assign(seat, { present, through: seat.last });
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

  /** Whether a hash equals the one that others sent. A spectator's hash, with player 0, is compared but not stored. */
  agrees(player: number, tick: number, hash: string): boolean {
    const seat = this.#seats[player - 1];
    if (tick > this.#confirmed) throw new UserError('a hash was for a tick that is not confirmed.');
    if (seat) {
      seat.hashed = Math.max(seat.hashed, tick);
      if (!this.#hashes.has(tick)) this.#hashes.set(tick, hash);
      if (this.#hashes.size > MAX_HASHES) this.#hashes.delete(this.#hashes.keys().next().value!);
    }
    return (this.#hashes.get(tick) ?? hash) === hash;
  }

  /** A row that comes too late is moved forward, never dropped. */
  #append(tick: number, player: number, event: RowEvent, value: string, now: number): void {
    const seat = this.#seats[player - 1]!;
    seat.last = Math.max(tick, seat.last, this.confirmed(now));
    const row = JSON.stringify([seat.last, player, event, value]);
    this.rows.push(row);
    this.characters += row.length;
  }
}
