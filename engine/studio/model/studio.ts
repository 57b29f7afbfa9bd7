import type { Replay } from '../../../inputs/replay.js';
import { Jukebox, type Speaker } from '../../audio/jukebox.js';
import { CartridgeError } from '../../core/cartridge-error.js';
import { Clock } from '../../core/clock.js';
import type { Machine } from '../../core/machine.js';
import type { AnyRAM } from '../../core/ram.js';
import type { AnyROM } from '../../core/rom.js';
import type { DeviceEvent } from '../../play/display.js';
import { factsForNewCode, machineFor } from '../../replay/load.js';
import { Comparison } from './comparison.js';
import { rowIndexAt, ticksThatDiffer } from './lanes.js';
import { Overdub } from './overdub.js';
import { type Pin, pinFor } from './pins.js';
import { Sheet } from './sheet.js';
import { Survey } from './survey.js';
import { type Path, treeOf, valueAt } from './tree.js';
import { UndoStack } from './undo.js';

/** What is made anew for each version of the cartridge. The three RAMs have one table. */
interface Rig {
  /** On the tick that is shown. */
  readonly machine: Machine;
  /** One tick behind that, to tell what the tick changed. */
  readonly before: Machine;
  readonly survey: Survey;
  readonly jukebox: Jukebox;
}

/** A run that is being edited and examined. Like a session it is handed the time, and knows no page. */
export class Studio {
  readonly clock: Clock;
  edits: UndoStack;
  pins: readonly Pin[] = [];
  comparison: Comparison | undefined;
  /** The sheet and the hashes that the file has. */
  saved: { readonly sheet: Sheet; readonly hashes: Replay['hashes'] };
  /** Why the tick that is wanted cannot be reached. */
  crash: CartridgeError | undefined;
  speaker: Speaker | undefined;
  readonly #now: () => number;
  #rig: Rig;
  #overdub: Overdub | undefined;

  constructor(rom: AnyROM, replay: Replay, now: () => number) {
    const machine = machineFor(rom, replay);
    const { ram } = machine;
    this.#now = now;
    this.edits = new UndoStack(new Sheet(rom, [...ram.inputs], replay.ticks));
    this.saved = { sheet: this.sheet, hashes: replay.hashes };
    this.#rig = this.#rigFor(machine);
    this.clock = new Clock(ram, { now });
    this.clock.paused = true;
  }

  get machine(): Machine {
    return this.#rig.machine;
  }

  get ram(): AnyRAM {
    return this.machine.ram;
  }

  get survey(): Survey {
    return this.#rig.survey;
  }

  get sheet(): Sheet {
    return this.edits.current;
  }

  /** The tick that is wanted. The RAM may still be on its way there. */
  get tick(): number {
    return this.clock.present;
  }

  get arrived(): boolean {
    return this.ram.ticks === this.tick || this.ram.ended || this.crash !== undefined;
  }

  /** The RAM one tick earlier, once it is there. */
  get before(): Machine | undefined {
    const { before } = this.#rig;
    return before.ram.ticks === this.ram.ticks - 1 ? before : undefined;
  }

  get recording(): boolean {
    return this.#overdub !== undefined;
  }

  get unsaved(): boolean {
    return this.sheet !== this.saved.sheet;
  }

  get surveyed(): boolean {
    return this.survey.isDone(this.sheet.length);
  }

