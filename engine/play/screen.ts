import { printable, printableLines } from '../../common/text.js';
import { render } from '../core/draw.js';
import type { Machine } from '../core/machine.js';
import type { AnyRAM } from '../core/ram.js';
import type { Bitmap } from '../render/bitmap.js';
import { type Control, HELP } from './dispatcher.js';
import type { Frame } from './display.js';
import type { InputMapper } from './input-mapper.js';
import { labelOf } from './labels.js';
import { describeDebug, helpLines } from './status.js';

/** Seconds that a notice stays on the status line. */
const NOTICE_TIME = 4;

export interface ScreenOptions {
  now(): number;
  readonly stats?: boolean;
}

/** What a session wants shown. */
export interface SessionView {
  readonly machine: Machine;
  readonly viewer: number | null;
  /** Online, the players' names by seat. */
  readonly names?: readonly (string | null)[];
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
  #drawn: { readonly ram: AnyRAM; readonly revision: number; readonly context: string } | undefined;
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
  frame(arrived: boolean, view: SessionView): Frame | undefined {
    const { machine, state, panel } = view;
    const { ram } = machine;
    if (arrived) this.#draw(view);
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

  #draw({ machine: { ram, timeline }, viewer, names }: SessionView): void {
    const { revision, debug } = timeline;
    const context = `${this.#mapper.device} ${viewer} ${names}`;
    if (this.#drawn?.ram === ram && this.#drawn.revision === revision && this.#drawn.context === context) return;
    const start = this.#options.now();
    try {
      const label = (action: string, player: number): string | undefined => labelOf(this.#mapper, action, player);
      this.#picture = { screen: render.ram(ram, { viewer, names, label }), echo: printableLines(ram.echo) };
    } finally {
      // A draw that throws is not tried again until something has changed.
      this.#drawn = { ram, revision, context };
    }
    debug.draw.add(1000 * (this.#options.now() - start));
  }
}
