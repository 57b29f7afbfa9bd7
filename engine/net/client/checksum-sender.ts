import type { HashedRun } from '../../replay/hashed-run.js';
import { BUSY, Referee } from './referee.js';

// These are in seconds.
/** How long a finished match waits to hear that the other players' last hashes are the same. */
const LAST_HASH_WAIT = 2;
/** A late joiner does not send hashes older than this. */
const HASH_AGE = 60;

/** Sends the checksum of each second of a run, and of its end, once no rollback can reach that tick. */
export class ChecksumSender {
  readonly referee: Referee;
  /** The players' checksums are the same up to this tick. */
  agreed = 0;
  readonly #run: HashedRun;
  readonly #now: () => number;
  readonly #send: (tick: number, checksum: string) => void;
  #sent: number;
  #finishedAt: number | undefined;

  constructor(run: HashedRun, now: () => number, send: (tick: number, checksum: string) => void) {
    this.referee = new Referee(run);
    this.#run = run;
    this.#now = now;
    this.#send = send;
    this.#sent = run.ram.ticks - (run.ram.ticks % run.interval);
  }

  /** Call this at the end of a frame that began at `start`. Returns whether the run is over, and has been compared. */
  update(confirmed: number, isOver: boolean, start: number): boolean {
    const { referee } = this;
    const { ram, interval } = this.#run;
    const final = Math.min(confirmed, ram.ticks);
    this.#sent = Math.max(this.#sent, (Math.floor(confirmed / interval) - HASH_AGE) * interval);
    for (let next = this.#sent + interval; next <= final; next += interval) {
      // In a large world, a checksum waits a little for a frame that has had no rollback and no snapshot.
      const mayWait = final - next < interval / 4 && !isOver;
      if ((mayWait && this.#now() - start > BUSY) || !referee.prepare(next, this.#now)) return false;
      this.#send(next, referee.checksumAt(next));
      this.#sent = next;
    }
    referee.approach(final, this.#now, true);
    if (!isOver || confirmed < ram.ticks) return false;
    if (this.#finishedAt === undefined) this.#send(ram.ticks, referee.checksumAt(ram.ticks));
    this.#finishedAt ??= start;
    return this.agreed >= ram.ticks || start - this.#finishedAt > LAST_HASH_WAIT;
  }
}