  /** Does one frame's work: first what is shown, and the rest in what time is left. Returns whether there was any. */
  update(): boolean {
    const start = this.#now();
    const busy = !this.clock.paused || !this.arrived || !this.surveyed || this.comparison?.searching;
    const dubbed = this.#overdub?.sheetFor(this.tick);
    if (dubbed) this.preview(dubbed);
    this.#runShown();
    const followers = [this.#keepOn(this.#rig.before, this.ram.ticks - 1, start)];
    if (this.comparison) followers.push(this.#keepOn(this.comparison.machine, this.ram.ticks, start));
    if (!this.recording) this.comparison?.advance(this.sheet, start, this.#now);
    if (!this.recording) this.survey.advance(this.sheet.length, start, this.#now);
    return busy || followers.includes(true);
  }

  seek(tick: number): void {
    this.#stopRecording();
    const target = Math.max(0, Math.min(Math.round(tick), this.sheet.length));
    this.crash = undefined;
    this.clock.jump(target);
    this.#rig.jukebox.jumpTo(target);
  }

  play(): void {
    if (this.tick >= this.sheet.length || this.ram.ended) this.seek(0);
    this.clock.paused = false;
  }

  pause(): void {
    this.#stopRecording();
    this.clock.paused = true;
  }

  /** Plays on, with this seat's inputs coming from `hear`. */
  record(player: number): void {
    this.pause();
    this.#overdub = new Overdub(this.sheet, this.survey.run.machine, player, this.tick);
    this.clock.paused = false;
  }

  hear(event: DeviceEvent): void {
    this.#overdub?.hear(event, this.tick);
  }

  /** Runs a sheet that is not yet a step to undo. */
  preview(sheet: Sheet): void {
    this.#changing(() => this.edits.preview(sheet));
  }

  edit(change: (sheet: Sheet) => Sheet): void {
    this.#stopRecording();
    this.preview(change(this.sheet));
    this.edits.commit();
  }

  /** -1 is undo, and 1 is redo. */
  travel(by: 1 | -1): void {
    this.#stopRecording();
    this.#changing(() => this.edits.move(by));
  }

  pin(path: Path): void {
    this.pins = [...this.pins, pinFor(path, valueAt(treeOf(this.machine), path))];
    this.survey.follow(this.pins);
  }

  unpin(pin: Pin): void {
    this.pins = this.pins.filter((other) => other !== pin);
    this.survey.follow(this.pins);
  }

  /** The nearest tick in that direction on which one of these pins changes, among those surveyed. */
  nextChange(pins: readonly Pin[], direction: 1 | -1): number | undefined {
    const tracks = pins.flatMap((pin) => pin.tracks);
    const { reached } = this.survey;
    for (
      let tick = Math.min(this.tick + direction, reached + direction);
      tick > 0 && tick <= reached;
      tick += direction
    ) {
      if (tracks.some((track) => track.changesOn(tick))) return tick;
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

  /** Goes on with new code, on the same tick. If that code refuses the run, this throws and changes nothing. */
  reload(rom: AnyROM): void {
    this.#stopRecording();
    const { tick, comparison } = this;
    const rig = this.#rigFor(machineFor(rom, { ...factsForNewCode(this.ram, rom), rows: this.sheet.rows }));
    this.comparison = comparison && new Comparison(comparison.name, comparison.replay, rig.machine);
    const lanesKey = ({ players, actions }: AnyROM): string => JSON.stringify([players, actions]);
    if (lanesKey(rom) !== lanesKey(this.ram.rom)) this.#changeLanes(rom);
    this.#rig = rig;
    this.clock.swap(rig.machine);
    this.seek(tick);
  }

  /** What to save. It has the hashes of the ticks that have been surveyed. */
  replay(): Replay {
    const { rows, length } = this.sheet;
    return { ...this.survey.run.replay(this.survey.reached), rows, ticks: length };
  }

  noteSaved(sheet: Sheet, hashes: Replay['hashes']): void {
    this.saved = { sheet, hashes };
    this.survey.expect(hashes);
  }

  #rigFor(machine: Machine): Rig {
    const survey = new Survey(machine);
    survey.follow(this.pins);
    survey.expect(this.saved.hashes);
    const jukebox = new Jukebox(machine, () => this.clock.paused || this.clock.jumping || this.clock.speed > 1);
    return { machine, before: machine.twin(), survey, jukebox };
  }

  /** Earlier sheets may have actions that are gone, so there is no undoing past this. */
  #changeLanes(rom: AnyROM): void {
    const sheet = new Sheet(rom, this.sheet.rows, this.sheet.length);
    if (!this.unsaved) this.saved = { ...this.saved, sheet };
    this.edits = new UndoStack(sheet);
  }

  /** Brings the table into line with whatever `change` makes the sheet. */
  #changing(change: () => void): void {
    const old = this.sheet;
    change();
    const { rows, length } = this.sheet;
    const [first, last] = ticksThatDiffer(old.rows, rows) ?? [];
    if (first !== undefined && last !== undefined) {
      this.ram.inputs.replaceTicks(first, last, rows.slice(rowIndexAt(rows, first), rowIndexAt(rows, last + 1)));
      if (this.crash) this.seek(this.tick);
    }
    if (this.tick > length) this.seek(length);
  }

  #runShown(): void {
    const { clock, speaker } = this;
    const { jukebox } = this.#rig;
    clock.limit = this.sheet.length;
    try {
      if (!this.crash) clock.update();
    } catch (error) {
      if (!(error instanceof CartridgeError)) throw error;
      this.pause();
      // The tick was torn off half way. What led up to it can still be shown.
      this.ram.seek(Math.min(this.ram.ticks, error.replayLength - 1));
      this.crash = error;
    }
    if (this.tick >= clock.limit || this.ram.ended) this.pause();
    jukebox.followMusic(!clock.paused && clock.speed === 1);
    if (speaker) jukebox.feed(speaker);
  }

  /** Returns whether it moved. One that throws stays short of the tick, and is not shown. */
  #keepOn({ ram, timeline }: Machine, tick: number, start: number): boolean {
    const was = ram.ticks;
    if (!this.arrived || tick < 0 || was === tick) return false;
    try {
      timeline.approach(tick);
      timeline.runSlice(tick, start, this.#now);
    } catch (error) {
      if (!(error instanceof CartridgeError)) throw error;
    }
    return ram.ticks !== was;
  }

  #stopRecording(): void {
    const overdub = this.#overdub;
    if (!overdub) return;
    this.#overdub = undefined;
    this.clock.paused = true;
    this.edit(() => overdub.sheetUpTo(this.ram.ended ? this.ram.ticks : this.tick));
  }
}
