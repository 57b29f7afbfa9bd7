import type { Row } from '../../inputs/row.js';
import type { DeviceEvent } from './display.js';
import { InputMapper } from './input-mapper.js';
import type { Playback } from './playback.js';

/** Seconds. The pointer and the sticks are read when the next tick is this near, so that their rows are fresh. */
const SOON = 0.004;

export interface RouterOptions {
  /** A press after a rewind is added to the recorded future, instead of cutting it off. */
  readonly keepFuture?: boolean;
}

/** Decides what a local player's input does: it goes into the table, takes over the recorded future, or is ignored. */
export class Router {
  readonly mapper: InputMapper;
  readonly #playback: Playback;
  readonly #options: RouterOptions;
  readonly #onPlay: () => void;

  /** `onPlay` is called when an input from the player's devices has entered the table. */
  constructor(playback: Playback, options: RouterOptions, onPlay: () => void) {
    this.#onPlay = onPlay;
    this.#playback = playback;
    this.#options = options;
    this.mapper = new InputMapper(playback.run.machine, playback.ram.rom.bindings, playback.ram.rom.players);
  }

  /** Switches to the bindings of the cartridge that is now running. */
  rebind(): void {
    const { run, ram } = this.#playback;
    this.mapper.rebind(run.machine, ram.rom.bindings, ram.rom.players);
  }

  hear(event: DeviceEvent): void {
    const playback = this.#playback;
    const rows = this.mapper.hear(event, playback.clock.present);
    const isIgnored = playback.watching && playback.travelledAt === undefined;
    if (rows.length > 0 && !isIgnored && !this.#pressCuts) {
      playback.watching = false;
      playback.ram.inputs.insert(rows);
      this.#onPlay();
    } else if (rows.length > 0) {
      this.mapper.forgetRows();
      const isPress = event.type === 'text' || (event.type === 'key' && event.down);
      if (isPress && !isIgnored && !playback.rewinding) this.#takeOver(event);
    }
    // The key may be a control that runs the present tick, such as a single step.
    if (event.type === 'key' || event.type === 'control') this.#writePositions();
  }

  /** Call it before the clock runs the ticks that are due. */
  update(): void {
    if (this.#playback.clock.wait < SOON) this.#writePositions();
  }

  /** Adds rows that the player made at this time, by typing them into a followed file. */
  enter(rows: readonly Row[], time: number): void {
    const playback = this.#playback;
    const [first] = rows;
    if (first && time >= (playback.travelledAt ?? Infinity) && this.#pressCuts)
      playback.takeOver(Math.max(first.tick, playback.tick));
    playback.ram.inputs.insert(rows);
  }

  /** Makes the table agree with the devices as they are now, from this tick on. */
  goLive(tick: number): void {
    const { inputs, impliedRows } = this.#playback.run.machine.timeline;
    inputs.insert(this.mapper.reconcile([...impliedRows, ...inputs], tick));
  }

  get #pressCuts(): boolean {
    return this.#playback.reviewing && !this.#options.keepFuture;
  }

  #takeOver(event: DeviceEvent): void {
    this.#playback.takeOver();
    this.#onPlay();
    // Taking over writes the keys that are held, but text is not held.
    if (event.type === 'text') this.hear(event);
  }

  #writePositions(): void {
    const { reviewing, ram, clock } = this.#playback;
    if (!reviewing) ram.inputs.insert(this.mapper.flush(clock.present));
  }
}
