import { catchUserError, UserError } from '../../common/errors.js';
import type { SaveData } from '../../inputs/save-data.js';
import { formatSaveData, resolveSaveData } from '../../inputs/save-data.js';
import type { Machine } from '../core/machine.js';
import type { AnyROM } from '../core/rom.js';

/** Seconds between two looks at the game's save data. */
const SAMPLE_INTERVAL = 0.25;

/** Where one game's save data is kept, as JSON. Each method throws a UserError if it fails. */
export interface SaveStore {
  read(): string | undefined;
  /** It must take effect whole or not at all. */
  write(json: string): void;
  /** Moves the stored data out of the way, and returns where it now is. */
  setAside(): string;
}

type Notify = (message: string) => void;

/**
 * Loads a game's save data, and stores it again whenever a change has lasted long enough that no late
 * row will undo it.
 */
export class SaveKeeper {
  /** What the run should start with. */
  readonly loaded: SaveData | undefined;
  readonly #store: SaveStore;
  /** What the store held when it was last read or written. */
  #stored: string | undefined;
  /** The save data that needs no writing: what the run started with, and later what was written last. */
  #settled: string;
  #pending: { readonly json: string; readonly tick: number; readonly time: number } | undefined;
  #machine: Machine | undefined;
  #mustKeepStored = false;
  #sampledAt = -Infinity;
  #isUsable = false;
  #lastProblem = '';

  constructor(rom: AnyROM, store: SaveStore, notify: Notify) {
    this.#store = store;
    this.loaded = catchUserError(
      () => this.#load(rom, notify),
      (problem) => notify(`${problem} Progress will not be saved.`),
    );
    this.#settled = resolveSaveData(rom.saveData, this.loaded);
  }

  /** Call it whenever the RAM is in the present. */
  update(machine: Machine, now: number, notify: Notify): void {
    this.#follow(machine);
    const { ram } = machine;
    if (this.#pending && ram.ticks < this.#pending.tick) this.#pending = undefined;
    if (this.#pending && now - this.#pending.time >= ram.rom.backupDuration) this.writePending(notify);
    if (this.#pending || now - this.#sampledAt < SAMPLE_INTERVAL) return;
    this.#sampledAt = now;
    this.#sample(machine, now, notify);
  }

  /** Writes the save data as it is now, because the player is leaving. */
  finish(machine: Machine, notify: Notify): void {
    this.#follow(machine);
    this.#sample(machine, 0, notify);
    this.writePending(notify);
  }

  /** After a crash the RAM is in the middle of a tick, so the last change that was seen before it is written. */
  writePending(notify: Notify): void {
    const json = this.#pending?.json;
    this.#pending = undefined;
    if (json === undefined || !this.#isUsable) return;
    this.#attempt(notify, () => {
      const stored = this.#store.read();
      // Another copy of the game has saved meanwhile, or a savestate has brought older progress.
      if (stored !== undefined && stored !== json && (stored !== this.#stored || this.#mustKeepStored))
        notify(`This run replaces other saved progress, which is kept in ${this.#store.setAside()}`);
      this.#store.write(json);
      this.#stored = this.#settled = json;
      this.#mustKeepStored = false;
    });
  }

  #load(rom: AnyROM, notify: Notify): SaveData | undefined {
    const json = this.#store.read();
    let loaded: SaveData | undefined;
    try {
      loaded = json === undefined ? undefined : JSON.parse(json);
      resolveSaveData(rom.saveData, loaded);
      this.#stored = json;
    } catch (error) {
      if (!(error instanceof SyntaxError || error instanceof UserError)) throw error;
      loaded = undefined;
      notify(`The saved progress is damaged, so the game starts without it. It is kept in ${this.#store.setAside()}`);
    }
    this.#isUsable = true;
    return loaded;
  }

  #follow(machine: Machine): void {
    const before = this.#machine;
    if (machine === before) return;
    const isSameCode = before?.ram.rom === machine.ram.rom;
    this.#mustKeepStored ||= isSameCode && before?.world.initial.saveData !== machine.world.initial.saveData;
    [this.#machine, this.#pending] = [machine, undefined];
    machine.timeline.editListeners.push((tick) => {
      if (this.#pending && tick < this.#pending.tick) this.#pending = undefined;
    });
  }

  #sample({ ram, world }: Machine, time: number, notify: Notify): void {
    this.#attempt(notify, () => {
      const json = formatSaveData(world.saveDataOf(1));
      this.#pending = json === this.#settled ? undefined : { json, tick: ram.ticks, time };
    });
  }

  /** Play goes on after a failure, and the same problem is reported only once. */
  #attempt(notify: Notify, work: () => void): void {
    catchUserError(work, (problem) => {
      if (problem !== this.#lastProblem) notify(`Progress is not saved: ${problem}`);
      this.#lastProblem = problem;
    });
  }
}
