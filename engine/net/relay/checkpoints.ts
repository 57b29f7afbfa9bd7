import { type CheckpointMessage, LIMITS, Refusal } from '../protocol.js';
import type { HashVotes } from './hash-votes.js';
import type { InputLog } from './input-log.js';
import type { Checkpoint, Journal, StoredRoom } from './journal.js';
import type { Peer } from './peer.js';
import type { Seating } from './seating.js';
import { Uploads } from './uploads.js';

/** The age in seconds at which a checkpoint is too old for a newcomer, and at which it is renewed in any case. */
const [FRESH, RENEWAL] = [5, 300];
/** It is also renewed once the journal has grown by this many characters. */
const GROWTH = 250_000;
/** Those three limits are for a checkpoint of up to this many characters, and grow with a larger one. */
const SMALL = 250_000;
/** Seconds that a newcomer waits for a fresh checkpoint. */
const PATIENCE = 5;

/** The parts of a room that its checkpoints depend on. */
export interface RoomParts {
  readonly peers: ReadonlySet<Peer>;
  readonly seating: Seating;
  readonly votes: HashVotes;
  readonly journal: Journal;
  readonly log: InputLog;
  /** When tick 0 is. */
  readonly start: number;
}

interface Offer {
  readonly checkpoint: Checkpoint;
  readonly supplier?: Peer;
  /** The secrets of the players who have found it valid. Its supplier checks it like anybody else. */
  readonly vouchers: Set<string>;
}

/**
 * Lets peers begin from a checkpoint, and keeps the log short.
 *
 * The relay cannot tell whether a checkpoint is valid, so a new one is only an offer. A newcomer may use it at once,
 * since each peer checks what it is sent. When all the players have vouched for it, it becomes the base, and the rows
 * before it are dropped. If one of them finds it invalid, another player is asked, and the old base and its rows remain.
 */
export class Checkpoints {
  readonly #room: RoomParts;
  readonly #uploads: Uploads;
  #base: Checkpoint | undefined;
  #offer: Offer | undefined;
  /** The journal's length when the newest checkpoint came. */
  #lengthThen = 0;
  /** For each peer, the tick of the checkpoint that it was last asked to check, and those that it has found invalid. */
  readonly #checking = new WeakMap<Peer, number>();
  readonly #rejected = new WeakMap<Peer, WeakSet<Checkpoint>>();

  constructor(room: RoomParts, { base, offer }: Partial<StoredRoom> = {}) {
    this.#room = room;
    this.#base = base;
    this.#offer = offer && { checkpoint: offer, vouchers: new Set() };
    this.#uploads = new Uploads(room.log, room.votes, (offer ?? base)?.tick ?? 0);
  }

