import { UserError } from '../../../common/errors.js';
import { type Hello, isPublicRoom, LIMITS, type PeerMessage, Refusal, shortTime } from '../protocol.js';
import { checkGame, checkToken } from './admission.js';
import { Checkpoints } from './checkpoints.js';
import { HashVotes } from './hash-votes.js';
import { InputLog } from './input-log.js';
import { type Charter, Journal, type RoomStore, type StoredRoom } from './journal.js';
import { type Connection, Peer } from './peer.js';
import { RowList } from './row-list.js';
import { type Holder, replacedByNewerClient, Seating } from './seating.js';
import { StallWatch } from './stalls.js';

// These are all in seconds.
/** From the start message to tick 0, so that every peer gets the message in time. */
const COUNTDOWN = 0.5;
/** The grace period of a player who is not heard from is this much more than the room's `maxLate`. */
const GRACE = 2;
/** A player whose promises or hashes are further behind than this is stalling. */
const FAR_BEHIND = 5;
/** A spectator gets the seat of a player who has left only after this, since the match may just be ending. */
const HANDOVER = 3;

/** One lobby, and then its match. It forwards the input log to its peers, and never runs the game. */
export class Room {
  readonly charter: Charter;
  /** Its players are strangers, so it has no host, and the relay keeps order. */
  readonly isPublic: boolean;
  /** It is never stored. After a restart, the first peer to return brings it back. */
  token: string | undefined;
  /** Why the room has closed, once it has. */
  closedBecause: string | undefined;
  readonly #now: () => number;
  readonly #openedAt: number;
  readonly #peers = new Set<Peer>();
  readonly #seating: Seating;
  readonly #journal: Journal;
  readonly #votes = new HashVotes();
  readonly #stalls = new StallWatch();
  #match: { readonly log: InputLog; readonly start: number; readonly checkpoints: Checkpoints } | undefined;
  #outdated: boolean;
  /** The last time at which no player at all was here. */
  #desertedAt = -Infinity;
  /** The lobby that the peers were last sent, as JSON. */
  #announced = '';

  constructor(charter: Charter, store: RoomStore, now: () => number, stored?: StoredRoom) {
    const { seating, start, outdated = false } = stored?.state ?? {};
    this.charter = charter;
    this.isPublic = isPublicRoom(charter.room);
    this.#now = now;
    this.#openedAt = now();
    this.#seating = new Seating(charter.spec.seats, now(), seating);
    this.#journal = new Journal(store, charter, stored);
    this.#outdated = outdated;
    if (!stored || start === undefined) return;
    this.#openMatch(start, stored).restore(stored, this.#tickAt(Math.max(now(), stored.time)));
  }

  get population(): number {
    return this.#peers.size;
  }

  get started(): boolean {
    return this.#match !== undefined;
  }

  get characters(): number {
    return this.#journal.characters + (this.#match?.checkpoints.characters ?? 0);
  }

