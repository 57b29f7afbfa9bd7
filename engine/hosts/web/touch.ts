import { inWords } from '../../../common/text.js';
import type { Binding, Key } from '../../../inputs/keys.js';
import type { StickSide } from '../../../inputs/row.js';
import type { Frame, Send } from '../../play/display.js';
import { PAD_DIRECTIONS } from '../../play/labels.js';
import { type Axes, Pads } from '../../play/pads.js';
import { button, create, whileTouched } from './dom.js';
import { locate } from './locate.js';

/** How many buttons fit on one side together with a stick. Those that the right side has no room for go to the left. */
const BUTTONS_A_SIDE = 4;

/** A pad on a touch screen, with only what the game uses. It acts as the first pad, and has room of its own beside the picture. */
export class TouchControls {
  readonly left = create('div', 'thumb left');
  readonly right = create('div', 'thumb right');
  readonly #send: Send;
  readonly #openKeyboard: () => void;
  readonly #pad: Pads;
  readonly #pressed = new Set<Key>();
  readonly #sticks: Record<StickSide, Axes> = { left: [0, 0], right: [0, 0] };
  /** What each side was last made from. A side is made again only if that changes, so a thumb stays on its control. */
  readonly #made = new Map<HTMLElement, string>();

  constructor(send: Send, openKeyboard: () => void) {
    this.#send = (event) => send(event.type === 'key' ? { ...event, touch: true } : event);
    this.#openKeyboard = openKeyboard;
    this.#pad = new Pads(this.#send, 'touch');
  }

  draw({ wants: { sticks, typed }, buttons: { touch } }: Frame): void {
    const [hasLeft, hasRight] = [sticks.includes('left'), sticks.includes('right')];
    const directions = touch.filter(({ key }) => PAD_DIRECTIONS.includes(key));
    const right = touch
      .filter((binding) => !directions.includes(binding))
      .sort((a, b) => Number(b.key === 'pad-a') - Number(a.key === 'pad-a'));
    const left = right.splice(BUTTONS_A_SIDE, BUTTONS_A_SIDE);
    this.#fill(this.left, [hasLeft, directions, left], () => [
      ...(hasLeft ? [this.#stick('left')] : directions.length > 0 ? [this.#cross(directions)] : []),
      ...left.map((binding) => this.#button(binding)),
    ]);
    // A game may begin to read text or a stick at any time. Those controls come last, so that no button moves.
    this.#fill(this.right, [hasRight, typed, right], () => [
      ...right.map((binding) => this.#button(binding)),
      ...(typed ? this.#typingButtons() : []),
      ...(hasRight ? [this.#stick('right')] : []),
    ]);
    const rows = Math.ceil(right.length / 2) + Number(typed) + 2 * Number(hasRight);
    this.right.classList.toggle('crowded', rows > 4);
  }

  #fill(parent: HTMLElement, recipe: unknown, make: () => HTMLElement[]): void {
    const text = JSON.stringify(recipe);
    if (this.#made.get(parent) === text) return;
    this.#made.set(parent, text);
    // A control that is removed while it is held never hears the finger leave.
    for (const old of parent.children) old.dispatchEvent(new Event('pointercancel'));
    parent.replaceChildren(...make());
  }

  /** Enter has a button of its own, so that a title that asks for it does not need the keyboard. */
  #typingButtons(): HTMLElement[] {
    const enter = (): void => this.#send({ type: 'text', text: '\n' });
    return [button('type', this.#openKeyboard, 'key main'), button('enter', enter, 'key')];
  }

  /** One surface, so that a thumb can slide from one direction to the next. */
  #cross(directions: readonly Binding[]): HTMLElement {
    const arms = directions.map(({ key, action }) => {
      const direction = key.slice('pad-'.length);
      return create('span', `arm ${direction}`, action === direction ? '' : inWords(action));
    });
    return this.#surface('left', create('div', 'cross', ...arms));
  }

  #stick(side: StickSide): HTMLElement {
    return this.#surface(side, create('div', 'stick', create('span', 'knob')));
  }

  /** Makes an element act as a stick, which is fully tilted when the finger is two thirds of the way to the edge. */
  #surface(side: StickSide, surface: HTMLElement): HTMLElement {
    whileTouched(surface, (event) => {
      const place = event && locate(event, surface, { width: 3, height: 3 });
      const [x, y] = place ? [place.x - 1.5, place.y - 1.5] : [0, 0];
      const length = Math.max(1, Math.hypot(x, y));
      surface.style.cssText = `--x:${x / length};--y:${y / length}`;
      this.#sticks[side] = [x / length, y / length];
      this.#report();
    });
    return surface;
  }

  #button({ key, action }: Binding): HTMLElement {
    const element = button(inWords(action), undefined, key === 'pad-a' ? 'key main' : 'key');
    whileTouched(element, (event) => {
      element.classList.toggle('pressed', event !== undefined);
      if (key.startsWith('pad-')) {
        this.#pressed[event ? 'add' : 'delete'](key);
        this.#report();
      } else {
        this.#send({ type: 'key', key, down: event !== undefined });
      }
    });
    return element;
  }

  #report(): void {
    this.#pad.update([{ id: 0, model: 'touch', pressed: [...this.#pressed], sticks: this.#sticks }]);
  }
}
