import type { WebSocket } from 'ws';
import { LoopbackServer } from '../../../common/node/loopback.js';
import type { Speaker } from '../../audio/jukebox.js';
import { SAMPLE_RATE } from '../../audio/synth.js';
import { type Display, type Frame, type Send, sameFrame } from '../../play/display.js';
import { type FileExchange, type FileUser, MAX_PROGRESS_FILE } from '../../play/menu/progress-page.js';
import { displayPage } from '../../tools/build/html.js';
import { eventOf } from './events.js';
import { type Message, pack, REPLACED } from './wire.js';

/** When more bytes than this are waiting to go to the page, frames and sound are skipped. */
const MAX_BACKLOG = 1_000_000;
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
  #tab: WebSocket | undefined;
  #shown: Frame | undefined;
  #useFile: FileUser | undefined;

  private constructor(page: string, send: Send, { now }: BrowserOptions) {
    this.#send = send;
    this.#server = new LoopbackServer(page, MAX_MESSAGE, (tab) => this.#switchTo(tab));
    let playedUntil = 0;
    this.speaker = {
      get queued() {
        return Math.max(0, playedUntil - now());
      },
      write: (samples) => {
        playedUntil = Math.max(playedUntil, now()) + samples.length / 2 / SAMPLE_RATE;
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

  draw(frame: Frame): void {
    if (sameFrame(frame, this.#shown)) return;
    const { screen, ...rest } = frame;
    const pixels = screen === this.#shown?.screen ? undefined : screen.pixels;
    if (this.#sendToTab({ type: 'frame', width: screen.width, height: screen.height, ...rest }, pixels))
      this.#shown = frame;
  }

  toggleFullscreen(): void {
    this.#sendToTab({ type: 'fullscreen' });
  }

  close(): void {
    this.#server.close();
  }

  #switchTo(tab: WebSocket): void {
    this.#tab?.close(REPLACED);
    [this.#tab, this.#shown] = [tab, undefined];
    this.#send({ type: 'blur' });
    tab.on('message', (data) => {
      const event = tab === this.#tab ? eventOf(String(data)) : undefined;
      if (event?.type === 'file') this.#useFile?.(event.name, event.text);
      else if (event) this.#send(event);
    });
    tab.on('close', () => {
      if (tab !== this.#tab) return;
      this.#tab = undefined;
      this.#send({ type: 'blur' });
      this.#send({ type: 'away', away: true });
    });
  }

  #sendToTab(message: Message, payload?: Uint8Array): boolean {
    const maySkip = message.type === 'frame' || message.type === 'sound';
    if (!this.#tab || (maySkip && this.#tab.bufferedAmount > MAX_BACKLOG)) return false;
    this.#tab.send(pack(message, payload));
    return true;
  }
}
