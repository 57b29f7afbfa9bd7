import { printable } from '../../common/text.js';
import type { Machine } from '../core/machine.js';
import type { Bitmap } from '../render/raster/bitmap.js';
import type { View } from '../render/scene.js';
import { type Control, HELP } from './dispatcher.js';
import type { Frame } from './display.js';
import { helpFor, helpLines } from './help.js';
import type { InputMapper } from './input-mapper.js';
import { PlainScreen, type SessionView } from './plain-screen.js';
import { Smoother } from './smoothing/smoother.js';
import { describeDebug } from './status.js';

export interface ScreenOptions {
  now(): number;
  /** Adds the timings of `ram.debug` to the echo. */
  readonly stats?: boolean;
}

/** The screen of a session that has controls. It smooths corrections, and adds the help and the timings to each frame. */
export class Screen extends PlainScreen {
  helping = false;
  readonly #controls: readonly Control[];
  readonly #stats: boolean;
  readonly #now: () => number;
  #smoother: Smoother | undefined;

  constructor(mapper: InputMapper, controls: readonly Control[], { now, stats = false }: ScreenOptions) {
    super(mapper, now);
    this.#controls = controls;
    this.#stats = stats;
    this.#now = now;
    this.controlKeys = controls.flatMap(({ keys }) => keys);
  }

  override frame(arrived: boolean, view: SessionView): Frame | undefined {
    const frame = super.frame(arrived, view);
    if (!frame) return undefined;
    const { rom, debug } = view.machine.ram;
    const help = this.helping ? helpFor(rom.title, this.mapper, this.#controls) : undefined;
    const helpKey = HELP.keys.find((key) => !this.mapper.isTaken(key));
    return {
      ...frame,
      echo: this.#stats ? [...frame.echo, ...describeDebug(debug)] : frame.echo,
      helpKey,
      help,
      panel: help ? helpLines(help).map(printable) : frame.panel,
    };
  }

  /** Call this when the player moves through time. */
  stopGliding(): void {
    this.#smoother?.reset();
  }

  protected override get isMoving(): boolean {
    return this.#smoother?.isGliding ?? false;
  }

  protected override render(machine: Machine, view: View): Bitmap {
    if (this.#smoother?.machine !== machine) this.#smoother = new Smoother(machine, this.#now);
    return this.#smoother.draw(view);
  }
}
