import type { Key } from '../../../inputs/keys.js';
import type { Frame } from '../../play/display.js';
import { type EntryView, MAX_LEVEL, type MenuEvent, type MenuView } from '../../play/menu/page.js';
import { CONTROLS_STYLE } from './controls-style.js';
import type { Dialog } from './dialog.js';
import { button, create, iconButton, setHidden, setText } from './dom.js';
import { addHelp } from './help.js';
import { listenToKeyboard } from './keyboard.js';
import type { PageView } from './view.js';

/** Milliseconds after the mouse last moved at which the menu button fades. */
const IDLE_TIME = 3000;
/** The size of the menu button with its margin, in CSS pixels. */
const CORNER = 36;

/** Shows a session's menu with real buttons, and the small button that opens it. The focus follows the menu's cursor. */
export class MenuDialog {
  readonly #view: PageView;
  readonly #button: HTMLElement;
  readonly #dialog: Dialog;
  /** One button or slider for each entry. */
  #controls: (HTMLButtonElement | HTMLInputElement)[] = [];
  /** What the dialog was built from. Values change in place, so that a finger stays on its slider. */
  #layout = '';
  #shown = '';
  #pointedAt = performance.now();
  #isMovingFocus = false;

  constructor(view: PageView) {
    this.#view = view;
    this.#button = Object.assign(
      iconButton('menu', 'menu-button', () => view.pressControl('menu')),
      { hidden: true },
    );
    addHelp(view);
    this.#dialog = view.addDialog('menu');
    const { overlay, card } = this.#dialog;
    overlay.onclick = ({ target }) => void (target === overlay && view.pressControl('menu'));
    const uses = (key: Key): boolean => view.frame?.menu?.captures || !!view.frame?.buttons.controls.includes(key);
    listenToKeyboard(view.send, { target: card, uses });
    view.addStyle(CONTROLS_STYLE);
    view.hud.prepend(this.#button);
    view.root.addEventListener('pointermove', () => {
      this.#pointedAt = performance.now();
    });
    view.frameListeners.push((frame) => this.#draw(frame));
  }

  /** Takes the menu away until the next frame, for when the session has stopped. */
  hide(): void {
    this.#show(undefined);
    this.#button.hidden = true;
  }

  #draw({ menu, travel, buttons }: Frame): void {
    // No other control has this key.
    const hasMenu = buttons.controls.includes('escape');
    if (hasMenu && this.#button.hidden) this.#view.keepCornerFree(CORNER);
    setHidden(this.#button, !hasMenu);
    // On a touch screen the button stays, because no mouse can bring it back.
    const isIdle = performance.now() - this.#pointedAt > IDLE_TIME && !travel && !this.#view.hasTouch;
    this.#button.classList.toggle('idle', isIdle);
    this.#show(menu);
  }

  #show(menu: MenuView | undefined): void {
    const shown = JSON.stringify(menu) ?? '';
    if (shown === this.#shown) return;
    const layout = menu ? JSON.stringify([menu.title, menu.notes, menu.entries.map(({ label }) => label)]) : '';
    const isNew = layout !== this.#layout;
    [this.#shown, this.#layout] = [shown, layout];
    if (menu) this.#update(menu, isNew);
    else this.#dialog.close();
  }

  #update(menu: MenuView, isNew: boolean): void {
    this.#isMovingFocus = true;
    if (isNew) this.#build(menu);
    for (const [index, entry] of menu.entries.entries()) showEntry(this.#controls[index]!, entry);
    if (this.#view.root.matches(':focus-within')) this.#controls[menu.cursor]!.focus();
    this.#isMovingFocus = false;
  }

  #build({ title, notes, entries, columns }: MenuView): void {
    this.#controls = entries.map((entry, index) => this.#controlFor(entry, index));
    const [leave, ...rest] = this.#controls;
    const rows = rest.map((control, index) =>
      control.type === 'range' ? create('label', '', entries[index + 1]!.label, control) : control,
    );
    this.#dialog.card.ariaLabel = title;
    this.#dialog.open(
      create('div', 'heading', create('h2', '', title), leave!),
      ...notes.map((note) => create('p', '', note)),
      create('div', columns > 1 ? 'items wide' : 'items', ...rows),
    );
  }

  #controlFor({ label, level }: EntryView, entry: number): HTMLButtonElement | HTMLInputElement {
    const send = (action: MenuEvent['action']): void => this.#view.send({ type: 'menu', entry, action });
    const slider = Object.assign(create('input'), { type: 'range', max: MAX_LEVEL });
    slider.oninput = () => send(slider.valueAsNumber);
    const control = level === undefined ? button(label, () => send('choose'), entry === 0 ? 'primary' : '') : slider;
    // Tab and screen readers move the focus by themselves, and the cursor follows.
    control.onfocus = () => this.#isMovingFocus || send('point');
    return control;
  }
}

function showEntry(control: HTMLButtonElement | HTMLInputElement, { value, on, level, key }: EntryView): void {
  if (level !== undefined) {
    Object.assign(control, { value: level, ariaValueText: `${(100 * level) / MAX_LEVEL}%` });
    return;
  }
  control.ariaPressed = on?.toString() ?? null;
  if (key) control.dataset.key = key;
  if (value !== undefined) setText(control.querySelector('span') ?? control.appendChild(create('span')), ` ${value}`);
}
