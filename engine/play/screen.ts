import { type AnyRAM, RAM } from '../core/ram.js';
import type { Bitmap } from '../render/bitmap.js';
import { render } from '../render/render.js';
import { CONTROLS } from './controls.js';
import type { Deck } from './deck.js';
import { type Frame, printable, printableLines } from './display.js';
import type { Router } from './router.js';
import { describeDebug, describeDeck, helpLines } from './status.js';

/** Seconds that a notice stays on the status line. */
const NOTICE_TIME = 4;

export interface ScreenOptions {
  now(): number;
  readonly stats?: boolean;
  /** There is nothing to quit to, as on a web page. */
  readonly endless?: boolean;
}

/** Puts a session's frames together: the game's picture, and the engine's words around it. */
export class Screen {
  helping = false;
  readonly #deck: Deck;
  readonly #router: Router;
  readonly #options: ScreenOptions;
  #notice = { text: '', until: 0 };
  #drawn: { readonly ram: AnyRAM; readonly revision: number } | undefined;
  #picture: { readonly screen: Bitmap; readonly echo: string[] } | undefined;

  constructor(deck: Deck, router: Router, options: ScreenOptions) {
    this.#deck = deck;
    this.#router = router;
    this.#options = options;
  }

  show(message: string, seconds: number = NOTICE_TIME): void {
    this.#notice = { text: message.split('\n')[0]!, until: this.#options.now() + seconds };
  }

  /** While the RAM is behind, the picture is the last one from the present. */
  frame(arrived: boolean): Frame | undefined {
    const { ram } = this.#deck;
    if (arrived) this.#draw(ram);
    if (!this.#picture) return undefined;
    const { screen, echo } = this.#picture;
    const router = this.#router;
    const helpKey = CONTROLS[0]!.keys.find((key) => !router.isTaken(key));
    const aside = this.#options.now() < this.#notice.until ? this.#notice.text : helpKey ? `${helpKey} help` : '';
    return {
      screen,
      palette: ram.rom.palette,
      echo: this.#options.stats ? [...echo, ...describeDebug(ram.debug)] : echo,
      status: printable(`${describeDeck(this.#deck)}  ${aside}`),
      panel: this.helping ? helpLines(ram.rom, router, this.#options.endless).map(printable) : [],
      wants: router.wants,
    };
  }

  #draw(ram: AnyRAM): void {
    const { revision, debug } = RAM.internals(ram).timeline;
    if (this.#drawn?.ram === ram && this.#drawn.revision === revision) return;
    // Noted first, so that a draw that throws is not tried again until something has changed.
    this.#drawn = { ram, revision };
    const start = this.#options.now();
    this.#picture = { screen: render.ram(ram), echo: printableLines(ram.echo) };
    debug.draw.add(1000 * (this.#options.now() - start));
  }
}
