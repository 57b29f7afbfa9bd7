import { isSaveRow, type Row } from '../../inputs/row.js';
import { InputTable, sameRows } from '../../inputs/table.js';
import { History, type HistoryOptions, type Pace } from '../history/history.js';
import type { Store } from '../history/store.js';
import { DebugFigures } from './debug.js';
import type { AnyROM } from './rom.js';
import type { World, WorldSnapshot } from './world.js';

/** Seconds that may be spent on ticks before input and signals are handled again. */
export const SLICE = 0.008;
/** Work that can wait, such as a large world's hash, goes on only until a frame is this many seconds old. */
export const SPARE = 0.0015;

/** Returns a function that says whether there is time left before the deadline. */
export function until(deadline: number, now: () => number): () => boolean {
  return () => now() < deadline;
}

/**
 * The one operation behind rollback, rewind and editing the past: when the table changes, drop the
 * snapshots that depended on the old one, restore the newest one left, and run forward.
 */
export class Timeline {
  readonly inputs: InputTable;
  /** The tick of the checkpoint that the run began at, or 0. The table's rows before it have no effect. */
  readonly firstTick: number;
  readonly debug = new DebugFigures();
  /** Goes up whenever the world changes, so a display knows when to draw. */
  revision = 0;
  /** No late row can change a tick before this one. A session that takes late rows keeps it up to date. */
  confirmed = Infinity;
  /** No tick is run from this one on, as while a saved game is being loaded. */
  limit = Infinity;
  /** What a checkpoint that the run starts from has pressed, as the rows that the table lacks for it. */
  readonly impliedRows: readonly Row[];
  readonly beforeTickListeners: (() => void)[] = [];
  /** Called after every tick that is run, again or for the first time. */
  readonly tickListeners: (() => void)[] = [];
  /** Called after every change to the table, with the first tick whose rows differ, or -1 if `startup` had to run again. */
  readonly editListeners: ((tick: number) => void)[] = [];
  /** Called when a change to the table is about to undo the ticks from this one on, while the world still has them. */
  readonly undoListeners: ((tick: number) => void)[] = [];
  /** Stops following the table. */
  readonly close: () => void;
  readonly #world: World;
  readonly #history: History<WorldSnapshot> | undefined;
  /** A tick began and has not finished, as after an error in it, so the world is in no tick's state. */
  #midTick = false;
  /** The `save` rows of tick 0 that `startup` has seen. */
  #startingSaves: readonly Row[] = [];

  /** With a `twin`, this is a second position in the twin's run. The two share one table and one set of keyframes. */
  constructor(rom: AnyROM, world: World, history: HistoryOptions | false, twin?: Timeline) {
    this.#world = world;
    this.firstTick = world.ticks;
    this.#history = history ? new History(world.save(), rom, history, twin ? twin.#history : undefined) : undefined;
    this.impliedRows = world.seats.asRows(world.ticks - 1);
    this.inputs = twin?.inputs ?? new InputTable(rom);
    if (this.#hasNewStart) this.#restore(0);
    this.close = this.inputs.watch((change) => {
      const first = Math.max(change.tick, this.firstTick);
      const tick = first === 0 && this.#hasNewStart ? -1 : first;
      if (tick < world.ticks && !this.#midTick) for (const listener of this.undoListeners) listener(first);
      this.#history?.dropAfter(first);
      if (tick < world.ticks) this.rollback(first);
      for (const listener of this.editListeners) listener(tick);
    });
  }

  /** How many ticks are final: they have run, and no late row can undo them. */
  get finalTicks(): number {
    return Math.min(this.confirmed, this.#world.ticks);
  }

  get backup(): number {
    return this.#history?.backup.tick ?? this.firstTick;
  }

  snapshots(): readonly WorldSnapshot[] {
    return this.#history?.states() ?? [];
  }

  /** The history's snapshot of the tick that has just run, if it has saved one. */
  get heldSnapshot(): WorldSnapshot | undefined {
    const held = this.#history?.newest(this.#world.ticks);
    return held?.tick === this.#world.ticks ? held : undefined;
  }

  /** A snapshot of the tick that has just run. */
  snapshot(): WorldSnapshot {
    return this.heldSnapshot ?? this.#world.save();
  }

  get stores(): readonly Store<WorldSnapshot>[] {
    return this.#history?.stores ?? [];
  }

  /** Runs one tick on the way to `target`. It skips any snapshot that would be overwritten before it gets there. */
  step(target: number, pace: Pace = 'normal'): void {
    const world = this.#world;
    const tick = world.ticks;
    if (this.#midTick) this.seek(tick);
    if (world.ended) return;
    for (const listener of this.beforeTickListeners) listener();
    this.revision++;
    this.#midTick = true;
    try {
      world.step(this.inputs.at(tick));
    } catch (error) {
      world.ticks = tick;
      throw error;
    }
    this.#midTick = false;
    this.#history?.reached(world.ticks, target, pace, this.#save);
    for (const listener of this.tickListeners) listener();
  }

  /**
   * Runs towards `target` until it is there or the slice that began at `start` is spent.
   * Returns the time at which it stopped.
   */
  runSlice(target: number, start: number, now: () => number, pace: Pace = 'normal'): number {
    let time = start;
    while (this.isShortOf(target) && time - start < SLICE) {
      this.step(target, pace);
      const before = time;
      time = now();
      this.debug.tick.add(1000 * (time - before));
    }
    return time;
  }

  /** Whether there are ticks left to run on the way to `target`. */
  isShortOf(target: number): boolean {
    return this.#world.ticks < Math.min(target, this.limit) && !this.#world.ended;
  }

  seek(target: number): void {
    this.approach(target);
    while (this.isShortOf(target)) this.step(target);
  }

  /** Gets as near to `target` as it can without running a tick or passing it. */
  approach(target: number): void {
    const { ticks } = this.#world;
    const saved = this.#history?.newest(target).tick ?? this.firstTick;
    if (this.#midTick || Math.max(target, this.firstTick) < ticks || saved > ticks) this.#restore(target);
  }

  /** Makes the table hold these rows, and goes to the checkpoint that they lead to, without running them. */
  adopt(checkpoint: Uint8Array, rows: readonly Row[]): void {
    const world = this.#world;
    const { ticks } = world;
    this.#midTick = true;
    try {
      world.open(checkpoint);
    } catch (error) {
      world.ticks = ticks;
      throw error;
    }
    const snapshot = world.save();
    this.inputs.replace(rows);
    this.#history?.pin(snapshot);
    this.#restore(snapshot.tick);
  }

  rollback(tick: number): void {
    const from = this.#world.ticks;
    this.#restore(Math.min(tick, from));
    this.debug.rollbacks++;
    this.debug.rollbackDepth.add(from - this.#world.ticks);
  }

  get #hasNewStart(): boolean {
    return this.firstTick === 0 && !sameRows(this.inputs.at(0).filter(isSaveRow), this.#startingSaves);
  }

  #restore(tick: number): void {
    this.#midTick = true;
    if (this.#history && !this.#hasNewStart) this.#world.load(this.#history.newest(tick));
    else this.#start();
    this.#history?.jumpedTo(this.#world.ticks);
    this.#midTick = false;
    this.revision++;
  }

  #start(): void {
    const saves = this.inputs.at(0).filter(isSaveRow);
    this.#world.start(saves);
    this.#history?.replaceFirst(this.#world.save());
    this.#startingSaves = saves;
  }

  readonly #save = (): WorldSnapshot => this.#world.save();
}
