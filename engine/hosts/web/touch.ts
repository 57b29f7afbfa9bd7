import type { Key } from '../../../inputs/keys.js';
import type { Send, Wants } from '../../play/display.js';
import { Pads } from '../../play/pads.js';
import { addButton, element, whileTouched } from './dom.js';

const DIRECTIONS: readonly Key[] = ['pad-up', 'pad-down', 'pad-left', 'pad-right'];

/** A pad drawn on a touch screen, with only the buttons that the game uses. It acts as the first pad. */
export class TouchControls {
  readonly #root = element('#touch');
  readonly #pad: Pads;
  readonly #pressed = new Set<Key>();
  #stick: [x: number, y: number] = [0, 0];
  #layout = '';

  constructor(send: Send) {
    this.#pad = new Pads(send, 'touch');
    // A phone's keyboard sends no keys, only changes to a text field. The field keeps one character, so that there is something to delete.
    const field = element<HTMLTextAreaElement>('#typing');
    field.value = ' ';
    field.addEventListener('input', () => {
      send({ type: 'text', text: field.value === '' ? '\b' : field.value.slice(1) });
      field.value = ' ';
    });
  }

  offer({ padButtons, typed }: Wants): void {
    const layout = `${padButtons} ${typed}`;
    if (layout === this.#layout) return;
    this.#layout = layout;
    this.#root.replaceChildren();
    if (padButtons.some((key) => DIRECTIONS.includes(key))) this.#addCross();
    for (const key of new Set(padButtons)) if (!DIRECTIONS.includes(key)) this.#addButton(key);
    if (typed) addButton(this.#root, 'abc').addEventListener('click', () => element('#typing').focus());
  }

  /** One surface, so that a thumb can slide from one direction to the next. */
  #addCross(): void {
    const cross = Object.assign(addButton(this.#root, '+'), { id: 'cross' });
    whileTouched(cross, (event) => {
      const { left, top, width, height } = cross.getBoundingClientRect();
      this.#stick = event
        ? [3 * ((event.clientX - left) / width - 0.5), 3 * ((event.clientY - top) / height - 0.5)]
        : [0, 0];
      this.#report();
    });
  }

  #addButton(key: Key): void {
    whileTouched(addButton(this.#root, key.replace('pad-', '')), (event) => {
      if (event) this.#pressed.add(key);
      else this.#pressed.delete(key);
      this.#report();
    });
  }

  #report(): void {
    this.#pad.update([
      { id: 0, model: 'touch', pressed: [...this.#pressed], sticks: { left: this.#stick, right: [0, 0] } },
    ]);
  }
}
