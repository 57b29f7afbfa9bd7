import { catchUserError } from '../../../common/errors.js';
import { formatSaveData } from '../../../inputs/save-data.js';
import type { Machine } from '../../core/machine.js';
import { type Change, ChangeLog, saveRowAt } from './change-log.js';
import { Keeper } from './keeper.js';

/**
 * Keeps the progress of a run on this machine. It follows the run only while the player is playing it. Whenever it
 * begins to, their present save data enters the run, so moving through time never takes progress back.
 *
 * What another copy of the game stores enters in the recent past. Say that the best is 3, this run raises it to 4 on
 * tick 500, and another tab has just stored 6. The 6 enters on tick 500, that tick runs again, and the game keeps the 6.
 */
export class LocalKeeper extends Keeper {
  /** Seconds for which a late row may undo a change. It is 0 unless a file is followed. */
  lateness = 0;
  #notOwnBecause: string | undefined;

  override get unsaved(): string | undefined {
    return (this.progress.isUsed ? this.#notOwnBecause : undefined) ?? super.unsaved;
  }

  /** Notes why the run is not the player's own yet. If they may not expect that, they get a notice. */
  standBy(reason: string, isUnexpected = false): void {
    this.#notOwnBecause = reason;
    if (isUnexpected && this.progress.isUsed) this.progress.announce(reason);
  }

  /** From this tick on, the run is the player's own. */
  follow(machine: Machine, tick: number): void {
    if (this.log?.machine === machine) return;
    this.leave();
    this.#notOwnBecause = undefined;
    this.progress.useRom(machine.ram.rom);
    this.progress.read();
    this.#enter(machine, tick);
  }

  /** Stores what the run has earned, and ignores it from now on. Call this before its table or its present changes. */
  leave(): void {
    this.flush();
    if (!this.log) return;
    this.slots.leave();
    this.log.close();
    this.log = undefined;
  }

  /** Call this when the player jumps to a tick. */
  jumpedTo(tick: number): void {
    if (this.log && tick < this.log.nextTick) this.leave();
  }

  /** Call this before each frame's ticks. It may roll the run back by a moment. */
  update(): void {
    const finalBefore = this.services.now() - this.lateness;
    const isFinal = ({ time }: Change): boolean => time <= finalBefore;
    const first = this.log?.changes[0];
    const isDue = this.mayWrite && ((first && isFinal(first)) || this.progress.hasUnwritten);
    if (isDue) {
      this.progress.whileLocked(() => {
        this.progress.read();
        this.#agree();
        this.#store(isFinal);
      });
    } else {
      this.readIfDue();
      this.#agree();
    }
    if (this.log) this.slots.follow(this.log.machine, this.log.nextTick);
    this.showNotices();
  }

  flush(): void {
    this.#store(() => true);
    this.slots.queue.finish();
  }

  /** Stores everything as the run ends, with the RAM on its last tick. */
  finish(): void {
    const ram = this.log?.machine.ram;
    const ticks = ram?.ticks ?? 0;
    this.progress.whileLocked(() => {
      this.progress.read();
      this.#agree();
      ram?.seek(ticks);
      if (ticks === 0) this.log?.look(0);
      this.#store(() => true);
    });
    // This is outside the lock, because a large saved game can take so long that the lock would look stale.
    this.slots.queue.finish();
  }

  /** Brings the player's progress into the run, if the run does not have it. */
  #agree(): void {
    const { log } = this;
    if (!log || (log.settled === this.progress.current && !log.hasForked)) return;
    // A run with no snapshots cannot go back, so its changes are merged with the others instead.
    if (log.machine.timeline.stores.length === 0) this.#store(() => true);
    log.close();
    this.#enter(log.machine, log.hasForked ? log.settledTick : (log.changes[0]?.tick ?? log.nextTick));
  }

  #enter(machine: Machine, tick: number): void {
    const { current, isUsed } = this.progress;
    const { ram, world } = machine;
    const held = catchUserError(() => formatSaveData(world.saveDataOf(1)));
    // If the RAM is on another tick, the save data of this one is not known.
    const known =
      tick === 0 && !world.initial.checkpoint
        ? world.initial.saveData
        : tick === ram.ticks || !isUsed
          ? held
          : undefined;
    if ((saveRowAt(machine, 1, tick) ?? known) !== current) ram.inputs.insert({ tick, event: 'save', value: current });
    this.log = new ChangeLog(machine, 1, tick, current, this.services.now);
  }

  #store(isFinal: (change: Change) => boolean): void {
    for (const { before, after } of this.log?.take(isFinal) ?? []) this.progress.apply(before, after);
    this.write();
  }
}
