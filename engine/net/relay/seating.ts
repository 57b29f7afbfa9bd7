import { LIMITS, Refusal, type SeatStatus } from '../protocol.js';
import type { Peer } from './peer.js';

/** Seconds of silence after which a player is shown as reconnecting. */
const QUIET = 1.5;
/** How many replaced clients each seat remembers. */
const MAX_REPLACED = 16;

/** The player that a seat belongs to, whether or not they are connected. */
export interface Holder {
  readonly seat: number;
  /** The newest connection. It may have closed. */
  peer: Peer;
  connection: 'open' | 'lost' | 'left';
  /** When the player was last heard from with their game up to date. */
  activeAt: number;
  /** The instances that had this seat before a newer one took it over. They may not take it back. */
  replaced: readonly string[];
}

export function replacedByNewerClient(): Refusal {
  return new Refusal('replaced', 'your seat has moved to a newer tab or program that opened this match.');
}

/** Who holds each seat of a room. A seat goes back only to a peer with the secret of its holder. */
export class Seating {
  readonly #seats: (Holder | undefined)[];

  constructor(seats: number) {
    this.#seats = Array.from({ length: seats });
  }

  get holders(): Holder[] {
    return this.#seats.filter((holder) => holder !== undefined);
  }

  holderOf({ seat }: Peer): Holder | undefined {
    return this.#seats[seat - 1];
  }

  /** Gives a returning player their seat, and returns the peer that had it. Returns undefined for a newcomer. */
  resume(peer: Peer): Peer | undefined {
    const { secret, instance } = peer.hello;
    const holder = this.holders.find((it) => it.peer.hello.secret === secret);
    if (!holder) return undefined;
    if (holder.replaced.includes(instance)) throw replacedByNewerClient();
    const previous = holder.peer;
    const before = previous.hello.instance;
    if (before !== instance) holder.replaced = [...holder.replaced, before].slice(-MAX_REPLACED);
    [holder.peer, holder.connection, peer.seat] = [peer, 'open', holder.seat];
    return previous;
  }

  /** Gives a spectator who wants to play the lowest seat that nobody holds. Returns whether there was one. */
  offerSeat(peer: Peer): boolean {
    const seat = this.#seats.indexOf(undefined) + 1;
    if (seat === 0 || peer.seat > 0 || peer.hello.spectate) return false;
    this.#seats[seat - 1] = { seat, peer, connection: 'open', activeAt: peer.heardAt, replaced: [] };
    peer.seat = seat;
    return true;
  }

  /** Stops waiting for lost players after a minute. A lobby waits much longer for the player with `creatorSecret`. */
  expire(now: number, creatorSecret: string | undefined): void {
    for (const holder of this.holders) {
      const wait = holder.peer.hello.secret === creatorSecret ? LIMITS.lobby : LIMITS.absence;
      if (holder.connection === 'lost' && now - holder.peer.heardAt > wait) holder.connection = 'left';
    }
  }

  /** Before the start, a player who has left has nothing to come back to, so their seat is free again. */
  freeSeatsOfLeavers(): void {
    for (const { seat, connection } of this.holders) if (connection === 'left') this.#seats[seat - 1] = undefined;
  }

  describe(now: number): ({ name: string; status: SeatStatus } | null)[] {
    return this.#seats.map((holder) => (holder ? { name: holder.peer.name, status: statusOf(holder, now) } : null));
  }

  /** For each seat, whether its player is connected, answering and up to date. */
  attendance(now: number): boolean[] {
    return this.describe(now).map((seat) => seat?.status === 'here');
  }
}

function statusOf({ connection, peer }: Holder, now: number): SeatStatus {
  if (connection === 'left') return 'left';
  if (connection === 'lost' || now - peer.heardAt > QUIET) return 'reconnecting';
  return peer.arrived ? 'here' : 'arriving';
}
