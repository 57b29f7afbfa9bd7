import { quote, UserError } from '../../../common/errors.js';
import { type Hello, LIMITS, type PeerMessage, type RelayMessage, type RoomSpec, shortTime } from '../protocol.js';
import { InputLog } from './input-log.js';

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

/** Seconds from the start message to tick 0, so that every peer gets the message in time. */
const COUNTDOWN = 0.5;
/** A peer counts as gone when it has been silent for this many seconds more than the room's `maxLate`. */
const SILENCE = 2;
const ROWS_A_MESSAGE = 200;

export function send(connection: Connection, ...message: RelayMessage): void {
  connection.send(JSON.stringify(message));
}

/** One lobby, and then its match. It assigns seats and forwards the input log, and never runs the game. */
export class Room {
  closed = false;
  readonly #creator: Hello;
  readonly #spec: RoomSpec;
  readonly #now: () => number;
  readonly #peers = new Set<Peer>();
  readonly #holders: (Holder | undefined)[];
  #match: { readonly log: InputLog; readonly start: number } | undefined;
  /** Until this time, somebody whose connection was lost may come back to an empty room. */
  #keptUntil = 0;

  constructor(creator: Hello, spec: RoomSpec, now: () => number) {
    this.#creator = creator;
    this.#spec = spec;
    this.#now = now;
    this.#holders = Array.from({ length: spec.seats });
  }

  get population(): number {
    return this.#peers.size;
  }

  get characters(): number {
    return this.#match?.log.characters ?? 0;
  }

  hasToken(token: string): boolean {
    // Every character is compared, so the time taken says nothing of how near a guess was.
    let difference = token.length ^ this.#creator.token.length;
    for (let at = 0; at < token.length; at++) difference |= token.charCodeAt(at) ^ this.#creator.token.charCodeAt(at);
    return difference === 0;
  }

  /** Throws a UserError with the reason if the peer may not enter. */
  admit(connection: Connection, hello: Hello): Peer {
    this.#checkCompatible(hello);
    const own = this.#holders.findIndex((holder) => holder?.secret === hello.secret);
    const seat = 1 + (own >= 0 || hello.spectate ? own : this.#freeSeat(hello.name));
    if (seat === 0 && this.#spectators >= LIMITS.spectators)
      throw new UserError(`the room is full, with ${LIMITS.spectators} spectators.`);
    const length = this.#match?.log.rows.length ?? 0;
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
    send(connection, 'welcome', { seat, resumed: own >= 0, length, spec: this.#spec });
    if (this.#match) send(connection, 'start', this.#match.start);
    this.#seatChanged(seat, true);
    if (this.#holders.every((holder) => holder?.peer)) this.#start();
    return peer;
  }

  /** Throws a UserError if the peer breaks a rule. */
  hear(peer: Peer, message: PeerMessage): void {
    if (!this.#peers.has(peer)) return;
    peer.heardAt = this.#now();
    const log = this.#match?.log;
    if (message[0] === 'ping') {
      if (peer.seat > 0) log?.complete(peer.seat, message[2]);
      this.#pong(peer, message[1]);
    } else if (message[0] === 'rows' && log && peer.seat > 0) {
      const [, ...rows] = message;
      for (const row of rows) log.add(peer.seat, row, this.#tick);
      // The sender has these already, so they go back to it with whatever it is sent next, which saves a packet.
      for (const other of this.#peers) if (other !== peer) this.#sendRows(other);
    } else if (message[0] === 'hash' && log) {
      if (log.agrees(peer.seat, message[1], message[2])) return;
      for (const other of peer.seat > 0 ? this.#peers : [peer]) send(other.connection, 'desync', message[1]);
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
    const confirmed = this.#match?.log.confirmed(this.#tick) ?? 0;
    for (const peer of this.#peers) {
      send(peer.connection, 'closed', this.#sendRows(peer) ? confirmed : 0, reason);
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

  #checkCompatible({ game, digest, settings }: Hello): void {
    const creator = this.#creator;
    if (game !== creator.game)
      throw new UserError(
        `the cartridge differs: this room plays ${quote(creator.game)}, and you have ${quote(game)}.`,
      );
    if (digest !== creator.digest) {
      const digests = `the room's source has the digest ${creator.digest.slice(0, 12)}, and yours ${digest.slice(0, 12)}`;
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
    if (seat > 0) this.#match?.log.setPresent(seat, present, this.#tick);
    const names = this.#holders.map((holder) => (holder?.peer ? holder.name : null));
    const spectators = this.#spectators;
    for (const { connection } of this.#peers) send(connection, 'lobby', names, spectators);
    this.#sendRowsToAll();
  }

  #start(): void {
    if (this.#match) return;
    const seated = this.#holders.map((holder) => holder?.peer !== undefined);
    this.#match = { log: new InputLog(this.#spec, seated), start: shortTime(this.#now() + COUNTDOWN) };
    for (const { connection } of this.#peers) send(connection, 'start', this.#match.start);
    this.#sendRowsToAll();
  }

  /** A peer that lacks some of the log is told of no confirmed tick, since it could not rely on it. */
  #pong(peer: Peer, sent: number): void {
    const log = this.#sendRows(peer) ? this.#match?.log : undefined;
    send(peer.connection, 'pong', sent, shortTime(this.#now()), log?.confirmed(this.#tick) ?? 0, log?.agreed ?? 0);
  }

  #sendRowsToAll(): void {
    for (const peer of this.#peers) this.#sendRows(peer);
  }

  /** Sends as much of the log as the peer is taking, so that a slow one holds no copy of it. Returns whether it has all. */
  #sendRows(peer: Peer): boolean {
    const logged = this.#match?.log.rows ?? [];
    while (peer.sent < logged.length && peer.connection.backlog <= LIMITS.backlog) {
      const rows = logged.slice(peer.sent, peer.sent + ROWS_A_MESSAGE);
      peer.connection.send(`["rows",${rows.join()}]`);
      peer.sent += rows.length;
    }
    return peer.sent === logged.length;
  }
}
