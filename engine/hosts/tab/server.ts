import type { WebSocket } from 'ws';
import { LoopbackServer } from '../../../common/node/loopback.js';
import type { Speaker } from '../../audio/jukebox.js';
import { SAMPLE_RATE } from '../../audio/synth.js';
import { type Display, type Frame, type Send, sameFrame } from '../../play/display.js';
import { type FileExchange, type FileUser, MAX_PROGRESS_FILE } from '../../play/menu/progress-page.js';
import { displayPage } from '../../tools/build/html.js';
import { eventOf } from './events.js';
import { type Message, pack, REPLACED } from './wire.js';

/** Frames are skipped while the page has yet to draw this many. A browser would queue them without a limit. */
const MAX_UNDRAWN = 2;
/** Seconds. Sound is skipped while the page is further behind than this. */
const MAX_LAG = 0.25;
/** The longest message from the page has a file in it. In JSON, one byte may become six. */
const MAX_MESSAGE = 7 * MAX_PROGRESS_FILE;

export interface BrowserOptions {
  readonly port?: number;
  now(): number;
}

/**
 * Shows the game in a browser tab, through a server on loopback. The game runs in this process, so following a file,
 * recording and hot reload work as in any other display. The game pauses while no tab shows it.
 */
export class BrowserDisplay implements Display {
  url = '';
  readonly speaker: Speaker;
  readonly fileExchange: FileExchange = {
    give: (name, text) => this.#sendToTab({ type: 'download', name, text }),
    ask: (use) => ({
      act: () => {
        this.#useFile = use;
        this.#sendToTab({ type: 'pick' });
      },
    }),
  };
  readonly #server: LoopbackServer;
  readonly #send: Send;
  readonly #now: () => number;
  #tab: WebSocket | undefined;
  /** When each frame was sent that the page has not drawn yet. */
  #undrawn: number[] = [];
  #problem: string | undefined;
  #shown: Frame | undefined;
  #useFile: FileUser | undefined;

  private constructor(page: string, send: Send, { now }: BrowserOptions) {
    this.#send = send;
    this.#now = now;
    this.#server = new LoopbackServer(page, MAX_MESSAGE, (tab) => this.#switchTo(tab));
    let playedUntil = 0;
    this.speaker = {
      get queued() {
        return Math.max(0, playedUntil - now());
      },
      write: (samples) => {
        playedUntil = Math.max(playedUntil, now()) + samples.length / 2 / SAMPLE_RATE;
        if (now() - (this.#undrawn[0] ?? Infinity) < MAX_LAG)
          this.#sendToTab({ type: 'sound' }, new Uint8Array(samples.buffer));
      },
    };
    send({ type: 'away', away: true });
  }

  static async open(send: Send, title: string, options: BrowserOptions): Promise<BrowserDisplay> {
    const display = new BrowserDisplay(await displayPage(title), send, options);
    display.url = await display.#server.open(options.port);
    return display;
  }

  get port(): number {
    return Number(new URL(this.url).port);
  }

  draw(frame: Frame): void {
    if (!this.#tab || this.#undrawn.length >= MAX_UNDRAWN || sameFrame(frame, this.#shown)) return;
    const { screen, ...rest } = frame;
    const pixels = screen === this.#shown?.screen ? undefined : screen.pixels;
    this.#sendToTab({ type: 'frame', width: screen.width, height: screen.height, ...rest }, pixels);
    this.#undrawn.push(this.#now());
    this.#shown = frame;
  }

  /** Says why there is no game to show, in this tab and in any later one. */
  showProblem(text: string): void {
    this.#problem = text;
    this.#sendToTab({ type: 'problem', text });
  }

  toggleFullscreen(): void {
    this.#sendToTab({ type: 'fullscreen' });
  }

  close(): void {
    this.#server.close();
  }

  #switchTo(tab: WebSocket): void {
    this.#tab?.close(REPLACED);
    [this.#tab, this.#shown, this.#undrawn] = [tab, undefined, []];
    if (this.#problem) this.showProblem(this.#problem);
    this.#send({ type: 'blur' });
    tab.on('message', (data) => {
      const event = tab === this.#tab ? eventOf(String(data)) : undefined;
      if (event?.type === 'file') this.#useFile?.(event.name, event.text);
      else if (event?.type === 'drawn') this.#undrawn.shift();
      else if (event) this.#send(event);
    });
    tab.on('close', () => {
      if (tab !== this.#tab) return;
      this.#tab = undefined;
      this.#send({ type: 'blur' });
      this.#send({ type: 'away', away: true });
    });
  }

  #sendToTab(message: Message, payload?: Uint8Array): void {
    this.#tab?.send(pack(message, payload));
  }
}
