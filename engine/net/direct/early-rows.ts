import { type Row, sameRow } from '../../../inputs/row.js';
import { BEFORE_ALL, isAfter, nextPlace, type Place } from './packet.js';

/** How many of one seat's rows may wait for the log. */
const MAX_WAITING = 128;
/** Seconds for which a seat's direct rows are ignored after one of them was wrong. */
const DISTRUST = 5;

/**
 * The rows of one seat that have come directly and that the relay's log does not have yet.
 *
 * Say that a press for tick 100 comes directly. It is a prediction until the log reaches that place. If the log has the
 * same row there, nothing changes. If it has another, or tick 100 is confirmed without it, the prediction was wrong.
 * Rows can only be added at the end, and a wrong one silences the seat for a while, so a liar causes few rollbacks.
 */
export class EarlyRows {
  readonly #now: () => number;
  #waiting: { readonly place: Place; readonly row: Row }[] = [];
  /** The place of the seat's newest row in the log. */
  #logged = BEFORE_ALL;
  #confirmed = 0;
  #wrongAt = -Infinity;

  constructor(now: () => number) {
    this.#now = now;
  }

  get rows(): Row[] {
    return this.#waiting.map(({ row }) => row);
  }

  get isTrusted(): boolean {
    return this.#now() - this.#wrongAt > DISTRUST;
  }

  /** Packets repeat rows and may overtake each other, so most rows are known already. */
  add(row: Row, order: number): void {
    const place = { tick: row.tick, order };
    const isNew = row.tick >= this.#confirmed && isAfter(place, this.#waiting.at(-1)?.place ?? this.#logged);
    if (isNew && this.isTrusted && this.#waiting.length < MAX_WAITING) this.#waiting.push({ place, row });
  }

  noteLogged(row: Row): void {
    // After a lost connection, a part of the log is read again.
    if (row.tick < this.#logged.tick) return;
    this.#logged = nextPlace(this.#logged, row.tick);
    const [oldest] = this.#waiting;
    if (!oldest || isAfter(oldest.place, this.#logged)) return;
    if (sameRow(oldest.row, row)) this.#waiting.shift();
    else this.#distrust();
  }

  /** Afterwards, no row is for a tick before this one. */
  confirm(tick: number): void {
    this.#confirmed = tick;
    if (this.#waiting[0] && this.#waiting[0].row.tick < tick) this.#distrust();
  }

  clear(): void {
    this.#waiting = [];
  }

  #distrust(): void {
    this.#wrongAt = this.#now();
    this.clear();
  }
}
