import type { Note, Replay } from '../../../inputs/replay.js';
import { Jukebox, type Speaker } from '../../audio/jukebox.js';
import { CartridgeError } from '../../core/cartridge-error.js';
import { Clock } from '../../core/clock.js';
import type { Machine } from '../../core/machine.js';
import type { AnyRAM } from '../../core/ram.js';
import type { AnyROM } from '../../core/rom.js';
import type { DeviceEvent } from '../../play/display.js';
import { savestateOf } from '../../replay/savestate.js';
import { factsForNewCode, machineFor } from '../../replay/start.js';
import { type Path, valueAt } from '../../state/inspect/index.js';
import { BackgroundRun } from './background-run.js';
import { Comparison } from './comparison.js';
import { DrawCheck } from './draw-check.js';
import { rowIndexAt, ticksThatDiffer } from './lanes.js';
import { isPosition, Pin } from './pins.js';
import { SeatRecorder } from './recorder.js';
import { startOf } from './run-start.js';
import { InputSequence } from './sequence.js';
import { treeOf } from './tree.js';
import { UndoStack } from './undo.js';

/** Seconds after a seek or an edit in which the draw check waits, so that it does not slow down a drag. */
const IDLE_DELAY = 0.2;

/** The machines that play the edited run. They share one input table, and each version of the cartridge gets new ones. */
interface Machines {
  /** On the tick that is shown. */
  readonly shown: Machine;
  /** One tick behind `shown`, so that the inspector can tell what the tick changed. */
  readonly before: Machine;
  readonly background: BackgroundRun;
  readonly drawCheck: DrawCheck;
  /** Plays the sound of `shown`. */
  readonly jukebox: Jukebox;
}

/** A run that is being edited and examined. It takes its clock as an argument, and knows nothing of the page. */
export class Studio {
  readonly clock: Clock;
  /** The remarks in the file as it was opened, such as what `rcade explore` found. */
  readonly notes: readonly Note[];
  edits: UndoStack;
  pins: readonly Pin[] = [];
  comparison: Comparison | undefined;
  /** The inputs and the hashes that the file holds. */
  saved: { readonly sequence: InputSequence; readonly hashes: Replay['hashes'] };
  /** The cartridge's error that keeps the shown machine from reaching `tick`. */
  crash: CartridgeError | undefined;
  speaker: Speaker | undefined;
  readonly #now: () => number;
  /** Whether the file has a checkpoint of its last tick. */
  readonly #isSavestate: boolean;
  #machines: Machines;
  #recorder: SeatRecorder | undefined;
  #lastChangeTime = -Infinity;

  constructor(rom: AnyROM, replay: Replay, now: () => number) {
    const machine = machineFor(rom, replay);
    const { ram } = machine;
    this.#now = now;
    this.#isSavestate = replay.shortcut !== undefined;
    this.notes = replay.notes ?? [];
    this.edits = new UndoStack(new InputSequence(rom, [...ram.inputs], replay.ticks, startOf(machine)));
    this.saved = { sequence: this.sequence, hashes: replay.hashes };
    this.#machines = this.#machinesFor(machine);
    this.clock = new Clock(ram, { now });
    this.clock.paused = true;
  }

  get machine(): Machine {
    return this.#machines.shown;
  }

  get ram(): AnyRAM {
    return this.machine.ram;
  }

  get background(): BackgroundRun {
    return this.#machines.background;
  }

  get drawCheck(): DrawCheck {
    return this.#machines.drawCheck;
  }

  /** Rejects if one of the cartridge's sound files cannot be decoded. */
  get soundsReady(): Promise<unknown> {
    return this.#machines.jukebox.ready;
  }

  get sequence(): InputSequence {
    return this.edits.current;
  }

  get firstTick(): number {
    return this.sequence.start.tick;
  }

  /** The tick that the user has chosen. The RAM may still be on its way there. */
  get tick(): number {
    return this.clock.present;
  }

  get arrived(): boolean {
    return this.ram.ticks === this.tick || this.ram.ended || this.crash !== undefined;
  }

  /** The machine that is one tick behind the shown one, or undefined until it gets there. */
  get before(): Machine | undefined {
    const { before } = this.#machines;
    return before.ram.ticks === this.ram.ticks - 1 ? before : undefined;
  }

  get recording(): boolean {
    return this.#recorder !== undefined;
  }

  get unsaved(): boolean {
    return this.sequence !== this.saved.sequence;
  }

  /** Whether the background run has reached the end. */
  get playedThrough(): boolean {
    return this.background.isDone(this.sequence.length);
  }

