import { UserError } from '../../../common/errors.js';
import { type Hello, LIMITS, type PeerMessage, Refusal, type RoomSpec, shortTime } from '../protocol.js';
import { checkAdmission } from './admission.js';
import { InputLog } from './input-log.js';
import { type Connection, Peer } from './peer.js';
import { replacedByNewerClient, Seating } from './seating.js';

/** Seconds from the start message to tick 0, so that every peer gets the message in time. */
const COUNTDOWN = 0.5;
/** The grace period of a player who is not heard from is this many seconds more than the room's `maxLate`. */
const GRACE = 2;

/** One lobby, and then its match. It forwards the input log to its peers, and never runs the game. */
export class Room {
  readonly creator: Hello;
  /** Why the room has closed, once it has. */
  closedBecause: string | undefined;
  readonly #spec: RoomSpec;
  readonly #now: () => number;
  readonly #peers = new Set<Peer>();
  readonly #seating: Seating;
  #match: { readonly log: InputLog; readonly start: number } | undefined;
  /** The last time at which no player at all was here. */
  #desertedAt = -Infinity;
  /** The lobby that the peers were last sent, as JSON. */
  #announced = '';

  constructor(creator: Hello, spec: RoomSpec, now: () => number) {
    this.creator = creator;
    this.#spec = spec;
    this.#now = now;
    this.#seating = new Seating(spec.seats);
  }

  get population(): number {
    return this.#peers.size;
  }

  get started(): boolean {
    return this.#match !== undefined;
  }

  get characters(): number {
    return this.#match?.log.characters ?? 0;
  }

