import type { Frame, Help, HelpRow } from '../../play/display.js';
import { CONTROLS_STYLE } from './controls-style.js';
import type { Dialog } from './dialog.js';
import { button, create, setHidden, setText } from './dom.js';
import type { PageView } from './view.js';

/** Milliseconds after the mouse last moved at which the menu button fades, so that it does not hide a corner of the game. */
const IDLE_TIME = 3000;

/** A button that shows a picture. Its label is for screen readers and tooltips. */
export function iconButton(label: string, className: string, onClick?: () => void): HTMLButtonElement {
  return Object.assign(button('', onClick, `icon ${className}`), { ariaLabel: label, title: label });
}

/** The one small button over a game, and the menu that it opens. The button appears once the menu has an item. */
export class Menu {
  readonly #view: PageView;
  readonly #items = create('div', 'items');
  readonly #button = iconButton('menu', 'menu-button', () => this.#toggle());
  readonly #dialog: Dialog;
  readonly #help: Dialog;
  #shownHelp = '';
  #pointedAt = performance.now();

  constructor(view: PageView, title: string) {
    this.#view = view;
    this.#help = view.addDialog('help', false);
    this.#dialog = view.addDialog('menu');
    const resume = button('resume', () => this.#dialog.close(), 'primary');
    this.#dialog.card.append(create('div', 'heading', create('h2', '', title), resume), this.#items);
    this.#dialog.overlay.onclick = ({ target }) => void (target === this.#dialog.overlay && this.#dialog.close());
    this.#button.hidden = true;
    view.addStyle(CONTROLS_STYLE);
    view.hud.prepend(this.#button);
    view.root.addEventListener('keydown', (event) => this.#hearKey(event));
    view.root.addEventListener('pointermove', () => {
      this.#pointedAt = performance.now();
    });
    view.frameListeners.push((frame) => this.#draw(frame));
  }

  /** Adds an item, which closes the menu and then acts. Set `hidden` on the button that it returns to take it away. */
  add(label: string, action: () => void): HTMLButtonElement {
    this.#button.hidden = false;
    return this.#items.appendChild(
      button(label, () => {
        this.#dialog.close();
        action();
      }),
    );
  }

  /** Adds an item that presses one of the session's controls, by the control's name. */
  addControl(label: string, name: string): HTMLButtonElement {
    return this.add(label, () => pressControl(this.#view, name));
  }

  /** Adds the items that suit any session: help, sound, and fullscreen if it is wanted and the browser allows it here. */
  addBasics({ fullscreen = true, sound = true } = {}): void {
    const { speaker } = this.#view;
    this.addControl('help', 'help');
    const mute = this.add('mute', () => {
      speaker.muted = !speaker.muted;
      setText(mute, speaker.muted ? 'unmute' : 'mute');
    });
    setHidden(mute, !sound);
    if (fullscreen && document.fullscreenEnabled) this.add('fullscreen', () => this.#view.toggleFullscreen());
  }

  #toggle(): void {
    if (this.#dialog.isOpen) this.#dialog.close();
    else this.#dialog.open();
  }

  #hearKey(event: KeyboardEvent): void {
    const { frame, stage } = this.#view;
    if (event.key !== 'Escape' || event.repeat || event.isComposing || this.#button.hidden) return;
    const isTaken = frame?.help || [frame?.buttons.game, frame?.buttons.controls].flat().includes('escape');
    if (this.#dialog.isOpen || (stage.contains(event.target as Node) && !isTaken)) this.#toggle();
  }

  #draw({ help, travel }: Frame): void {
    // On a touch screen the button stays, because no mouse can bring it back.
    const isIdle = performance.now() - this.#pointedAt > IDLE_TIME && !travel && !this.#view.hasTouch;
    this.#button.classList.toggle('idle', isIdle);
    const text = JSON.stringify(help) ?? '';
    if (text === this.#shownHelp) return;
    this.#shownHelp = text;
    if (help) this.#help.open(...this.#helpContent(help));
    else this.#help.close();
  }

  #helpContent({ title, game, engine }: Help): HTMLElement[] {
    const close = button('close', () => pressControl(this.#view, 'help'), 'primary');
    const tables = [game, engine].filter((rows) => rows.length > 0).map(tableOf);
    return [create('div', 'heading', create('h2', '', title), close), create('div', 'tables', ...tables)];
  }
}

export function pressControl({ send }: PageView, name: string): void {
  for (const down of [true, false]) send({ type: 'control', name, down });
}

function tableOf(rows: readonly HelpRow[]): HTMLElement {
  const cells = rows.flatMap(([buttons, meaning]) => [
    create('dt', '', meaning),
    create('dd', '', ...buttons.map((name) => create('kbd', '', name))),
  ]);
  return create('dl', '', ...cells);
}
