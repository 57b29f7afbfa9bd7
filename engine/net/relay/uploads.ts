import type { PieceMessage } from '../protocol.js';
import type { HashVotes } from './hash-votes.js';
import type { InputLog } from './input-log.js';
import type { Checkpoint } from './journal.js';
import type { Peer } from './peer.js';

/** The seconds that a player has to send each piece, and the seconds before a player who failed is asked again. */
const [PATIENCE, REST] = [2, 60];

interface Upload {
  readonly supplier: Peer;
  readonly tick: number;
  readonly hash: string;
  readonly pieces: string[];
  askedAt: number;
}

/** Gets checkpoints from the players, who take turns. It asks for one piece at a time, so their rows never wait for long. */
export class Uploads {
  readonly #log: InputLog;
  readonly #votes: HashVotes;
  #upload: Upload | undefined;
  /** Each request is for a later tick, so a tick names a checkpoint. */
  #lastTick: number;
  /** For each seat, the tick that it was last asked for. */
  readonly #turns = new Map<number, number>();
  readonly #failedAt = new WeakMap<Peer, number>();

  constructor(log: InputLog, votes: HashVotes, lastTick: number) {
    this.#log = log;
    this.#votes = votes;
    this.#lastTick = lastTick;
  }

  get pieces(): readonly string[] {
    return this.#upload?.pieces ?? [];
  }

  /** Gives up on a supplier who has gone, or is too slow. */
  update(peers: ReadonlySet<Peer>, now: number): void {
    const upload = this.#upload;
    if (upload && (!peers.has(upload.supplier) || now - upload.askedAt > PATIENCE)) this.blame(upload.supplier, now);
  }

  /** Asks a player, unless one has been asked. Returns whether there is anybody to ask. */
  request(peers: ReadonlySet<Peer>, now: number): boolean {
    if (this.#upload) return true;
    const turnOf = ({ seat }: Peer): number => this.#turns.get(seat) ?? 0;
    const suppliers = [...peers]
      .filter((peer) => peer.seat > 0 && peer.arrived && now - (this.#failedAt.get(peer) ?? -Infinity) > REST)
      .sort((a, b) => turnOf(a) - turnOf(b));
    for (const supplier of suppliers) {
      const agreed = this.#votes.newestAgreed(this.#log.present, supplier.seat, this.#lastTick);
      if (!agreed) continue;
      this.#upload = { supplier, ...agreed, pieces: [], askedAt: now };
      this.#lastTick = agreed.tick;
      this.#turns.set(supplier.seat, agreed.tick);
      supplier.send('fetch', agreed.tick, 0);
      break;
    }
    return suppliers.length > 0;
  }

  /** Returns the checkpoint once it is whole. A piece that comes too late is ignored. */
  receive(peer: Peer, [, tick, index, count, text]: PieceMessage, now: number): Checkpoint | undefined {
    const upload = this.#upload;
    if (upload?.supplier !== peer || upload.tick !== tick || upload.pieces.length !== index) return undefined;
    if (index >= count) {
      this.blame(peer, now);
    } else if (upload.pieces.push(text) < count) {
      upload.askedAt = now;
      peer.send('fetch', tick, index + 1);
    } else {
      this.#upload = undefined;
      return { tick, hash: upload.hash, first: this.#log.rows.firstNeededAt(tick), pieces: upload.pieces, time: now };
    }
    return undefined;
  }

  /** Notes that a player has supplied no checkpoint, or an invalid one. */
  blame(supplier: Peer, now: number): void {
    this.#failedAt.set(supplier, now);
    if (this.#upload?.supplier === supplier) this.#upload = undefined;
  }
}
