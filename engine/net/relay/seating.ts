import { LIMITS, type Lobby, Refusal, type SeatStatus } from '../protocol.js';
import type { Peer } from './peer.js';

/** Seconds of silence after which a player is shown as reconnecting. */
const QUIET = 1.5;
/** How many replaced clients each seat remembers, and how many removed players a room does. */
const MAX_REMEMBERED = 16;

interface HolderRecord {
  readonly seat: number;
  /** The fingerprint of the player's secret. */
  readonly secret: string;
  instance: string;
  /** The instances that had this seat before a newer one took it over. They may not take it back. */
  replaced: readonly string[];
  name: string;
  /** When the player was last heard from, if their connection has been lost. */
  lostAt?: number;
  hasLeft: boolean;
}

/** The player that a seat belongs to, whether or not they are connected. */
export interface Holder extends HolderRecord {
  peer?: Peer;
  /** When the player was last heard from with their game up to date. */
  activeAt: number;
}

export interface SeatingRecord {
  readonly holders: readonly HolderRecord[];
  /** The fingerprints of the secrets of those who may not come back. */
  readonly removed: readonly string[];
}

export function replacedByNewerClient(): Refusal {
  return new Refusal('replaced', 'your seat has moved to a newer tab or program that opened this match.');
}

/** Who holds each seat of a room. A seat goes back only to a peer with the secret of its holder. */
export class Seating {
  /** In the order in which they were seated. */
  holders: readonly Holder[];
  #removed: readonly string[];
  readonly #seats: readonly number[];

  /** After a restart, those who were connected get the whole time to come back. */
  constructor(seats: number, now: number, { holders, removed }: SeatingRecord = { holders: [], removed: [] }) {
    this.#seats = Array.from({ length: seats }, (_, index) => index + 1);
    this.#removed = removed;
    this.holders = holders.map((holder) => ({ lostAt: now, ...holder, activeAt: now }));
  }

  get record(): SeatingRecord {
    const holders = this.holders.map(({ peer, activeAt, ...record }) => record);
    return { holders, removed: this.#removed };
  }

  /** The player who has been here longest. */
  get host(): Holder | undefined {
    return this.holders.find(({ hasLeft }) => !hasLeft);
  }

  holderOf(seat: number): Holder | undefined {
    return this.holders.find((holder) => holder.seat === seat);
  }

  /** The seat that a returning player holds, or undefined for a newcomer. Throws a Refusal if they may not return. */
  claimOf({ secret, hello }: Peer): Holder | undefined {
    if (this.#removed.includes(secret)) throw new Refusal('removed', 'you have been removed from this room.');
    const holder = this.holders.find((it) => it.secret === secret);
    if (holder?.replaced.includes(hello.instance)) throw replacedByNewerClient();
    return holder;
  }

  resume(holder: Holder, peer: Peer): void {
    const { instance } = peer.hello;
    if (holder.instance !== instance) holder.replaced = [...holder.replaced, holder.instance].slice(-MAX_REMEMBERED);
    Object.assign(holder, { peer, instance, name: peer.name, lostAt: undefined, hasLeft: false });
    peer.seat = holder.seat;
  }

  /**
   * Gives a spectator who wants to play the lowest seat that nobody holds, or else one whose player has left,
   * and was last heard from by the time `leftBy`. Returns whether there was one.
   */
  offerSeat(peer: Peer, leftBy: number): boolean {
    const { secret, name, hello, heardAt } = peer;
    if (hello.spectate || this.holders.some((holder) => holder.secret === secret)) return false;
    const deserted = this.holders.find(({ hasLeft, lostAt }) => hasLeft && lostAt! <= leftBy);
    const seat = this.#seats.find((it) => !this.holderOf(it)) ?? deserted?.seat;
    if (seat === undefined) return false;
    this.free(seat);
    const record = { seat, secret, instance: hello.instance, replaced: [], name, hasLeft: false };
    this.holders = [...this.holders, { ...record, peer, activeAt: heardAt }];
    peer.seat = seat;
    return true;
  }

  free(seat: number): void {
    this.holders = this.holders.filter((holder) => holder.seat !== seat);
  }

  ban({ secret }: Holder): void {
    this.#removed = [...this.#removed, secret].slice(-MAX_REMEMBERED);
  }

  /** Stops waiting for lost players after a minute. A lobby waits much longer for its `creator`. */
  expire(now: number, creator: string | undefined): void {
    for (const holder of this.holders)
      if (now - (holder.lostAt ?? now) > (holder.secret === creator ? LIMITS.lobby : LIMITS.absence))
        holder.hasLeft = true;
  }

  describe(now: number): Lobby['seats'] {
    return this.#seats.map((seat) => {
      const holder = this.holderOf(seat);
      return holder ? { name: holder.name, status: statusOf(holder, now) } : null;
    });
  }

  /** For each seat, whether its player is connected, answering and up to date. */
  attendance(now: number): boolean[] {
    return this.describe(now).map((seat) => seat?.status === 'here');
  }
}

function statusOf({ hasLeft, peer }: Holder, now: number): SeatStatus {
  if (hasLeft) return 'left';
  if (!peer || now - peer.heardAt > QUIET) return 'reconnecting';
  return peer.arrived ? 'here' : 'arriving';
}
