import type { Frame } from '../../play/display.js';
import type { Bitmap } from '../../render/raster/bitmap.js';
import { paintCanvas, placePicture } from './canvas.js';
import { create, showText } from './dom.js';

/** The game's picture, with the text of `ram.echo` under it. It is centred in its element, and as large as that allows. */
export class Picture {
  readonly canvas = create('canvas');
  readonly #echo = create('pre', 'echo');
  readonly element = create('div', 'picture', this.canvas, this.#echo);
  #screen: Bitmap | undefined;
  #width = 0;
  /** The tallest that the echo has been at this width. Keeping that room stops the picture from jumping in size. */
  #echoHeight = 0;
  #corner = { size: 0, report: (_isFree: boolean): void => {} };
  readonly #mayShrink: () => boolean;

  /** `mayShrink` says whether the picture may be made smaller to keep a corner free. */
  constructor(signal: AbortSignal, mayShrink: () => boolean) {
    this.#mayShrink = mayShrink;
    this.#echo.hidden = true;
    const observer = new ResizeObserver(() => this.#fit());
    for (const target of [this.element, this.#echo]) observer.observe(target);
    signal.addEventListener('abort', () => observer.disconnect());
  }

  draw({ screen, palette, echo }: Frame): void {
    const before = this.#screen;
    this.#screen = screen;
    if (screen !== before) paintCanvas(this.canvas, screen, palette);
    showText(this.#echo, echo.join('\n'));
    if (screen.width !== before?.width || screen.height !== before.height) this.#fit();
  }

  /** Keeps the picture out of the top right corner of the element's parent, and reports whether there is room for that. */
  keepCornerFree(size: number, report: (isFree: boolean) => void): void {
    this.#corner = { size, report };
    this.#fit();
  }

  #fit(): void {
    const { canvas } = this;
    const { clientWidth: width, clientHeight } = this.element;
    this.#echoHeight = Math.max(this.#echo.offsetHeight, width === this.#width ? this.#echoHeight : 0);
    this.#width = width;
    const height = clientHeight - this.#echoHeight;
    const beside = (this.element.parentElement?.clientWidth ?? width) - this.element.offsetLeft - width;
    const corner = beside < this.#corner.size ? this.#corner.size : 0;
    const { left, top, scale, isFree } = placePicture(canvas, { width, height }, corner, this.#mayShrink());
    this.#corner.report(isFree);
    canvas.style.transform = `translate(${left}px, ${top}px) scale(${scale})`;
    this.#echo.style.top = `${top + canvas.height * scale}px`;
  }
}
