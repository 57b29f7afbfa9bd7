import { checkRow, type Row, type RowRules, sameRow } from '../../../inputs/row.js';
import type { InputTable } from '../../../inputs/table.js';
import { type LogRow, PEER_EVENTS } from '../protocol.js';

/**
 * A peer's table: the relay's log, and after it this seat's own rows that the log does not have yet.
 * Own rows count at once. When one comes back in the log on another tick, the copy here moves too.
 */
export class Replica {
  readonly log: Row[] = [];
  readonly #table: InputTable;
  readonly #rules: RowRules;
  /** Oldest first. The first `#inFlight` have been sent. */
  #pending: Row[] = [];
  #inFlight = 0;
  #arrivals: Row[] = [];
  /** What the table held after the last commit: this much of the log, and these pending rows. */
  #committed = { logged: 0, pending: [] as readonly Row[] };
  /** The table no longer follows from adding rows, and must be worked out again. */
  #outdated = false;
  /** No own row can go before this tick. */
  #floor = 0;

  constructor(table: InputTable, rules: RowRules) {
    this.#table = table;
    this.#rules = rules;
  }

  addOwn(draft: Row): void {
    const row = checkRow(
      { ...draft, tick: Math.max(draft.tick, this.#floor, this.#pending.at(-1)?.tick ?? 0) },
      this.#rules,
    );
    this.#pending.push(row);
    this.#arrivals.push(row);
  }

  takeUnsent(): Row[] {
    const unsent = this.#pending.slice(this.#inFlight);
    this.#inFlight = this.#pending.length;
    return unsent;
  }

  /** The log has been caught up with after a lost connection, so what is still pending never arrived. */
  sendAgain(): void {
    this.#inFlight = 0;
  }

  /** The seat is no longer ours. */
  forgetOwn(): void {
    [this.#pending, this.#inFlight, this.#outdated] = [[], 0, true];
  }

  receive([tick, player, event, value]: LogRow, seat: number): void {
    const row = checkRow({ tick, player, event, value }, this.#rules);
    this.log.push(row);
    if (player === seat && this.#inFlight > 0 && PEER_EVENTS.includes(event)) {
      this.#inFlight--;
      if (!sameRow(this.#pending.shift()!, row)) this.#outdated = true;
    } else {
      this.#arrivals.push(row);
      // It goes before the pending rows of its seat, and adding would put it after them.
      if (player === seat && this.#pending.length > 0) this.#outdated = true;
    }
    if (player === seat) this.raiseFloor(tick);
  }

  /** The relay will put no row of ours before this tick, so none may stay there. */
  raiseFloor(tick: number): void {
    this.#floor = Math.max(this.#floor, tick);
    if (!(this.#pending[0] && this.#pending[0].tick < tick)) return;
    this.#pending = this.#pending.map((row) => ({ ...row, tick: Math.max(row.tick, tick) }));
    this.#outdated = true;
  }

  /** Makes one edit of all that has happened since the last, which costs one rollback at most. */
  commit(): void {
    const { logged, pending } = this.#committed;
    if (this.#outdated) this.#table.exchange(pending, [...this.log.slice(logged), ...this.#pending]);
    else if (this.#arrivals.length > 0) this.#table.insert(this.#arrivals);
    [this.#arrivals, this.#outdated] = [[], false];
    this.#committed = { logged: this.log.length, pending: [...this.#pending] };
  }
}