  /** Whether every tick has been played and drawn, so that `crashes` is complete. */
  get fullyChecked(): boolean {
    return this.playedThrough && this.drawCheck.isDone(this.#lastGoodTick);
  }

  /** The errors that the cartridge has been found to throw in this run, earliest first. */
  get crashes(): CartridgeError[] {
    return [this.drawCheck.crash, this.background.crash].filter((crash) => crash !== undefined);
  }

  /** Does one frame's work: the shown tick first, and the rest in the time that is left. Returns whether there was any. */
  update(): boolean {
    const start = this.#now();
    const busy = !this.clock.paused || !this.arrived || !this.fullyChecked || this.comparison?.searching;
    const recorded = this.#recorder?.sequenceFor(this.tick);
    if (recorded) this.preview(recorded);
    this.#runShown();
    const moved = [this.#moveTowards(this.#machines.before, this.ram.ticks - 1, start)];
    const { comparison } = this;
    if (comparison)
      moved.push(this.#moveTowards(comparison.machine, comparison.tickBeside(this.ram.ticks, this.sequence), start));
    if (!this.recording) {
      this.comparison?.advance(this.sequence, start, this.#now);
      this.background.advance(this.sequence.length, start, this.#now);
    }
    const isIdle = this.clock.paused && start - this.#lastChangeTime > IDLE_DELAY;
    if (isIdle && this.playedThrough) this.drawCheck.advance(this.#lastGoodTick, start, this.#now);
    return busy || moved.includes(true);
  }

  seek(tick: number): void {
    this.#stopRecording();
    const target = Math.max(this.firstTick, Math.min(Math.round(tick), this.sequence.length));
    this.crash = undefined;
    this.#lastChangeTime = this.#now();
    this.clock.jump(target);
    this.#machines.jukebox.jumpTo(target);
  }

  play(): void {
    if (this.tick >= this.sequence.length || this.ram.ended) this.seek(this.firstTick);
    this.clock.paused = false;
  }

  pause(): void {
    this.#stopRecording();
    this.clock.paused = true;
  }

  /** Plays from the current tick, and takes this seat's inputs from `handleDeviceEvent`. */
  record(player: number): void {
    this.pause();
    this.#recorder = new SeatRecorder(this.sequence, this.background.run.machine, player, this.tick);
    this.clock.paused = false;
  }

  handleDeviceEvent(event: DeviceEvent): void {
    this.#recorder?.handle(event, this.tick);
  }

  /** Shows an edit that is still being made. It becomes an undo step at the next `edit`. */
  preview(sequence: InputSequence): void {
    this.#applyToTable(() => this.edits.preview(sequence));
  }

  edit(change: (sequence: InputSequence) => InputSequence): void {
    this.#stopRecording();
    this.preview(change(this.sequence));
    this.edits.commit();
  }

  undo(): void {
    this.#stopRecording();
    this.#applyToTable(() => this.edits.undo());
  }

  redo(): void {
    this.#stopRecording();
    this.#applyToTable(() => this.edits.redo());
  }

  pin(path: Path): void {
    this.setPins([...this.pins, new Pin(path, isPosition(valueAt(treeOf(this.machine), path)))]);
  }

  unpin(pin: Pin): void {
    this.setPins(this.pins.filter((other) => other !== pin));
  }

  setPins(pins: readonly Pin[]): void {
    this.pins = pins;
    this.background.setPins(pins);
  }

  /** The nearest tick in that direction on which one of these pins changes, as far as the background run has got. */
  nextChange(pins: readonly Pin[], direction: 1 | -1): number | undefined {
    const allSeries = pins.flatMap((pin) => pin.series);
    const { reached } = this.background;
    for (
      let tick = Math.min(this.tick, reached) + direction;
      tick > this.firstTick && tick <= reached;
      tick += direction
    ) {
      if (allSeries.some((series) => series.changesOn(tick))) return tick;
    }
    return undefined;
  }

  compareWith(name: string, replay: Replay): void {
    const comparison = new Comparison(name, replay, this.machine);
    this.stopComparing();
    this.comparison = comparison;
  }

  stopComparing(): void {
    this.comparison?.close();
    this.comparison = undefined;
  }

  /** Continues on the same tick with new code. If that code cannot play the run, this throws and changes nothing. */
  reload(rom: AnyROM): void {
    this.#stopRecording();
    const { tick, sequence, ram } = this;
    const machine = machineFor(rom, { ...factsForNewCode(ram, rom), rows: sequence.rows });
    const start = startOf(machine);
    this.#switchTo(machine);
    const lanesKey = ({ players, actions }: AnyROM): string => JSON.stringify([players, actions]);
    if (lanesKey(rom) !== lanesKey(ram.rom)) {
      // Earlier steps may use actions or seats that are gone, so they can no longer be undone.
      const current = new InputSequence(rom, sequence.rows, sequence.length, start);
      if (!this.unsaved) this.saved = { ...this.saved, sequence: current };
      this.edits = new UndoStack(current);
    }
    this.seek(tick);
  }

  /** Replaces the run with a draft, which is unsaved. Undo stops there, so that it cannot throw the draft away. */
  restore(draft: Replay): void {
    this.#stopRecording();
    const { tick, ram } = this;
    const machine = machineFor(ram.rom, draft);
    const sequence = new InputSequence(ram.rom, [...machine.ram.inputs], draft.ticks, startOf(machine));
    this.#switchTo(machine);
    this.edits = new UndoStack(sequence);
    this.seek(tick);
  }

  /** The replay to save. It has hashes only as far as the background run has got. A savestate gets a new checkpoint. */
  replay(): Replay {
    const { rows, length } = this.sequence;
    const { run, reached, crash } = this.background;
    const hasLastState = this.#isSavestate && reached === length && !crash;
    return { ...(hasLastState ? savestateOf(run) : run.replay(reached)), rows, ticks: length };
  }

  markSaved(sequence: InputSequence, hashes: Replay['hashes']): void {
    this.saved = { sequence, hashes };
    this.background.expect(hashes);
  }

  /** The last tick that the background run has reached with a state that can be saved. */
  get #lastGoodTick(): number {
    const { reached, crash } = this.background;
    return crash ? crash.replayLength - 1 : reached;
  }

  #machinesFor(shown: Machine): Machines {
    const background = new BackgroundRun(shown);
    background.setPins(this.pins);
    background.expect(this.saved.hashes);
    const jukebox = new Jukebox(shown, () => this.clock.paused || this.clock.jumping || this.clock.speed > 1);
    return { shown, before: shown.twin(), background, drawCheck: new DrawCheck(shown), jukebox };
  }

  #switchTo(shown: Machine): void {
    const comparison = this.comparison && new Comparison(this.comparison.name, this.comparison.replay, shown);
    this.#machines = this.#machinesFor(shown);
    this.comparison = comparison;
    this.clock.swap(shown);
  }

  /** Runs `change`, which alters the current sequence, and then makes the input table agree with it. */
  #applyToTable(change: () => void): void {
    const old = this.sequence;
    change();
    this.#lastChangeTime = this.#now();
    const { rows, length } = this.sequence;
    const [first, last] = ticksThatDiffer(old.rows, rows) ?? [];
    if (first !== undefined && last !== undefined) {
      this.ram.inputs.replaceTicks(first, last, rows.slice(rowIndexAt(rows, first), rowIndexAt(rows, last + 1)));
      if (this.crash) this.seek(this.tick);
    }
    this.drawCheck.forgetAfter(length);
    if (this.tick > length) this.seek(length);
  }

  #runShown(): void {
    const { clock, speaker } = this;
    const { jukebox } = this.#machines;
    clock.limit = this.sequence.length;
    try {
      if (!this.crash) clock.update();
    } catch (error) {
      if (!(error instanceof CartridgeError)) throw error;
      this.pause();
      // The failed tick left the state half changed, so this shows the tick before it.
      this.ram.seek(Math.max(this.firstTick, Math.min(this.ram.ticks, error.replayLength - 1)));
      this.crash = error;
    }
    if (this.tick >= clock.limit || this.ram.ended) this.pause();
    jukebox.followMusic(!clock.paused && clock.speed === 1);
    if (speaker) jukebox.feed(speaker);
  }

  /** Returns whether the machine moved. If the cartridge throws, the machine stays short of the tick. */
  #moveTowards({ ram, timeline }: Machine, tick: number, start: number): boolean {
    const was = ram.ticks;
    if (!this.arrived || tick < timeline.firstTick || was === tick) return false;
    try {
      timeline.approach(tick);
      timeline.runSlice(tick, start, this.#now);
    } catch (error) {
      if (!(error instanceof CartridgeError)) throw error;
    }
    return ram.ticks !== was;
  }

  #stopRecording(): void {
    const recorder = this.#recorder;
    if (!recorder) return;
    this.#recorder = undefined;
    this.clock.paused = true;
    this.edit(() => recorder.finish(this.ram.ended ? this.ram.ticks : this.tick));
  }
}
