import { create } from './dom.js';

/** A card over the game. Make one with `PageView.addDialog`. */
export class Dialog {
  readonly card: HTMLElement;
  readonly overlay: HTMLElement;
  /** A modal dialog takes the keyboard, and pauses a local game. Behind any other, the game goes on hearing keys. */
  readonly isModal: boolean;
  readonly #onChange: (hadFocus: boolean) => void;

  constructor(className: string, isModal: boolean, onChange: (hadFocus: boolean) => void) {
    this.card = Object.assign(create('div', `card ${className}`), { role: 'dialog' });
    if (isModal) this.card.tabIndex = -1;
    this.overlay = Object.assign(create('div', 'overlay', this.card), { hidden: true });
    this.isModal = isModal;
    this.#onChange = onChange;
  }

  get isOpen(): boolean {
    return !this.overlay.hidden;
  }

  /** Opens the dialog. Any content replaces what it had. */
  open(...content: (Node | string)[]): void {
    this.#change(false, content);
  }

  close(): void {
    if (this.isOpen) this.#change(true, []);
  }

  #change(hidden: boolean, content: readonly (Node | string)[]): void {
    // Removing the element that has the focus takes the focus out of the game, so the view has to put it back.
    const hadFocus = this.card.matches(':focus-within');
    if (content.length > 0) this.card.replaceChildren(...content);
    this.overlay.hidden = hidden;
    this.#onChange(hadFocus);
  }
}
