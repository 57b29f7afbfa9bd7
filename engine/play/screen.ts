import { printable, printableLines } from '../../common/text.js';
import { render } from '../core/draw.js';
import type { Machine } from '../core/machine.js';
import type { AnyRAM } from '../core/ram.js';
import type { Bitmap } from '../render/bitmap.js';
import { type Control, HELP } from './dispatcher.js';
import type { Frame } from './display.js';
import type { InputMapper } from './input-mapper.js';
import { describeDebug, helpLines } from './status.js';

/** Seconds that a notice stays on the status line. */
const NOTICE_TIME = 4;

export interface ScreenOptions {
  now(): number;
  readonly stats?: boolean;
}

/** What a session wants shown. */
export interface View {
  readonly machine: Machine;
  readonly viewer: number | null;
  /** The start of the status line. */
  readonly state: string;
  readonly panel: readonly string[];
}

/** Puts a session's frames together: the game's picture, and the engine's text around it. */
export class Screen {
  helping = false;
  readonly #mapper: InputMapper;
  readonly #controls: readonly Control[];
  readonly #options: ScreenOptions;
  #notice = { text: '', until: 0 };
  #drawn: { readonly ram: AnyRAM; readonly revision: number } | undefined;
  #picture: { readonly screen: Bitmap; readonly echo: string[] } | undefined;

  constructor(mapper: InputMapper, controls: readonly Control[], options: ScreenOptions) {
    this.#mapper = mapper;
    this.#controls = controls;
    this.#options = options;
  }

  show(message: string, seconds: number = NOTICE_TIME): void {
    this.#notice = { text: message.split('\n')[0]!, until: this.#options.now() + seconds };
  }

  /** While the RAM is behind, the picture is the last one from the present. */
  frame(arrived: boolean, { machine, viewer, state, panel }: View): Frame | undefined {
    const { ram } = machine;
    if (arrived) this.#draw(machine, viewer);
    if (!this.#picture) return undefined;
    const { screen, echo } = this.#picture;
    const mapper = this.#mapper;
    const helpKey = HELP.keys.find((key) => !mapper.isTaken(key));
    const aside = this.#options.now() < this.#notice.until ? this.#notice.text : helpKey ? `${helpKey} help` : '';
    return {
      screen,
      palette: ram.rom.palette,
      echo: this.#options.stats ? [...echo, ...describeDebug(ram.debug)] : echo,
      status: printable(`${state}  ${aside}`),
      panel: (this.helping ? helpLines(ram.rom.name, mapper, this.#controls) : panel).map(printable),
      wants: mapper.wants,
    };
  }

  #draw({ ram, timeline }: Machine, viewer: number | null): void {
    const { revision, debug } = timeline;
    if (this.#drawn?.ram === ram && this.#drawn.revision === revision) return;
    // Noted first, so that a draw that throws is not tried again until something has changed.
    this.#drawn = { ram, revision };
    const start = this.#options.now();
    this.#picture = { screen: render.ram(ram, { viewer }), echo: printableLines(ram.echo) };
    debug.draw.add(1000 * (this.#options.now() - start));
  }
}
