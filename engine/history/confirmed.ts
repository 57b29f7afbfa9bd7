import { newestOf, type Store, type StoredSnapshot } from './store.js';

/** Late rows count as a stream if they come at most this many ticks apart. */
const MAX_GAP = 3;
/** A shorter period saves more often, and a longer one runs more ticks again. Around this, the two costs are equal. */
const PERIOD = 5;
/** A save looks at the whole world. If the ticks change only a small part of it, they are likely to be much cheaper. */
const STILL_PERIOD = 10;

/**
 * The newest snapshot that late rows are unlikely to drop. It is kept only while they arrive on nearly every frame, as
 * they do from a remote player's stick or mouse.
 *
 * Say that a row for tick 91 came on tick 99, and one for 92 on tick 100. A row for 93 is likely to come next, and to
 * drop whatever was saved after 93. So a save of tick 100 can wait until the rollback for tick 99 passes it again.
 */
export class ConfirmedSnapshot<S extends StoredSnapshot> implements Store<S> {
  readonly name = 'confirmed';
  #snapshot: S | undefined;
  #period = PERIOD;
  /** The last frame that had late rows: its tick, the earliest tick that changed, and the ticks since the one before. */
  #present = -Infinity;
  #edited = 0;
  #gap = Infinity;

  noteEdit(edited: number, present: number): void {
    if (edited >= present) return;
    if (present !== this.#present) this.#gap = present > this.#present ? present - this.#present : Infinity;
    this.#edited = present === this.#present ? Math.min(this.#edited, edited) : edited;
    this.#present = present;
  }

  /** Whether the next late row is likely to drop a snapshot of this tick. */
  isUnconfirmed(tick: number): boolean {
    return this.#gap <= MAX_GAP && tick > this.#edited + this.#gap && tick <= this.#present + this.#gap;
  }

  wants(tick: number): boolean {
    const ticksLeft = this.#edited + this.#gap - tick;
    return this.#gap <= MAX_GAP && tick % this.#period === 0 && ticksLeft >= 0 && ticksLeft < this.#period;
  }

  keep(snapshot: S): void {
    const [top] = snapshot.parts ?? [];
    this.#period = top && 10 * top.bytes < top.chainBytes ? STILL_PERIOD : PERIOD;
    this.#snapshot = snapshot;
  }

  dropAfter(tick: number): void {
    this.#snapshot = this.newest(tick);
  }

  newest(tick: number): S | undefined {
    return newestOf([this.#snapshot], tick);
  }

  states(): S[] {
    return this.#snapshot ? [this.#snapshot] : [];
  }
}