  /** The size of those that are not in the journal yet. */
  get characters(): number {
    return sizeOf(this.#offer?.checkpoint) + sizeOf(this.#uploads);
  }

  /** Whether a peer that has just connected should begin from a checkpoint. */
  isNeededBy(peer: Peer, now: number): boolean {
    const { log, start } = this.#room;
    return peer.hasMissed(log.rows) || (now - start > FRESH && (peer.hello.startBy ?? -1) > log.agreed);
  }

  hear(peer: Peer, message: CheckpointMessage, now: number): void {
    if (message[0] === 'piece') {
      const checkpoint = this.#uploads.receive(peer, message, now);
      if (checkpoint) this.#takeOffer(checkpoint, peer, now);
    } else {
      // A message about a replaced checkpoint is ignored, because the peer has already been told of the new one.
      const checkpoint = this.#kept.find(({ tick }) => tick === message[1] && tick === this.#checking.get(peer));
      if (!checkpoint) return;
      const { tick, pieces } = checkpoint;
      if (message[0] === 'fetch') peer.send('piece', tick, message[2], pieces.length, pieces[message[2]] ?? '');
      else if (message[2]) this.#vouch(peer, checkpoint);
      else this.#reject(peer, checkpoint, now);
    }
    if (message[0] !== 'fetch') this.update(now);
  }

  update(now: number): void {
    const { peers, journal, seating } = this.#room;
    const [newest] = this.#kept;
    const scale = Math.max(1, sizeOf(newest) / SMALL);
    const age = (now - (newest?.time ?? this.#room.start)) / scale;
    const isDue = age > RENEWAL || (age > 1 && journal.characters - this.#lengthThen > GROWTH * scale);
    const isWanted = age > FRESH && [...peers].some(({ waitsSince }) => now - (waitsSince ?? -Infinity) < PATIENCE);
    if (this.#offer) {
      const { checkpoint, vouchers } = this.#offer;
      const isAgreed = vouchers.size >= 2 && seating.holders.every((it) => it.hasLeft || vouchers.has(it.secret));
      // A room closes when its log is full. Before that happens, one player's check is enough, if no other has failed.
      const isNeeded = isDue && vouchers.size > 0 && journal.characters > LIMITS.log / 2;
      if (isAgreed || isNeeded) this.#rebase(checkpoint, now);
    }
    this.#uploads.update(peers, now);
    const isComing = (isDue || isWanted) && this.#uploads.request(peers, now);
    for (const peer of peers) {
      if (peer.waitsSince === undefined) this.#askToVouch(peer);
      else if (!(isWanted && isComing) || now - peer.waitsSince >= PATIENCE) this.#showWhereToBegin(peer);
    }
  }

  /** Newest first. */
  get #kept(): Checkpoint[] {
    return [this.#offer?.checkpoint, this.#base].filter((it) => it !== undefined);
  }

  #takeOffer(checkpoint: Checkpoint, supplier: Peer, now: number): void {
    const { seating, journal, log } = this.#room;
    this.#offer = { checkpoint, supplier, vouchers: new Set() };
    // It may stay an offer for long, and a lone player who reloads the page has nobody to supply another.
    if (seating.holders.filter(({ hasLeft }) => !hasLeft).length < 2) journal.writeOffer(checkpoint, log.rows, now);
    this.#lengthThen = journal.characters;
  }

  #askToVouch(peer: Peer): void {
    const offer = this.#offer;
    if (offer && peer.seat > 0 && !offer.vouchers.has(peer.secret)) this.#askToCheck(peer, offer.checkpoint);
  }

  #showWhereToBegin(peer: Peer): void {
    const checkpoint = this.#kept.find((it) => !this.#rejected.get(peer)?.has(it));
    if (checkpoint) this.#askToCheck(peer, checkpoint);
    else if (!this.#base) peer.begin(0, 0);
    else peer.refuse(new Refusal('mismatch', 'the checkpoint of this match does not open as the same game here.'));
  }

  #askToCheck(peer: Peer, { tick, hash }: Checkpoint): void {
    if (this.#checking.get(peer) !== tick) peer.send('check', tick, hash);
    this.#checking.set(peer, tick);
  }

  #vouch(peer: Peer, checkpoint: Checkpoint): void {
    if (peer.seat > 0 && checkpoint === this.#offer?.checkpoint) this.#offer.vouchers.add(peer.secret);
    if (peer.waitsSince === undefined) return;
    peer.begin(checkpoint.tick, checkpoint.first);
    peer.sendRows(this.#room.log.rows);
  }

  /** A spectator who rejects a checkpoint is sent another, but the offer stands for everybody else. */
  #reject(peer: Peer, checkpoint: Checkpoint, now: number): void {
    this.#rejected.set(peer, (this.#rejected.get(peer) ?? new WeakSet()).add(checkpoint));
    if (peer.seat === 0 || checkpoint !== this.#offer?.checkpoint) return;
    if (this.#offer.supplier) this.#uploads.blame(this.#offer.supplier, now);
    [this.#offer, this.#lengthThen] = [undefined, 0];
  }

  #rebase(base: Checkpoint, now: number): void {
    const { log, journal, peers } = this.#room;
    [this.#base, this.#offer] = [base, undefined];
    log.rows.dropBefore(base.first);
    journal.rebase(base, log, now);
    this.#lengthThen = journal.characters;
    // A peer that reads too slowly to have those rows comes back at once, and then begins from a checkpoint.
    for (const peer of peers) if (peer.waitsSince === undefined && peer.hasMissed(log.rows)) peer.connection.close();
  }
}

function sizeOf(checkpoint: Pick<Checkpoint, 'pieces'> | undefined): number {
  return checkpoint?.pieces.reduce((sum, { length }) => sum + length, 0) ?? 0;
}
