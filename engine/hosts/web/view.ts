import { now } from '../../../common/system/time.js';
import type { Key } from '../../../inputs/keys.js';
import type { DeviceEvent, Display, Frame, Send } from '../../play/display.js';
import { Pads } from '../../play/pads.js';
import { readingTime } from '../../play/plain-screen.js';
import { Dialog } from './dialog.js';
import { create, linkControls, setHidden, setText, showText } from './dom.js';
import { readPads } from './gamepads.js';
import { listenToKeyboard } from './keyboard.js';
import { followSize } from './layout.js';
import { Picture } from './picture.js';
import { listenToPointer } from './pointer.js';
import { WebSpeaker } from './speaker.js';
import { STYLE } from './style.js';
import { TouchControls } from './touch.js';
import { createTypingField } from './typing.js';

export interface ViewOptions {
  /** The game is all that the page is for. It takes the focus when the page gets it, and a pad needs no click first. */
  readonly ownsPage?: boolean;
  /** The game waits behind "click to play" while it does not have the focus. */
  readonly pauseOnBlur?: boolean;
}

/** A game's display inside an element: its picture, input devices, sound and messages. The game may run here or in a server. */
export class PageView implements Display {
  readonly #lifetime = new AbortController();
  /** It is aborted when the view is closed. Add every listener outside `root` with it. */
  readonly signal = this.#lifetime.signal;
  readonly root = Object.assign(create('div', 'rcade', create('style', '', STYLE)), { tabIndex: -1 });
  /** The game hears keys while the focus is inside this element. */
  readonly stage = Object.assign(create('div', 'stage'), { tabIndex: 0, role: 'application', ariaLabel: 'Game' });
  /** A column over the top of the picture, for messages and small controls. */
  readonly hud = create('div', 'hud');
  /** The status line. It is always up to date, but hidden until something shows it. */
  readonly status = Object.assign(create('pre', 'status'), { hidden: true });
  readonly speaker = new WebSpeaker(this.root, this.signal);
  /** Each is called with every frame that is drawn. */
  readonly frameListeners: ((frame: Frame) => void)[] = [];
  readonly send: Send;
  /** The frame that is shown. */
  frame: Frame | undefined;
  /** Whether the touch controls are shown. They appear on a phone, and anywhere else with the first touch. */
  hasTouch = false;
  readonly #options: ViewOptions;
  readonly #picture = new Picture(this.signal, () => this.hasTouch);
  readonly #error = Object.assign(create('pre', 'chip error'), { role: 'alert' });
  readonly #notice = Object.assign(create('div', 'chip notice'), { role: 'status' });
  /** The status line says this too, but it is hidden during play. */
  readonly #unsaved = Object.assign(create('div', 'unsaved', 'not saved'), { hidden: true });
  /** Says "Click to play" while the game does not have the focus. */
  readonly #veil = create('div', 'overlay veil', create('div', 'chip'));
  readonly #field: HTMLTextAreaElement;
  readonly #touch: TouchControls;
  readonly #pads: Pads;
  readonly #dialogs: Dialog[] = [];
  readonly #panel: Dialog;
  #ownNotice = { text: '', until: 0 };
  #hasFocus = false;

