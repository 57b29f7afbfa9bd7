import type { Display, Frame, Send } from '../../play/display.js';
import { Pads } from '../../play/pads.js';
import type { Bitmap } from '../../render/bitmap.js';
import { rgbaOf } from '../../render/palette.js';
import { listenToKeyboard, listenToPointer, readPads } from './devices.js';
import { addButton, element, setText, whileTouched } from './dom.js';
import { WebSpeaker } from './speaker.js';
import { TouchControls } from './touch.js';

export function paintCanvas(canvas: HTMLCanvasElement, picture: Bitmap, palette: readonly string[]): void {
  const { width, height } = picture;
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  canvas.getContext('2d')!.putImageData(new ImageData(rgbaOf(picture, palette), width, height), 0, 0);
}

/** The display that a page is, whether the game runs in the page or in a server. */
export class PageDisplay implements Display {
  readonly speaker = new WebSpeaker();
  readonly #canvas = element<HTMLCanvasElement>('canvas');
  readonly #pads: Pads;
  readonly #touch: TouchControls;
  #screen: Bitmap | undefined;

  constructor(send: Send, buttons: readonly string[] = ['rewind', 'pause', 'help', 'fullscreen']) {
    this.#pads = new Pads(send);
    this.#touch = new TouchControls(send);
    listenToKeyboard(send);
    listenToPointer(this.#canvas, send);
    document.addEventListener('visibilitychange', () => send({ type: 'away', away: document.hidden }));
    new ResizeObserver(() => this.#fit()).observe(element('main'));
    for (const name of buttons) {
      whileTouched(addButton(element('nav'), name), (event) =>
        send({ type: 'control', name, down: event !== undefined }),
      );
    }
  }

  draw({ screen, palette, echo, status, panel, wants }: Frame): void {
    if (screen !== this.#screen) paintCanvas(this.#canvas, screen, palette);
    const resized = screen.width !== this.#screen?.width || screen.height !== this.#screen.height;
    this.#screen = screen;
    if (resized) this.#fit();
    setText(element('#echo'), echo.join('\n'));
    setText(element('#status'), status);
    this.showPanel(panel.join('\n'));
    this.#touch.offer(wants);
  }

  /** Covers the picture with text, or with `''` uncovers it. */
  showPanel(text: string): void {
    setText(element('#panel'), text);
    element('#panel').hidden = text === '';
  }

  poll(): void {
    this.#pads.update(readPads());
  }

  toggleFullscreen(): void {
    // A frame may be denied fullscreen, and some phones have none.
    (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen?.())?.catch(
      () => {},
    );
  }

  close(): void {}

  #fit(): void {
    const { width, height } = this.#canvas;
    const { clientWidth, clientHeight } = element('main');
    const scale = crispScale(this.#canvas, { width: clientWidth, height: clientHeight });
    const centre = (spare: number): string => `${Math.floor((spare * devicePixelRatio) / 2) / devicePixelRatio}px`;
    const [left, top] = [centre(clientWidth - width * scale), centre(clientHeight - height * scale)];
    this.#canvas.style.transform = `translate(${left}, ${top}) scale(${scale})`;
  }
}

type Size = Pick<Bitmap, 'width' | 'height'>;

/** A whole number of the device's own pixels for each of the game's, so that none is blurred or wider than its neighbour. */
export function crispScale(screen: Size, room: Size): number {
  const fit = devicePixelRatio * Math.min(room.width / screen.width, room.height / screen.height);
  return (fit < 1 ? fit : Math.floor(fit)) / devicePixelRatio;
}
