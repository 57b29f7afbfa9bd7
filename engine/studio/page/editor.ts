import { parseDocument } from '../../../inputs/csv/document.js';
import type { Key } from '../../../inputs/keys.js';
import { countsWithin } from '../../../inputs/row.js';
import { readPads } from '../../hosts/web/gamepads.js';
import { listenToKeyboard } from '../../hosts/web/keyboard.js';
import { WebSpeaker } from '../../hosts/web/speaker.js';
import { Pads } from '../../play/pads.js';
import { replayOf } from '../../replay/load.js';
import { versionMismatch } from '../../replay/start.js';
import { checkGame } from '../model/comparison.js';
import type { Pin } from '../model/pins.js';
import type { InputSequence, TickRange } from '../model/sequence.js';
import type { Studio } from '../model/studio.js';
import type { Connection } from './connection.js';
import type { Notices } from './notices.js';

/** The fewest ticks that the timeline shows. */
const MIN_TICKS_IN_VIEW = 30;

/** The page's own state, such as the selection and the zoom, and the commands that its buttons and keys share. */
export class Editor {
  readonly studio: Studio;
  readonly connection: Connection;
  readonly notices: Notices;
  showsHelp = false;
  #player = 1;
  /** The selection runs from this tick to the current one. */
  #anchor: number | undefined;
  #zoom: TickRange | undefined;
  /** A save needs fresh hashes, so it waits for the background run to reach the end. */
  #wantsSave = false;
  /** A search that needs more of the run to be played. It is called on each frame until it returns true. */
  #pendingSearch: (() => boolean) | undefined;
  #recording: { readonly keys: AbortController; readonly pads: Pads } | undefined;
  #needsRender = true;

  constructor(studio: Studio, connection: Connection, notices: Notices) {
    this.studio = studio;
    this.connection = connection;
    this.notices = notices;
    studio.speaker = new WebSpeaker();
    if (studio.notes[0]) this.seek(studio.notes[0].tick);
    this.#showFirstDifference();
    // Any of these events may change what is shown.
    for (const type of ['pointerdown', 'pointerup', 'click', 'keydown', 'input', 'change', 'wheel', 'resize']) {
      addEventListener(type, this.redraw, { capture: true, passive: true });
    }
  }

  readonly redraw = (): void => {
    this.#needsRender = true;
  };

  /** The seat that is recorded, and that the keys 1 to 9 paint for. If a reload removes it, this is seat 1. */
  get player(): number {
    return this.#player <= this.studio.ram.rom.players ? this.#player : 1;
  }

  set player(player: number) {
    this.#player = player;
  }

  get saving(): boolean {
    return this.#wantsSave || this.connection.saving;
  }

