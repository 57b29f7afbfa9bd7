import { printable, printableLines } from '../../common/text.js';
import type { Key } from '../../inputs/keys.js';
import { render } from '../core/draw.js';
import type { Machine } from '../core/machine.js';
import type { OptionValues } from '../render/options.js';
import type { Bitmap } from '../render/raster/bitmap.js';
import type { View } from '../render/scene.js';
import type { Buttons, Frame, Travel } from './display.js';
import type { InputMapper } from './input-mapper.js';
import { labelOf, touchButtonsOf } from './labels.js';
import type { MenuView } from './menu/page.js';

/** What a session wants shown. */
export interface SessionView {
  readonly machine: Machine;
  readonly viewer: number | null;
  /** Online, the players' names by seat. */
  readonly names?: readonly (string | null)[];
  /** The status line. */
  readonly state: string;
  readonly travel?: Travel;
  /** Why the player's progress is not being stored. */
  readonly unsaved?: string;
  readonly panel: readonly string[];
  readonly menu?: MenuView;
  readonly options?: OptionValues;
}

/** Seconds to show a notice for: at least four, and longer if it takes longer to read. */
export function readingTime(message: string): number {
  return Math.max(4, message.length / 15);
}

/** Puts a session's frames together from the game's picture, its echo and the engine's messages. */
export class PlainScreen {
  /** It is shown until it is set to `''`, beside any notice. */
  error = '';
  protected readonly mapper: InputMapper;
  protected controlKeys: readonly Key[] = [];
  readonly #now: () => number;
  #notice = { text: '', until: 0 };
  /** What the picture was drawn from. It is drawn again only when one of these has changed. */
  #drawn: readonly unknown[] = [];
  /** It stays set if the watchdog terminates `draw`, since that skips every `finally`. */
  #isDrawing = false;
  #picture: { readonly screen: Bitmap; readonly echo: string[] } | undefined;
  #buttons: Buttons | undefined;

  constructor(mapper: InputMapper, now: () => number) {
    this.mapper = mapper;
    this.#now = now;
  }

  /** Shows a notice in place of the one before it. */
  show(message: string, seconds: number = readingTime(message)): void {
    this.#notice = { text: message, until: this.#now() + seconds };
  }

  /** While the RAM is behind, the picture is the last one from the present. */
  frame(arrived: boolean, view: SessionView): Frame | undefined {
    if (arrived) this.#draw(view);
    if (!this.#picture) return undefined;
    // `Screen` copies this frame and sets `helpKey` and `help`. That is much faster if both fields already exist.
    return {
      screen: this.#picture.screen,
      echo: this.#picture.echo,
      palette: view.machine.ram.rom.palette,
      status: printable(view.unsaved ? `${view.state}  not saved` : view.state),
      unsaved: view.unsaved,
      helpKey: undefined,
      notice: printableLines(this.#now() < this.#notice.until ? this.#notice.text : ''),
      error: printableLines(this.error),
      panel: view.panel.map(printable),
      help: undefined,
      menu: view.menu,
      travel: view.travel,
      wants: this.mapper.wants,
      buttons: this.#buttons!,
    };
  }

  /** Whether the picture changes even while all that it is drawn from stays the same. */
  protected get isMoving(): boolean {
    return false;
  }

  protected render({ ram }: Machine, view: View): Bitmap {
    return render.ram(ram, view);
  }

  #draw({ machine, viewer, names, options }: SessionView): void {
    const { ram, timeline } = machine;
    const { revision, finalTicks, debug } = timeline;
    const { bindings, touchBindings } = this.mapper.keyboard;
    const sources = [ram, revision, finalTicks, bindings, options, `${this.mapper.device} ${viewer} ${names}`];
    // A draw that was terminated is tried again until the watchdog gives up and its error is shown.
    const isDue = this.#isDrawing ? !this.error : this.isMoving;
    if (!isDue && sources.every((source, index) => source === this.#drawn[index])) return;
    if (!this.#drawn.includes(bindings)) {
      const game = bindings.map(({ key }) => key);
      this.#buttons = { game, controls: this.controlKeys, touch: touchButtonsOf(touchBindings) };
    }
    const start = this.#now();
    // A draw that throws is not tried again until something has changed.
    this.#drawn = sources;
    this.#isDrawing = true;
    try {
      const label = (action: string, player: number): string => labelOf(this.mapper, action, player);
      this.#picture = {
        screen: this.render(machine, { viewer, names, label, options, device: this.mapper.device }),
        echo: printableLines(ram.echo),
      };
    } finally {
      this.#isDrawing = false;
    }
    debug.draw.add(1000 * (this.#now() - start));
  }
}
