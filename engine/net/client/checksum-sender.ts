import { finish, proceed, type Steps } from '../../../common/steps.js';
import { SLICE, SPARE, until } from '../../core/timeline.js';
import type { HashedRun } from '../../replay/hashed-run.js';
import { Referee } from './referee.js';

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
  /** The checksum that comes after the last one sent, once it has been begun. */
  #next: Steps<string> | undefined;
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
    const [hasSpareTime, hasTime] = [until(start + SPARE, this.#now), until(this.#now() + SLICE, this.#now)];
    this.#run.advance(hasSpareTime);
    if (!this.#next) this.#sent = Math.max(this.#sent, (Math.floor(confirmed / interval) - HASH_AGE) * interval);
    for (let tick = this.#sent + interval; tick <= final; tick += interval) {
      // In a large world, a checksum waits a little for frames that have had no rollback and no snapshot.
      const mayWait = final - tick < interval / 2 && !isOver;
      this.#next ??= referee.checksumAt(tick);
      const checksum = proceed(this.#next, mayWait ? hasSpareTime : hasTime);
      if (!checksum) return false;
      [this.#sent, this.#next] = [tick, undefined];
      this.#send(tick, checksum.value);
    }
    referee.approach(final, hasTime);
    if (!isOver || confirmed < ram.ticks) return false;
    if (this.#finishedAt === undefined) this.#send(ram.ticks, finish(referee.checksumAt(ram.ticks)));
    this.#finishedAt ??= start;
    return this.agreed >= ram.ticks || start - this.#finishedAt > LAST_HASH_WAIT;
  }
}