  /** Does one frame's work, and returns whether the page needs rendering. */
  update(): boolean {
    const { studio, connection } = this;
    this.#recording?.pads.update(readPads());
    const busy = connection.drafts.update(studio) && this.attempt(() => studio.update());
    if (this.#wantsSave && studio.playedThrough && !studio.recording && !connection.saving) {
      this.#wantsSave = false;
      this.attempt(() => connection.save(studio));
      this.redraw();
    }
    if (this.#pendingSearch?.()) this.#pendingSearch = undefined;
    if (!studio.recording) {
      this.#recording?.keys.abort();
      this.#recording = undefined;
    }
    if (!studio.clock.paused) this.#keepInView();
    const needsRender = this.#needsRender || busy === true;
    this.#needsRender = false;
    return needsRender;
  }

  /** Runs `work`, and shows its error in the footer if it throws. */
  attempt<T>(work: () => T): T | undefined {
    try {
      return work();
    } catch (error) {
      this.notices.showError(error);
      return undefined;
    }
  }

  /** Like `attempt`, but first clears the result of the previous command from the footer. */
  runCommand(work: () => void): void {
    this.notices.clearResult();
    this.attempt(work);
  }

  /** The ticks that the timeline and the plots show. */
  get view(): TickRange {
    const [from, { length }] = [this.studio.firstTick, this.studio.sequence];
    return this.#zoom && this.#zoom.from < length ? this.#zoom : { from, to: Math.max(from + 1, length) };
  }

  /** Shows `factor` times as many ticks, and keeps the tick `around` where it is on the screen. */
  zoom(factor: number, around: number): void {
    const { from, to } = this.view;
    const width = Math.max(MIN_TICKS_IN_VIEW, (to - from) * factor);
    this.#show(around - ((around - from) * width) / (to - from), width);
  }

  pan(ticks: number): void {
    const { from, to } = this.view;
    this.#show(from + ticks, to - from);
  }

  get selection(): TickRange {
    const { tick } = this.studio;
    const anchor = this.studio.clock.paused ? (this.#anchor ?? tick) : tick;
    return { from: Math.min(anchor, tick), to: Math.max(anchor, tick) + 1 };
  }

  seek(tick: number, { extend = false } = {}): void {
    this.#pendingSearch = undefined;
    this.#anchor = extend ? (this.#anchor ?? this.studio.tick) : undefined;
    this.studio.pause();
    this.studio.seek(tick);
    this.#keepInView();
    this.redraw();
  }

  /** Moves the selection along with ticks that have moved. */
  shiftSelection(by: number): void {
    const anchor = this.#anchor;
    this.seek(this.studio.tick + by);
    this.#anchor = anchor === undefined ? undefined : anchor + by;
  }

  togglePlay(): void {
    this.#anchor = undefined;
    if (this.studio.clock.paused) this.studio.play();
    else this.studio.pause();
  }

  toggleHelp(): void {
    this.showsHelp = !this.showsHelp;
  }

  /** Whether a recording is in progress and the game binds this key. */
  isRecordingKey(key: Key): boolean {
    return this.studio.recording && this.studio.ram.rom.bindings.some((binding) => binding.key === key);
  }

  toggleRecording(): void {
    const { studio } = this;
    if (studio.recording) {
      studio.pause();
      return;
    }
    const send = studio.handleDeviceEvent.bind(studio);
    this.#anchor = undefined;
    this.#recording?.keys.abort();
    this.#recording = { keys: new AbortController(), pads: new Pads(send) };
    // Ctrl stays with the shortcuts, unless the game binds it.
    const uses = (key: Key): boolean => key !== 'ctrl' || this.isRecordingKey(key);
    listenToKeyboard(send, { signal: this.#recording.keys.signal, uses });
    studio.record(this.player);
  }

  edit(change: (sequence: InputSequence, selection: TickRange) => InputSequence): void {
    this.runCommand(() => this.studio.edit((sequence) => change(sequence, this.selection)));
  }

  undo(): void {
    this.runCommand(() => this.studio.undo());
  }

  redo(): void {
    this.runCommand(() => this.studio.redo());
  }

  insertTicks(): void {
    this.edit((sequence, selection) => sequence.insertTicks(selection));
  }

  deleteTicks(): void {
    const { from } = this.selection;
    this.edit((sequence, selection) => sequence.deleteTicks(selection));
    this.seek(from);
  }

  moveTicks(by: 1 | -1): void {
    if (this.selection.from + by < this.studio.firstTick) return;
    this.edit((sequence, selection) => sequence.moveTicks(selection, by));
    this.shiftSelection(by);
  }

  endHere(): void {
    const { tick } = this.studio;
    this.edit((sequence) => sequence.withoutRows((row) => !countsWithin(row, tick)).withLength(tick));
  }

  save(): void {
    if (this.studio.recording) this.studio.pause();
    this.notices.clearResult();
    this.#wantsSave = true;
  }

  findChange(direction: 1 | -1, pins: readonly Pin[] = this.studio.pins): void {
    const { studio, notices } = this;
    notices.clearResult();
    if (pins.length === 0) {
      notices.inform('Pin a value in the RAM first.');
      return;
    }
    this.#pendingSearch = () => {
      if (direction < 0 && studio.background.reached < studio.tick && !studio.playedThrough) return false;
      const tick = studio.nextChange(pins, direction);
      if (tick !== undefined) this.seek(tick);
      else if (direction > 0 && !studio.playedThrough) return false;
      else notices.inform(`There is no ${direction > 0 ? 'later' : 'earlier'} change.`);
      return true;
    };
  }

  async compareWith(file: File): Promise<void> {
    const bytes = new Uint8Array(await file.arrayBuffer());
    this.runCommand(() => {
      const { rom } = this.studio.ram;
      const document = parseDocument(file.name, bytes);
      checkGame(document, rom.name);
      const replay = replayOf(document, rom);
      this.studio.compareWith(file.name, replay);
      this.#showFirstDifference();
      const mismatch = versionMismatch(replay, rom);
      if (mismatch) this.notices.showError(`${file.name}: ${mismatch}`);
    });
  }

  #showFirstDifference(): void {
    this.#pendingSearch = () => {
      const { firstTick, searching = false } = this.studio.comparison ?? {};
      if (firstTick !== undefined) this.seek(firstTick);
      return firstTick !== undefined || !searching;
    };
  }

  #show(from: number, width: number): void {
    const { firstTick, sequence } = this.studio;
    const start = Math.max(firstTick, Math.min(from, sequence.length - width));
    this.#zoom = width >= sequence.length - firstTick ? undefined : { from: start, to: start + width };
  }

  #keepInView(): void {
    const { from, to } = this.view;
    const { tick } = this.studio;
    if (tick < from || tick > to) this.#show(tick - (to - from) * (tick < from ? 0.8 : 0.2), to - from);
  }
}
