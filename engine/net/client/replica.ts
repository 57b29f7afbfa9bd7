import { checkRow, type Row, sameRow } from '../../../inputs/row.js';
import { conformSaveData } from '../../../inputs/save-data.js';
import type { InputTable } from '../../../inputs/table.js';
import type { AnyROM } from '../../core/rom.js';
import { type LogRow, PEER_EVENTS } from '../protocol.js';

/**
 * Keeps a peer's input table equal to the relay's log, followed by this seat's own rows that the log does not have yet.
 * Own rows take effect at once. When one comes back in the log on another tick, the local copy moves to that tick.
 */
export class Replica {
  /** The log, from the row whose number is `#first`. */
  readonly #log: Row[] = [];
  readonly #first: number;
  /** The tick that the run began on. The rows before it are in its checkpoint already. */
  readonly #firstTick: number;
  readonly #table: InputTable;
  readonly #rom: AnyROM;
  /** Oldest first. The first `#inFlight` have been sent. */
  #pending: Row[] = [];
  #inFlight = 0;
  #arrivals: Row[] = [];
  /** What the table held after the last commit: this much of the log, and then these rows. */
  #committed = { logged: 0, pending: [] as readonly Row[] };
  /** Pending rows have moved or gone, or some are predicted, so the next commit has to replace rows and cannot only add them. */
  #outdated = false;
  /** No own row can go before this tick. */
  #floor: number;

  constructor(table: InputTable, rom: AnyROM, firstTick = 0, first = 0) {
    this.#table = table;
    this.#rom = rom;
    this.#first = first;
    this.#firstTick = this.#floor = firstTick;
    // Online, no seat shares player 1's save data, not even before its own player has come.
    if (firstTick > 0 || Object.keys(rom.saveData).length === 0) return;
    for (let player = 2; player <= rom.players; player++) table.insert({ tick: 0, player, event: 'save', value: '{}' });
  }

  /** The length of the log, as far as it has been read. */
  get length(): number {
    return this.#first + this.#log.length;
  }

  addOwn(draft: Row): void {
    const row = this.#check({ ...draft, tick: Math.max(draft.tick, this.#floor, this.#pending.at(-1)?.tick ?? 0) });
    this.#pending.push(row);
    this.#arrivals.push(row);
  }

  takeUnsent(): Row[] {
    const unsent = this.#pending.slice(this.#inFlight);
    this.#inFlight = this.#pending.length;
    return unsent;
  }

  /** Call this once the whole log has been read after a lost connection. Rows that are still pending never arrived. */
  sendAgain(): void {
    this.#inFlight = 0;
  }

  /** The length of the log up to its last row before this tick. */
  countBefore(tick: number): number {
    let length = this.#log.length;
    while (length > 0 && this.#log[length - 1]!.tick >= tick) length--;
    return this.#first + length;
  }

  /** Cuts the log short, to read the rest from the relay again. This seat's rows among them are in flight once more. */
  rewind(count: number, seat: number): void {
    const length = count - this.#first;
    if (length === this.#log.length) return;
    const { logged, pending } = this.#committed;
    this.#committed = { logged: Math.min(logged, length), pending: [...this.#log.slice(length, logged), ...pending] };
    const own = this.#log.splice(length).filter(({ player, event }) => player === seat && PEER_EVENTS.includes(event));
    this.#pending.unshift(...own);
    this.#inFlight += own.length;
    this.#outdated = true;
  }

  /** Drops the pending rows, because this peer no longer has their seat. */
  forgetOwn(): void {
    [this.#pending, this.#inFlight, this.#outdated] = [[], 0, true];
  }

  receive([tick, player, event, value]: LogRow, seat: number): void {
    const row = this.#check({ tick, player, event, value });
    this.#log.push(row);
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

  /** The relay will put none of this seat's rows before this tick, so pending rows move up to it. */
  raiseFloor(tick: number): void {
    this.#floor = Math.max(this.#floor, tick);
    if (!(this.#pending[0] && this.#pending[0].tick < tick)) return;
    this.#pending = this.#pending.map((row) => ({ ...row, tick: Math.max(row.tick, tick) }));
    this.#outdated = true;
  }

  /**
   * Applies all changes since the last commit as one edit of the table, which costs one rollback at most.
   * The table also holds `predicted`, which are other seats' rows, until the next commit.
   */
  commit(predicted: readonly Row[] = []): void {
    const { logged, pending } = this.#committed;
    const unlogged = [...this.#pending, ...predicted];
    this.#outdated ||= predicted.length > 0;
    const needed = (rows: Row[]): Row[] => rows.filter(({ tick }) => tick >= this.#firstTick);
    if (this.#outdated) this.#table.exchange(pending, needed([...this.#log.slice(logged), ...unlogged]));
    else if (this.#arrivals.length > 0) this.#table.insert(needed(this.#arrivals));
    [this.#arrivals, this.#outdated] = [[], predicted.length > 0];
    this.#committed = { logged: this.#log.length, pending: unlogged };
  }

  /** Every peer repairs untrusted save data in the same way, so their tables stay equal. */
  #check(row: Row): Row {
    const value = row.event === 'save' ? conformSaveData(this.#rom.saveData, row.value) : row.value;
    return checkRow({ ...row, value }, this.#rom);
  }
}
