import { catchUserError } from '../../../common/errors.js';
import { formatSaveData, resolveSaveData } from '../../../inputs/save-data.js';
import type { Machine } from '../../core/machine.js';

/** What one tick did to a seat's save data. Both values are JSON, with every default filled in. */
export interface Change {
  readonly tick: number;
  /** When the tick ran, in seconds. */
  readonly time: number;
  /** The value of the tick's `save` row, if it has one. `before` is then that row's data. */
  readonly row: string | undefined;
  readonly before: string;
  readonly after: string;
}

/**
 * The changes that a run makes to one seat's save data, from some tick on, until they are taken as final. A late row
 * removes the changes that it undoes.
 */
export class ChangeLog {
  readonly machine: Machine;
  changes: Change[] = [];
  /** The save data from before the first of `changes`. It has not changed since the start of `settledTick`. */
  settled: string;
  settledTick: number;
  /** The first tick that has not been looked at. */
  nextTick: number;
  /** A row has changed before `settledTick`, so the run may no longer pass through `settled`. */
  hasForked = false;
  /** Why the save data cannot be stored as it is now, such as a value that JSON cannot hold. */
  problem: string | undefined;
  readonly #seat: number;
  readonly #now: () => number;
  /** Filling in the defaults is slow, so it is done only when the text has changed. */
  #last = { text: '', json: '' };

  constructor(machine: Machine, seat: number, tick: number, json: string, now: () => number) {
    this.machine = machine;
    this.#seat = seat;
    this.#now = now;
    this.settled = json;
    this.settledTick = this.nextTick = tick;
    machine.timeline.tickListeners.push(this.#onTick);
    machine.timeline.editListeners.push(this.#onEdit);
  }

  /** The save data after the last tick that was looked at. */
  get latest(): string {
    return this.changes.at(-1)?.after ?? this.settled;
  }

  /** Removes and returns the changes before the first one that is not final. */
  take(isFinal: (change: Change) => boolean): Change[] {
    const end = this.changes.findIndex((change) => !isFinal(change));
    const taken = this.changes.splice(0, end < 0 ? Infinity : end);
    const last = taken.at(-1);
    if (last) [this.settled, this.settledTick] = [last.after, last.tick + 1];
    return taken;
  }

  /** Notes what this tick has done. It is called after every tick, so call it yourself only if none has run. */
  look(tick: number): void {
    const { ram, world } = this.machine;
    const row = saveRowAt(this.machine, this.#seat, tick);
    const before = row === undefined ? this.latest : resolveSaveData(ram.rom.saveData, JSON.parse(row));
    this.problem = undefined;
    const read = (): string => {
      const data = world.saveDataOf(this.#seat);
      const text = formatSaveData(data);
      if (text !== this.#last.text) this.#last = { text, json: resolveSaveData(ram.rom.saveData, data) };
      return this.#last.json;
    };
    const after =
      catchUserError(read, (problem) => {
        this.problem = problem;
      }) ?? before;
    if (row !== undefined || after !== before) this.changes.push({ tick, time: this.#now(), row, before, after });
    this.nextTick = tick + 1;
  }

  close(): void {
    const { tickListeners, editListeners } = this.machine.timeline;
    tickListeners.splice(tickListeners.indexOf(this.#onTick), 1);
    editListeners.splice(editListeners.indexOf(this.#onEdit), 1);
  }

  readonly #onTick = (): void => {
    const tick = this.machine.ram.ticks - 1;
    if (tick >= this.nextTick) this.look(tick);
  };

  readonly #onEdit = (tick: number): void => {
    if (tick >= this.nextTick) return;
    this.changes = this.changes.filter((change) => change.tick < tick);
    this.hasForked ||= Math.max(0, tick) < this.settledTick;
    this.nextTick = Math.max(tick, this.settledTick);
  };
}

/** The value of the `save` row that counts for this seat on this tick. */
export function saveRowAt({ ram }: Machine, seat: number, tick: number): string | undefined {
  let value: string | undefined;
  for (const row of ram.inputs.at(tick)) if (row.event === 'save' && row.player === seat) value = row.value;
  return value;
}