  constructor(parent: Element, send: Send, options: ViewOptions = {}) {
    const { root, stage, signal } = this;
    this.send = send;
    this.#options = options;
    this.#field = createTypingField(send, () => this.hasTouch);
    this.#touch = new TouchControls(send, () => this.#field.focus());
    this.#pads = new Pads((event) => this.#hearPad(event));
    stage.append(this.#picture.element, this.#field);
    this.hud.append(this.status, this.#error, this.#notice, this.#unsaved);
    root.append(stage, this.#veil, this.hud);
    this.#panel = this.addDialog('panel', false);
    this.#veil.classList.toggle('hint', !options.pauseOnBlur);
    parent.append(root);
    followSize(root, signal);

    const uses = (key: Key): boolean => [this.frame?.buttons.game, this.frame?.buttons.controls].flat().includes(key);
    listenToKeyboard(send, { target: stage, field: this.#field, uses });
    listenToPointer(this.#picture.canvas, send, (key) => this.#hasFocus && uses(key));
    this.#listenForFocus();
    document.addEventListener('visibilitychange', () => this.#refresh(), { signal });
    if (matchMedia('(pointer: coarse)').matches) this.#useTouch();
    this.#drawMessages();
    // A frame must not take the focus from the page around it, so it waits for a click.
    queueMicrotask(() =>
      options.ownsPage && (window === top || document.hasFocus()) ? this.focus() : this.#refresh(),
    );
  }

  /** The events that tell a new session whether the player is away, and whether they use a touch screen. */
  get initialEvents(): DeviceEvent[] {
    return this.hasTouch ? [this.#awayEvent, { type: 'device', device: 'touch' }] : [this.#awayEvent];
  }

  draw(frame: Frame): void {
    const before = this.frame;
    this.frame = frame;
    if (frame.screen.width !== before?.screen.width || frame.screen.height !== before.screen.height)
      this.#setAspectRatio();
    this.#picture.draw(frame);
    setText(this.status, frame.status);
    setHidden(this.#unsaved, frame.unsaved === undefined);
    const panelOf = (it?: Frame): string => (it && !it.help ? it.panel.join('\n') : '');
    if (panelOf(frame) !== panelOf(before))
      this.showPanel(panelOf(frame), ...(frame.link ? linkControls(frame.link) : []));
    if (frame.wants.typed !== before?.wants.typed) this.#moveKeysToField(frame.wants.typed && !this.hasTouch);
    if (this.hasTouch) this.#touch.draw(frame);
    this.#drawMessages();
    for (const listener of this.frameListeners) listener(frame);
  }

  /** Call it on every animation frame, even while no game runs. */
  poll(): void {
    // Every game in a page can read every pad, so only the one with the focus may.
    this.#pads.update(this.#hasFocus || this.#options.ownsPage ? readPads() : []);
    this.#drawMessages();
  }

  /** Shows a notice of the page's own, beside any of the session's. */
  notify(text: string, seconds: number = readingTime(text)): void {
    this.#ownNotice = { text, until: now() + seconds };
  }

  /** Covers the picture with text and any buttons, or uncovers it if the text is empty. */
  showPanel(text: string, ...buttons: HTMLElement[]): void {
    if (text)
      this.#panel.open(create('pre', '', text), ...(buttons.length > 0 ? [create('div', 'row', ...buttons)] : []));
    else this.#panel.close();
  }

  /** Makes a closed dialog, which lies over the earlier ones. Nothing that is typed into it reaches the game. */
  addDialog(className: string, isModal = true): Dialog {
    const dialog = new Dialog(className, isModal, (hadFocus) =>
      hadFocus || this.#hasFocus ? this.focus() : this.#refresh(),
    );
    this.#dialogs.push(dialog);
    this.root.append(dialog.overlay);
    return dialog;
  }

  /** Keeps a square of this size free in the top right corner. If the picture leaves no room, the root gets the class `full`. */
  keepCornerFree(size: number): void {
    this.#picture.keepCornerFree(size, (isFree) => this.root.classList.toggle('full', !isFree));
  }

  addStyle(css: string): void {
    this.root.append(create('style', '', css));
  }

  /** Gives the focus to the topmost modal dialog, or else to the game. */
  focus(): void {
    const card = this.#modal?.card;
    const target = card ?? (this.#field.tabIndex === 0 ? this.#field : this.stage);
    this.stage.inert = card !== undefined;
    const isInside = (card ?? target).matches(':focus-within');
    if (!isInside) (card?.querySelector<HTMLElement>('[autofocus], .primary') ?? target).focus({ preventScroll: true });
    this.#hasFocus = true;
    this.#refresh();
  }

  /** Presses and releases one of the session's controls, by its name. */
  pressControl(name: string): void {
    for (const down of [true, false]) this.send({ type: 'control', name, down });
  }

  toggleFullscreen(): void {
    const change = document.fullscreenElement ? document.exitFullscreen() : this.root.requestFullscreen?.();
    (change ?? Promise.reject()).catch(() => this.notify('The browser does not allow fullscreen here.'));
  }

  close(): void {
    this.#lifetime.abort();
    this.speaker.close();
    this.root.remove();
  }

  get #modal(): Dialog | undefined {
    return this.#dialogs.filter(({ isModal, isOpen }) => isModal && isOpen).at(-1);
  }

  get #awayEvent(): DeviceEvent {
    const isBlurred = this.#options.pauseOnBlur === true && !this.#hasFocus;
    return { type: 'away', away: document.hidden || isBlurred || this.#modal !== undefined };
  }

  #listenForFocus(): void {
    const { root, signal } = this;
    const keepsFocus = ({ target }: Event): boolean => (target as Element).closest('.card, .error, input') !== null;
    root.addEventListener('focusin', ({ target }) => {
      this.#hasFocus = true;
      if (target === root) this.focus();
      else this.#refresh();
    });
    root.addEventListener('focusout', ({ relatedTarget }) => {
      this.#hasFocus = root.contains(relatedTarget as Node | null);
      this.#refresh();
    });
    // A button that took the focus on a click would be pressed again by the game's Space key.
    root.onmousedown = (event) => void (keepsFocus(event) || event.preventDefault());
    root.onpointerdown = (event) => {
      if (event.pointerType === 'touch') this.#useTouch();
      if (!keepsFocus(event) && !this.#veil.contains(event.target as Node)) this.focus();
    };
    this.#veil.onclick = () => this.focus();
    if (this.#options.ownsPage)
      addEventListener('focus', () => document.activeElement === document.body && this.focus(), { signal });
  }

  #hearPad(event: DeviceEvent): void {
    if (event.type === 'key' && event.down) {
      this.speaker.wake();
      if (!this.#hasFocus) this.focus();
    }
    const isBack = event.type === 'key' && event.down && event.key === 'pad-b';
    const close =
      isBack &&
      this.#dialogs
        .filter(({ isOpen }) => isOpen)
        .at(-1)
        ?.card.querySelector<HTMLElement>('.close');
    if (close) close.click();
    else this.send(event);
  }

  #useTouch(): void {
    this.send({ type: 'device', device: 'touch' });
    if (this.hasTouch) return;
    this.hasTouch = true;
    this.stage.append(this.#touch.left, this.#touch.right);
    this.#setAspectRatio();
  }

  /** The ratio has an effect only if the parent has no height of its own. */
  #setAspectRatio(): void {
    const { width = 4, height = 3 } = this.frame?.screen ?? {};
    this.root.style.aspectRatio = this.hasTouch ? '4 / 5' : `${width} / ${height}`;
  }

  /** On a phone, the field gets the focus only on request, because that brings up the keyboard. */
  #moveKeysToField(toField: boolean): void {
    this.#field.tabIndex = toField ? 0 : -1;
    this.stage.tabIndex = toField ? -1 : 0;
    if (toField && this.#hasFocus) this.focus();
  }

  /** Call it when the focus, a dialog or the tab's visibility changes. It updates the veil, and tells the session. */
  #refresh(): void {
    if (this.signal.aborted) return;
    const needsNoFocus = this.hasTouch && !this.#options.pauseOnBlur;
    this.stage.inert = this.#modal !== undefined;
    setHidden(this.#veil, this.#hasFocus || needsNoFocus || this.#dialogs.some(({ isOpen }) => isOpen));
    setText(this.#veil.firstChild as HTMLElement, this.hasTouch ? 'Tap to play' : 'Click to play');
    this.send(this.#awayEvent);
  }

  #drawMessages(): void {
    const own = now() < this.#ownNotice.until ? [this.#ownNotice.text] : [];
    if (this.hasTouch && this.speaker.isRefused) own.push('Tap for sound');
    showText(this.#error, this.frame?.error?.join('\n') ?? '');
    showText(this.#notice, [...own, ...(this.frame?.notice ?? [])].join('\n'));
  }
}