  /** Throws a Refusal if the peer may not enter. */
  admit(connection: Connection, hello: Hello): Peer {
    checkAdmission(hello, this.creator, this.#spec);
    const peer = new Peer(connection, hello, this.#rows.length, this.#now());
    // A lobby has nothing to catch up with.
    peer.arrived = !this.#match;
    const previous = this.#seating.resume(peer);
    if (previous && this.#peers.delete(previous)) {
      const { message, code } = replacedByNewerClient();
      // A client that has only reconnected no longer reads its old socket, so this reaches only a second client.
      previous.send('refused', message, code);
      previous.connection.close();
    }
    if (!previous && !this.#seating.offerSeat(peer) && this.#spectators.length >= LIMITS.spectators)
      throw new Refusal('busy', `the room is full, with ${LIMITS.spectators} spectators.`);
    this.#peers.add(peer);
    this.#welcome(peer, previous !== undefined);
    this.#noteActivity(peer);
    this.#announced = '';
    this.#refresh();
    return peer;
  }

  /** Throws a UserError if the peer breaks a rule. */
  hear(peer: Peer, message: PeerMessage): void {
    if (!this.#peers.has(peer)) return;
    const log = this.#match?.log;
    peer.heardAt = this.#now();
    if (message[0] === 'arrived' || message[0] === 'rows') peer.arrived = true;
    if (message[0] !== 'bye') this.#noteActivity(peer);
    if (message[0] === 'ping') {
      if (peer.seat > 0) log?.complete(peer.seat, message[2]);
      this.#pong(peer, message[1]);
    } else if (message[0] === 'rows' && log && peer.seat > 0) {
      const [, ...rows] = message;
      for (const row of rows) log.add(peer.seat, row, this.#tick);
      // The sender has these already, so they go back to it with whatever it is sent next, which saves a packet.
      for (const other of this.#peers) if (other !== peer) other.sendRows(this.#rows);
    } else if (message[0] === 'hash' && log) {
      if (log.agrees(peer.seat, message[1], message[2])) return;
      for (const other of peer.seat > 0 ? this.#peers : [peer]) other.send('desync', message[1]);
    } else if (message[0] === 'start') {
      if (peer === this.#seating.holders[0]?.peer) this.#start();
    } else if (message[0] === 'name') {
      // The next update tells the others, so a flood of names is not passed on.
      peer.name = message[1];
    } else if (message[0] === 'arrived') {
      this.#refresh();
    } else if (message[0] === 'bye') {
      this.remove(peer, 'left');
    } else {
      throw new UserError(`a ${message[0]} message was out of place.`);
    }
  }

  /** A player who has left gets a leave row at once. One whose connection was lost gets the grace period first. */
  remove(peer: Peer, how: 'left' | 'lost'): void {
    if (!this.#peers.delete(peer)) return;
    peer.connection.close();
    const holder = this.#seating.holderOf(peer);
    if (holder) holder.connection = how;
    if (holder && how === 'left') this.#match?.log.setPresent(holder.seat, false, this.#tick);
    this.#refresh();
  }

  /** Call it a few times a second. */
  update(): void {
    const now = this.#now();
    const grace = this.#spec.maxLate + GRACE;
    for (const peer of this.#peers) if (peer.isStuck(now) || now - peer.heardAt > grace) this.remove(peer, 'lost');
    // When all players are cut off together, as by shared Wi-Fi, nobody is kept waiting, so nobody's grace runs out.
    if (!this.#seating.attendance(now).includes(true)) this.#desertedAt = now;
    for (const { seat, activeAt } of this.#seating.holders)
      if (now - Math.max(activeAt, this.#desertedAt) > grace) this.#match?.log.setPresent(seat, false, this.#tick);
    this.#seating.expire(now, this.#match ? undefined : this.creator.secret);
    this.#refresh();
    if (this.characters > LIMITS.log) this.close('the match has reached the longest log that the relay keeps.');
    if (this.#peers.size === 0 && this.#seating.holders.every(({ connection }) => connection === 'left'))
      this.close('all of its players have left.');
  }

  /** Ends the match. Every peer that has the whole log stops on the same tick. */
  close(reason: string): void {
    this.closedBecause ??= reason;
    const confirmed = this.#match?.log.confirmed(this.#tick) ?? 0;
    for (const peer of this.#peers) {
      peer.send('closed', peer.sendRows(this.#rows) ? confirmed : 0, reason);
      peer.connection.close();
    }
    this.#peers.clear();
  }

  get #tick(): number {
    return this.#match ? Math.max(0, Math.floor((this.#now() - this.#match.start) * this.#spec.framerate)) : 0;
  }

  get #rows(): readonly string[] {
    return this.#match?.log.rows ?? [];
  }

  get #spectators(): Peer[] {
    return [...this.#peers].filter((peer) => peer.seat === 0);
  }

  #welcome(peer: Peer, resumed: boolean): void {
    peer.send('welcome', { seat: peer.seat, resumed, length: this.#rows.length, spec: this.#spec });
    if (this.#match) peer.send('start', this.#match.start);
  }

  /**
   * A player is present in the game only once their own game has caught up, so that their character does
   * not stand idle.
   */
  #noteActivity(peer: Peer): void {
    const holder = this.#seating.holderOf(peer);
    if (!holder || !peer.arrived) return;
    holder.activeAt = peer.heardAt;
    this.#match?.log.setPresent(holder.seat, true, this.#tick);
  }

  /** Acts on changes to who is here: fills free seats, tells the peers, and starts a full lobby. */
  #refresh(): void {
    const now = this.#now();
    if (!this.#match) {
      this.#seating.freeSeatsOfLeavers();
      for (const peer of this.#spectators) if (this.#seating.offerSeat(peer)) this.#welcome(peer, false);
    }
    const lobby = { seats: this.#seating.describe(now), spectators: this.#spectators.map(({ name }) => name) };
    const json = JSON.stringify(lobby);
    if (json !== this.#announced) for (const peer of this.#peers) peer.send('lobby', lobby);
    this.#announced = json;
    if (!this.#match && !this.#seating.attendance(now).includes(false)) this.#start();
    this.#sendRowsToAll();
  }

  #start(): void {
    if (this.#match) return;
    const now = this.#now();
    this.#match = { log: new InputLog(this.#spec, this.#seating.attendance(now)), start: shortTime(now + COUNTDOWN) };
    for (const peer of this.#peers) peer.send('start', this.#match.start);
    this.#sendRowsToAll();
  }

  /** A peer that lacks some of the log is told of no confirmed tick, since it could not rely on it. */
  #pong(peer: Peer, sent: number): void {
    const log = peer.sendRows(this.#rows) ? this.#match?.log : undefined;
    peer.send('pong', sent, shortTime(this.#now()), log?.confirmed(this.#tick) ?? 0, log?.agreed ?? 0);
  }

  #sendRowsToAll(): void {
    for (const peer of this.#peers) peer.sendRows(this.#rows);
  }
}