  /** Throws a Refusal if the peer may not enter. */
  admit(connection: Connection, hello: Hello): Peer {
    checkToken(hello, this.charter);
    this.token = hello.token;
    this.#outdated ||= hello.game === this.charter.game && hello.digest !== this.charter.digest;
    checkGame(hello, this.charter);
    const peer = new Peer(connection, hello, this.#rows.length, this.#now());
    const holder = this.#seating.claimOf(peer);
    if (holder?.peer) {
      // A client that has only reconnected no longer reads its old socket, so this reaches only a second client.
      holder.peer.refuse(replacedByNewerClient());
      this.#peers.delete(holder.peer);
    }
    if (holder) this.#seating.resume(holder, peer);
    else if (!this.#offerSeat(peer) && this.#spectators.length >= LIMITS.spectators)
      throw new Refusal('busy', `the room is full, with ${LIMITS.spectators} spectators.`);
    this.#peers.add(peer);
    if (this.#match?.checkpoints.isNeededBy(peer, peer.heardAt)) peer.waitsSince = peer.heardAt;
    this.#welcome(peer, holder !== undefined);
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
      const [, tick, hash] = message;
      log.noteHash(peer.seat, tick);
      if (peer.seat > 0) this.#votes.add(peer.seat, tick, hash, peer.heardAt);
      else if (!this.#votes.isPlausible(tick, hash)) peer.send('desync', tick);
      this.#settleDisputes();
    } else if (this.#match && (message[0] === 'fetch' || message[0] === 'piece' || message[0] === 'checked')) {
      this.#match.checkpoints.hear(peer, message, peer.heardAt);
    } else if (message[0] === 'start') {
      if (peer === this.#host?.peer) this.#start();
    } else if (message[0] === 'free') {
      if (peer === this.#host?.peer && message[1] !== peer.seat) this.#free(message[1]);
    } else if (message[0] === 'name') {
      // The next update tells the others, so a flood of names is not passed on.
      peer.name = message[1];
      if (peer.seat > 0) this.#seating.holderOf(peer.seat)!.name = peer.name;
    } else if (message[0] === 'signal') {
      const other = this.#seating.holderOf(message[1])?.peer;
      if (peer.seat > 0 && other && other.connection.backlog <= LIMITS.backlog)
        other.send('signal', peer.seat, message[2]);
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
    const holder = this.#seating.holderOf(peer.seat);
    if (holder) Object.assign(holder, { peer: undefined, lostAt: peer.heardAt, hasLeft: how === 'left' });
    this.#refresh();
  }

  /** Call it a few times a second. */
  update(): void {
    const now = this.#now();
    const grace = this.charter.spec.maxLate + GRACE;
    for (const peer of this.#peers) if (peer.isStuck(now) || now - peer.heardAt > grace) this.remove(peer, 'lost');
    // When all players are cut off together, as by shared Wi-Fi, nobody is kept waiting, so nobody's grace runs out.
    if (!this.#seating.attendance(now).includes(true)) this.#desertedAt = now;
    for (const { seat, activeAt } of this.#seating.holders)
      if (now - Math.max(activeAt, this.#desertedAt) > grace) this.#match?.log.setPresent(seat, false, this.#tick);
    this.#seating.expire(now, this.#match ? undefined : this.charter.creator);
    this.#settleDisputes();
    if (this.isPublic) this.#keepOrder(now);
    if (this.closedBecause !== undefined) return;
    this.#refresh();
    if (this.#journal.hasFailed) this.close('the relay cannot store it.');
    else if (this.#journal.characters > LIMITS.log)
      this.close('the match has reached the longest log that the relay keeps.');
    else if (this.#peers.size === 0 && !this.#seating.host) this.close('all of its players have left.');
  }

  /** Ends the match. Every peer that has the whole log stops on the same tick. */
  close(reason: string): void {
    if (this.closedBecause !== undefined) return;
    this.closedBecause = reason;
    this.#journal.close(reason, this.#now());
    const log = this.#match?.log;
    const confirmed = this.#journal.hasFailed ? this.#confirm() : (log?.confirmed(this.#tick) ?? 0);
    for (const peer of this.#peers) peer.send('closed', peer.sendRows(this.#rows) ? confirmed : 0, reason);
    this.hangUp();
  }

  /** Closes every connection and sends no `closed` message, so that the peers keep trying to come back. */
  hangUp(): void {
    for (const peer of this.#peers) peer.connection.close();
    this.#peers.clear();
  }

  get #tick(): number {
    return this.#tickAt(this.#now());
  }

  #tickAt(time: number): number {
    return this.#match ? Math.max(0, Math.floor((time - this.#match.start) * this.charter.spec.framerate)) : 0;
  }

  get #rows(): RowList {
    return this.#match?.log.rows ?? new RowList();
  }

  get #spectators(): Peer[] {
    return [...this.#peers].filter((peer) => peer.seat === 0);
  }

  get #host(): Holder | undefined {
    return this.isPublic ? undefined : this.#seating.host;
  }

  /** Among strangers a seat is not used twice, or one who was dropped could return under another secret. */
  #offerSeat(peer: Peer, wait = 0): boolean {
    const isOver = this.#tick >= (this.charter.spec.ticks ?? Infinity);
    return this.#seating.offerSeat(peer, this.isPublic || isOver ? -Infinity : this.#now() - wait);
  }

  #welcome(peer: Peer, resumed: boolean): void {
    this.#storeState();
    // A lobby has nothing to catch up with.
    peer.arrived = !this.#match;
    const waits = peer.waitsSince !== undefined;
    peer.send('welcome', { seat: peer.seat, resumed, length: this.#rows.length, waits, spec: this.charter.spec });
    if (this.#match) peer.send('start', this.#match.start);
  }

  /**
   * A player is present in the game only once their own game has caught up, so that their character does
   * not stand idle.
   */
  #noteActivity(peer: Peer): void {
    const holder = this.#seating.holderOf(peer.seat);
    if (!holder || !peer.arrived) return;
    holder.activeAt = peer.heardAt;
    this.#match?.log.setPresent(holder.seat, true, this.#tick);
  }

  /** A player who is away may come back as a newcomer. One who is here is removed for good. */
  #free(seat: number): void {
    const holder = this.#seating.holderOf(seat);
    if (!holder) return;
    if (holder.peer) this.#drop(holder, 'the host has removed you from this room.');
    if (this.#seating.holderOf(seat) !== holder) return;
    this.#match?.log.setPresent(seat, false, this.#tick);
    this.#seating.free(seat);
    this.#refresh();
  }

  #drop(holder: Holder, reason: string): void {
    this.#seating.ban(holder);
    this.#votes.forget(holder.seat);
    holder.hasLeft = true;
    holder.peer?.send('refused', reason, 'removed');
    if (holder.peer) this.remove(holder.peer, 'left');
  }

  /** Among friends, any difference is a fault in the game, and ends the match. Among strangers, the majority goes on. */
  #settleDisputes(): void {
    if (!this.#votes.hasDispute) return;
    const verdict = this.#votes.judge(this.isPublic ? this.#match!.log.present : [], this.#now());
    if (!verdict) return;
    const { tick, outvoted } = verdict;
    if (!this.isPublic || !outvoted) for (const peer of this.#peers) peer.send('desync', tick);
    else
      for (const seat of outvoted)
        this.#drop(this.#seating.holderOf(seat)!, `on tick ${tick} your game differed from the other players'.`);
  }

  /** Does for strangers what a host would: starts without those who do not come, and drops those who stall. */
  #keepOrder(now: number): void {
    const log = this.#match?.log;
    if (!log) {
      if (now - this.#openedAt < LIMITS.gathering) return;
      if (this.#seating.attendance(now).filter(Boolean).length >= 2) this.#start();
      else this.close('the other players did not come.');
      return;
    }
    if (this.#votes.hasDispute) return;
    // In a very slow game, a single tick is longer than that.
    const due = Math.min(this.#tickAt(now - FAR_BEHIND), this.#tick - 3);
    for (const holder of this.#stalls.check(this.#seating.holders, log, due, now))
      this.#drop(holder, 'your game was holding up the other players.');
  }

  /** Acts on changes to who is here: fills free seats, stores the change, tells the peers, and starts a full lobby. */
  #refresh(): void {
    const now = this.#now();
    for (const { seat } of this.#seating.holders.filter(({ hasLeft }) => hasLeft)) {
      // Before the start, a player who has left has nothing to come back to.
      if (this.#match) this.#match.log.setPresent(seat, false, this.#tick);
      else this.#seating.free(seat);
    }
    for (const peer of this.#spectators) if (this.#offerSeat(peer, HANDOVER)) this.#welcome(peer, false);
    this.#storeState();
    const lobby = {
      seats: this.#seating.describe(now),
      spectators: this.#spectators.map(({ name }) => name),
      host: this.#host?.seat ?? 0,
      outdated: this.#outdated,
    };
    const json = JSON.stringify(lobby);
    if (json !== this.#announced) for (const peer of this.#peers) peer.send('lobby', lobby);
    this.#announced = json;
    if (!this.#match && !this.#seating.attendance(now).includes(false)) this.#start();
    this.#match?.checkpoints.update(now);
    this.#sendRowsToAll();
  }

  #start(): void {
    if (this.#match) return;
    const now = this.#now();
    const start = shortTime(now + COUNTDOWN);
    const log = this.#openMatch(start);
    for (const [index, isHere] of this.#seating.attendance(now).entries()) log.setPresent(index + 1, isHere, 0);
    this.#storeState();
    for (const peer of this.#peers) peer.send('start', start);
    this.#sendRowsToAll();
  }

  #openMatch(start: number, stored?: StoredRoom): InputLog {
    const log = new InputLog(this.charter.spec);
    const parts = { peers: this.#peers, seating: this.#seating, votes: this.#votes, journal: this.#journal };
    this.#match = { log, start, checkpoints: new Checkpoints({ ...parts, log, start }, stored) };
    return log;
  }

  #storeState(): void {
    const state = { seating: this.#seating.record, start: this.#match?.start, outdated: this.#outdated };
    this.#journal.writeState(state, this.#rows, this.#now());
  }

  /** The tick that peers may be told is confirmed. Rows are forwarded at once, but are final only when they are stored. */
  #confirm(): number {
    const log = this.#match?.log;
    if (!log) return 0;
    const confirmed = log.confirmed(this.#tick);
    if (log.rows.earliestFrom(this.#journal.rows) < confirmed) this.#journal.writeRows(log.rows, this.#now());
    return Math.min(confirmed, log.rows.earliestFrom(this.#journal.rows));
  }

  /** A peer that lacks some of the log is told of no confirmed tick, since it could not rely on it. */
  #pong(peer: Peer, sent: number): void {
    const log = peer.sendRows(this.#rows) ? this.#match?.log : undefined;
    peer.send('pong', sent, shortTime(this.#now()), log ? this.#confirm() : 0, log?.agreed ?? 0);
  }

  #sendRowsToAll(): void {
    for (const peer of this.#peers) peer.sendRows(this.#rows);
  }
}
