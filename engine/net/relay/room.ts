import { quote, UserError } from '../../../common/errors.js';
import { type Hello, LIMITS, type PeerMessage, type RelayMessage, type RoomSpec, shortTime } from '../protocol.js';
import { Ledger } from './ledger.js';

/** One end of a socket. */
export interface Connection {
  send(text: string): void;
  /** Bytes that have been sent and not yet taken by the other end. */
  readonly backlog: number;
  close(): void;
}

export interface Peer {
  readonly connection: Connection;
  /** 0 for a spectator. */
  readonly seat: number;
  /** How many rows of the log it has been sent. */
  sent: number;
  heardAt: number;
  stuckSince: number | undefined;
}

interface Holder {
  readonly name: string;
  readonly secret: string;
  peer: Peer | undefined;
}

/** Seconds from the word to start until tick 0, so that everybody has heard it. */
const COUNTDOWN = 0.5;
/** Seconds beyond the longest that a row may be late, after which a silent peer has left. */
const SILENCE = 2;
const ROWS_A_MESSAGE = 200;

export function tell(connection: Connection, ...message: RelayMessage): void {
  connection.send(JSON.stringify(message));
}

/** A lobby, and then a match: who sits where, and what each of them has been told. It never runs the game. */
export class Room {
  closed = false;
  readonly #maker: Hello;
  readonly #spec: RoomSpec;
  readonly #now: () => number;
  readonly #peers = new Set<Peer>();
  readonly #holders: (Holder | undefined)[];
  #match: { readonly ledger: Ledger; readonly start: number } | undefined;
  /** Until this time, somebody whose connection was lost may come back to an empty room. */
  #keptUntil = 0;

  constructor(maker: Hello, spec: RoomSpec, now: () => number) {
    this.#maker = maker;
    this.#spec = spec;
    this.#now = now;
    this.#holders = Array.from({ length: spec.seats });
  }

  get population(): number {
    return this.#peers.size;
  }

  get characters(): number {
    return this.#match?.ledger.characters ?? 0;
  }

  opensTo(token: string): boolean {
    // Every character is compared, so the time taken says nothing of how near a guess was.
    let difference = token.length ^ this.#maker.token.length;
    for (let at = 0; at < token.length; at++) difference |= token.charCodeAt(at) ^ this.#maker.token.charCodeAt(at);
    return difference === 0;
  }

