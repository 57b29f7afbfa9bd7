import { conformSaveData } from '../../../inputs/save-data.js';
import type { Match } from '../../net/client/match.js';
import { ChangeLog } from './change-log.js';
import { Keeper } from './keeper.js';
import { mergeSaveData } from './merge.js';
import type { Progress } from './progress.js';
import type { KeeperServices } from './slot-keeper.js';

/** Keeps the progress of this peer's own seat in a match. Only confirmed ticks are stored. */
export class OnlineKeeper extends Keeper {
  readonly #match: Match;
  /** The value of our `save` row that is not confirmed yet. */
  #awaited: string | undefined;
  /** Until our first row, the seat holds the data of whoever had it before, and its changes are not ours. */
  #hasEntered = false;

  constructor(match: Match, progress: Progress, services: KeeperServices) {
    super(progress, services);
    this.#match = match;
    match.whenSeated(() => this.#takeSeat());
  }

  /** Call this after the match's update. */
  update(): void {
    this.readIfDue();
    this.#applyConfirmed();
    if (this.mayWrite) this.write();
    const { log, progress } = this;
    if (!log || this.#awaited !== undefined || log.settled === progress.current) return;
    // The row below will be final, so it must have nothing that a direct row has earned.
    if (this.#match.direct?.isPredicting) return;
    const wanted = this.#conform(progress.current);
    // The row must not take back what the seat has earned on the ticks that are not confirmed yet.
    if (wanted !== log.settled) this.#send(this.#match.present, mergeSaveData(log.settled, log.latest, wanted).json);
  }

  flush(): void {
    this.write();
    this.slots.queue.finish();
  }

  /** Call this once the match has brought the RAM to its last tick. */
  finish(): void {
    this.#applyConfirmed();
    this.flush();
  }

  #takeSeat(): void {
    const { run, seat, confirmed } = this.#match;
    this.log?.close();
    this.log = undefined;
    if (seat === 0 || Object.keys(run!.ram.rom.saveData).length === 0) return;
    this.progress.read();
    this.log = new ChangeLog(run!.machine, seat, confirmed, this.progress.current, this.services.now);
    this.#hasEntered = false;
    // The relay moves the row up to the tick on which this player becomes present.
    this.#send(0, this.progress.current);
  }

  #applyConfirmed(): void {
    for (const { row, before, after } of this.log?.take(({ tick }) => tick < this.#match.confirmed) ?? []) {
      if (row !== undefined && row === this.#awaited) [this.#awaited, this.#hasEntered] = [undefined, true];
      if (this.#hasEntered) this.progress.apply(before, after);
    }
  }

  #send(tick: number, json: string): void {
    this.#awaited = this.#conform(json);
    this.#match.act({ tick, event: 'save', value: this.#awaited });
  }

  #conform(json: string): string {
    return conformSaveData(this.#match.run!.ram.rom.saveData, json);
  }
}
