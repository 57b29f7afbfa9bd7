import { UserError } from '../../../common/errors.js';
import { parseDocument } from '../../../inputs/csv/document.js';
import { listenToKeyboard, readPads } from '../../hosts/web/devices.js';
import { WebSpeaker } from '../../hosts/web/speaker.js';
import { Pads } from '../../play/pads.js';
import { replayOf } from '../../replay/load.js';
import type { Pin } from '../model/pins.js';
import type { Range, Sheet } from '../model/sheet.js';
import type { Studio } from '../model/studio.js';
import type { Link } from './link.js';

/** The fewest ticks that the timeline shows. */
const CLOSEST_ZOOM = 30;

/** What the page adds to a studio: what is selected and in view, and the commands that its buttons and keys share. */
export class Desk {
  readonly studio: Studio;
  readonly link: Link;
  /** The seat that is recorded, and that the keys 1 to 9 paint for. */
  player = 1;
  helping = false;
  /** The selection runs from here to the current tick. */
  #anchor: number | undefined;
  #zoom: Range | undefined;
  /** What waits for the survey, which is asked again on each frame until it returns true. */
  #pending: (() => boolean) | undefined;
  #recording: { readonly keys: AbortController; readonly pads: Pads } | undefined;
  #stale = true;

  constructor(studio: Studio, link: Link) {
    this.studio = studio;
    this.link = link;
    studio.speaker = new WebSpeaker();
    link.onChange = this.redraw;
    this.showFirstDifference();
    // Whatever a person does may change what is shown.
    for (const type of ['pointerdown', 'pointerup', 'click', 'keydown', 'input', 'change', 'wheel', 'resize']) {
      addEventListener(type, this.redraw, { capture: true, passive: true });
    }
  }

  readonly redraw = (): void => {
    this.#stale = true;
  };

  /** Returns whether the page needs drawing. */
  update(): boolean {
    const { studio } = this;
    this.#recording?.pads.update(readPads());
    const busy = this.attempt(() => studio.update());
    if (this.#pending?.()) this.#pending = undefined;
    if (!studio.recording) {
      this.#recording?.keys.abort();
      this.#recording = undefined;
    }
    if (!studio.clock.paused) this.#keepInView();
    const stale = this.#stale || busy === true;
    this.#stale = false;
    return stale;
  }

  attempt<T>(work: () => T): T | undefined {
    try {
      return work();
    } catch (error) {
      this.link.complain(error);
      return undefined;
    }
  }

  /** The ticks that the timeline and the plots show. */
  get view(): Range {
    const { length } = this.studio.sheet;
    return this.#zoom && this.#zoom.from < length ? this.#zoom : { from: 0, to: Math.max(1, length) };
  }

  /** Shows `factor` times as many ticks, with this one staying in its place. */
  zoom(factor: number, around: number): void {
    const { from, to } = this.view;
    const width = Math.max(CLOSEST_ZOOM, (to - from) * factor);
    this.#show(around - ((around - from) * width) / (to - from), width);
  }

  pan(ticks: number): void {
    const { from, to } = this.view;
    this.#show(from + ticks, to - from);
  }

  get selection(): Range {
    const { tick } = this.studio;
    const anchor = this.studio.clock.paused ? (this.#anchor ?? tick) : tick;
    return { from: Math.min(anchor, tick), to: Math.max(anchor, tick) + 1 };
  }

  seek(tick: number, { extend = false } = {}): void {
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

  toggleRecording(): void {
    const { studio } = this;
    if (studio.recording) {
      studio.pause();
      return;
    }
    const hear = studio.hear.bind(studio);
    this.#anchor = undefined;
    this.#recording?.keys.abort();
    this.#recording = { keys: new AbortController(), pads: new Pads(hear) };
    listenToKeyboard(hear, { signal: this.#recording.keys.signal });
    studio.record(this.player);
  }

  edit(change: (sheet: Sheet, selection: Range) => Sheet): void {
    this.attempt(() => this.studio.edit((sheet) => change(sheet, this.selection)));
  }

  insertTicks(): void {
    this.edit((sheet, selection) => sheet.insertTicks(selection));
  }

  deleteTicks(): void {
    const { from } = this.selection;
    this.edit((sheet, selection) => sheet.deleteTicks(selection));
    this.seek(from);
  }

  moveTicks(by: 1 | -1): void {
    if (this.selection.from + by < 0) return;
    this.edit((sheet, selection) => sheet.moveTicks(selection, by));
    this.shiftSelection(by);
  }

  endHere(): void {
    const { tick } = this.studio;
    this.edit((sheet) => sheet.withoutRows((row) => row.tick >= tick).lasting(tick));
  }

  /** Fresh hashes need the whole run, so this may have to wait. */
  save(): void {
    const { studio, link } = this;
    if (studio.recording) studio.pause();
    if (!studio.surveyed) link.tell('Saving, once the whole run has been played through.');
    this.#pending = () => {
      if (!studio.surveyed || link.saving) return false;
      link.save(studio);
      return true;
    };
  }

  findChange(direction: 1 | -1, pins: readonly Pin[] = this.studio.pins): void {
    const { studio, link } = this;
    this.#pending = () => {
      if (direction < 0 && studio.survey.reached < studio.tick && !studio.surveyed) return false;
      const tick = studio.nextChange(pins, direction);
      if (tick !== undefined) this.seek(tick);
      else if (direction > 0 && !studio.surveyed) return false;
      else if (pins.length === 0) link.tell('Pin a value in the RAM first.');
      else link.tell(`There is no ${direction > 0 ? 'later' : 'earlier'} change.`);
      return true;
    };
  }

  async compareWith(file: File): Promise<void> {
    const bytes = new Uint8Array(await file.arrayBuffer());
    this.attempt(() => {
      const { rom } = this.studio.ram;
      const replay = replayOf(parseDocument(file.name, bytes), rom);
      if (replay.game !== rom.name)
        throw new UserError(`${file.name}: it is a replay of ${replay.game}, not of ${rom.name}.`);
      this.studio.compareWith(file.name, replay);
      this.showFirstDifference();
    });
  }

  showFirstDifference(): void {
    this.#pending = () => {
      const { firstTick, searching = false } = this.studio.comparison ?? {};
      if (firstTick !== undefined) this.seek(firstTick);
      return firstTick !== undefined || !searching;
    };
  }

  #show(from: number, width: number): void {
    const { length } = this.studio.sheet;
    const start = Math.max(0, Math.min(from, length - width));
    this.#zoom = width >= length ? undefined : { from: start, to: start + width };
  }

  #keepInView(): void {
    const { from, to } = this.view;
    const { tick } = this.studio;
    if (tick < from || tick > to) this.#show(tick - (to - from) * (tick < from ? 0.8 : 0.2), to - from);
  }
}