  /** Throws a UserError that says why, if it will not. */
  admit(connection: Connection, hello: Hello): Peer {
    this.#checkAtDoor(hello);
    const own = this.#holders.findIndex((holder) => holder?.secret === hello.secret);
    const seat = 1 + (own >= 0 || hello.spectate ? own : this.#freeSeat(hello.name));
    if (seat === 0 && this.#spectators >= LIMITS.spectators)
      throw new UserError(`the room is full, with ${LIMITS.spectators} spectators.`);
    const length = this.#match?.ledger.log.length ?? 0;
    const peer: Peer = {
      connection,
      seat,
      sent: Math.min(hello.have, length),
      heardAt: this.#now(),
      stuckSince: undefined,
    };
    const replaced = this.#holders[seat - 1]?.peer;
    if (replaced && this.#peers.delete(replaced)) replaced.connection.close();
    this.#peers.add(peer);
    if (seat > 0) this.#holders[seat - 1] = { name: hello.name, secret: hello.secret, peer };
    tell(connection, 'welcome', { seat, resumed: own >= 0, length, spec: this.#spec });
    if (this.#match) tell(connection, 'start', this.#match.start);
    this.#seatChanged(seat, true);
    if (this.#holders.every((holder) => holder?.peer)) this.#start();
    return peer;
  }

  /** Throws a UserError if the peer breaks a rule. */
  hear(peer: Peer, message: PeerMessage): void {
    if (!this.#peers.has(peer)) return;
    peer.heardAt = this.#now();
    const ledger = this.#match?.ledger;
    if (message[0] === 'ping') {
      if (peer.seat > 0) ledger?.complete(peer.seat, message[2]);
      this.#pong(peer, message[1]);
    } else if (message[0] === 'rows' && ledger && peer.seat > 0) {
      const [, ...rows] = message;
      for (const row of rows) ledger.add(peer.seat, row, this.#tick);
      // The sender has these already, so they go back to it with whatever it is sent next, which saves a packet.
      for (const other of this.#peers) if (other !== peer) this.#pump(other);
    } else if (message[0] === 'hash' && ledger) {
      if (ledger.agrees(peer.seat, message[1], message[2])) return;
      for (const other of peer.seat > 0 ? this.#peers : [peer]) tell(other.connection, 'desync', message[1]);
    } else if (message[0] === 'start') {
      if (peer === this.#holders.find((holder) => holder?.peer)?.peer) this.#start();
    } else if (message[0] === 'bye') {
      this.remove(peer, 'for good');
    } else {
      throw new UserError(`a ${message[0]} message was out of place.`);
    }
  }

  remove(peer: Peer, how: 'for good' | 'lost'): void {
    if (!this.#peers.delete(peer)) return;
    peer.connection.close();
    if (how === 'lost') this.#keptUntil = this.#now() + LIMITS.empty;
    const holder = this.#holders[peer.seat - 1];
    if (holder) holder.peer = undefined;
    // Before the start, nobody has anything to come back to.
    if (holder && !this.#match) this.#holders[peer.seat - 1] = undefined;
    this.#seatChanged(peer.seat, false);
  }

  /** Call it a few times a second. */
  update(): void {
    const now = this.#now();
    for (const peer of [...this.#peers]) {
      peer.stuckSince = peer.connection.backlog > LIMITS.backlog ? (peer.stuckSince ?? now) : undefined;
      const isSilent = now - peer.heardAt > this.#spec.maxLate + SILENCE;
      if (isSilent || now - (peer.stuckSince ?? now) > LIMITS.stuck) this.remove(peer, 'lost');
    }
    if (this.characters > LIMITS.log) this.close('the match has reached the longest log that the relay keeps.');
    if (this.#peers.size === 0 && now >= this.#keptUntil) this.closed = true;
  }

  /** Ends the match, on one tick for everybody who has kept up. */
  close(reason: string): void {
    this.closed = true;
    const confirmed = this.#match?.ledger.confirmed(this.#tick) ?? 0;
    for (const peer of this.#peers) {
      tell(peer.connection, 'closed', this.#pump(peer) ? confirmed : 0, reason);
      peer.connection.close();
    }
    this.#peers.clear();
  }

  get #tick(): number {
    return this.#match ? Math.max(0, Math.floor((this.#now() - this.#match.start) * this.#spec.framerate)) : 0;
  }

  get #spectators(): number {
    return [...this.#peers].filter((peer) => peer.seat === 0).length;
  }

  #checkAtDoor({ game, digest, settings }: Hello): void {
    const maker = this.#maker;
    if (game !== maker.game)
      throw new UserError(`the cartridge differs: this room plays ${quote(maker.game)}, and you have ${quote(game)}.`);
    if (digest !== maker.digest) {
      const digests = `the room's source has the digest ${maker.digest.slice(0, 12)}, and yours ${digest.slice(0, 12)}`;
      throw new UserError(`the cartridge differs: ${digests}. Get the host's copy of ${quote(game)}.`);
    }
    const roomSettings = new Map(Object.entries(this.#spec.settings));
    for (const [name, value] of Object.entries(settings)) {
      if (roomSettings.get(name) === value) continue;
      throw new UserError(
        `the settings differ: the room has ${quote(name)} at ${quote(roomSettings.get(name))}, and you at ${quote(value)}.`,
      );
    }
  }

  /** An index, or -1. Whoever comes back under the same name without the secret gets their old seat, if it is empty. */
  #freeSeat(name: string): number {
    const left = this.#holders.findIndex((holder) => holder && !holder.peer && holder.name === name);
    return left >= 0 ? left : this.#holders.findIndex((holder) => !holder);
  }

  #seatChanged(seat: number, present: boolean): void {
    if (seat > 0) this.#match?.ledger.setPresent(seat, present, this.#tick);
    const names = this.#holders.map((holder) => (holder?.peer ? holder.name : null));
    const spectators = this.#spectators;
    for (const { connection } of this.#peers) tell(connection, 'lobby', names, spectators);
    this.#pumpAll();
  }

  #start(): void {
    if (this.#match) return;
    const seated = this.#holders.map((holder) => holder?.peer !== undefined);
    this.#match = { ledger: new Ledger(this.#spec, seated), start: shortTime(this.#now() + COUNTDOWN) };
    for (const { connection } of this.#peers) tell(connection, 'start', this.#match.start);
    this.#pumpAll();
  }

  /** A peer that lacks some of the log is told of no confirmed tick, since it could not rely on it. */
  #pong(peer: Peer, sent: number): void {
    const ledger = this.#pump(peer) ? this.#match?.ledger : undefined;
    tell(
      peer.connection,
      'pong',
      sent,
      shortTime(this.#now()),
      ledger?.confirmed(this.#tick) ?? 0,
      ledger?.agreed ?? 0,
    );
  }

  #pumpAll(): void {
    for (const peer of this.#peers) this.#pump(peer);
  }

  /** Sends as much of the log as the peer is taking, so that a slow one holds no copy of it. Returns whether it has all. */
  #pump(peer: Peer): boolean {
    const log = this.#match?.ledger.log ?? [];
    while (peer.sent < log.length && peer.connection.backlog <= LIMITS.backlog) {
      const rows = log.slice(peer.sent, peer.sent + ROWS_A_MESSAGE);
      peer.connection.send(`["rows",${rows.join()}]`);
      peer.sent += rows.length;
    }
    return peer.sent === log.length;
  }
}
