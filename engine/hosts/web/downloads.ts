import type { Dialog } from './dialog.js';
import { closeButton, copyButton, create, download, isInFrame } from './dom.js';
import type { PageView } from './view.js';

/**
 * Hands files to the player. A frame may forbid downloads, and the page is not told when it does. So in a frame the
 * file's content is shown as well, and no message says that anything was saved.
 */
export class Downloads {
  readonly #view: PageView;
  readonly #dialog: Dialog;

  constructor(view: PageView) {
    this.#view = view;
    this.#dialog = view.addDialog('download');
  }

  /** `summary` says what is in the file. */
  text(name: string, type: string, text: string, summary: string): void {
    const field = Object.assign(create('textarea'), { value: text, readOnly: true, ariaLabel: name });
    const file = new Blob([text], { type });
    this.#offer(name, file, summary, 'Copy this text into a file instead.', field, copyButton('copy', field));
  }

  picture(name: string, canvas: HTMLCanvasElement): void {
    const image = Object.assign(create('img'), { src: canvas.toDataURL(), alt: name });
    const summary = `${canvas.width}×${canvas.height}`;
    canvas.toBlob((file) => this.#offer(name, file!, summary, 'Copy this picture instead.', image));
  }

  #offer(name: string, file: Blob, summary: string, advice: string, content: Node, ...buttons: Node[]): void {
    download(name, file);
    if (!isInFrame()) {
      this.#view.notify(`Downloading ${name}: ${summary}`);
      return;
    }
    const close = closeButton(() => this.#dialog.close());
    this.#dialog.open(
      create('h2', '', name),
      create('p', '', `If no download has started, this site does not allow them. ${advice}`),
      content,
      create('div', 'row', ...buttons, close),
    );
  }
}
