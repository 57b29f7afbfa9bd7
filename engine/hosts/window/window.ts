import { messageOf, UserError } from '../../../common/errors.js';
import { printable } from '../../../common/text.js';
import type { AnyROM } from '../../core/rom.js';
import type { Size } from '../../helpers/size.js';
import { type Display, type Frame, MOUSE_BUTTONS, type Send, sameFrame, TYPED_BY_KEY } from '../../play/display.js';
import { menuEventAt } from '../../play/menu-text.js';
import { iconOf } from '../../render/palette/icon.js';
import type { Bitmap } from '../../render/raster/bitmap.js';
import { type Canvas, compose, heightOfLines } from './compose.js';
import { SdlPads } from './pads.js';
import { KEY_OF_SCANCODE, loadSdl, type Sdl, type SdlKeyEvent, type SdlWindow } from './sdl.js';

const ICON_SIZE = 128;

/** Plays in an SDL window. The constructor throws a UserError that gives the reason if no window can be opened. */
export class WindowDisplay implements Display {
  readonly #window: SdlWindow;
  readonly #send: Send;
  readonly #pads: SdlPads;
  /** The scancodes that are down. Two of them can be one key, such as left and right shift. */
  readonly #down = new Set<number>();
  /** Without one of its own, a game has its first frame as its icon. */
  readonly #icon: Bitmap | undefined;
  #hasIcon = false;
  #shown: Frame | undefined;
  #picture: Canvas['picture'] = { left: 0, top: 0, scale: 1 };
  #menu: Canvas['menu'];

  constructor(send: Send, rom: AnyROM) {
    const sdl = loadSdl();
    // With no display, SDL picks a driver whose windows nobody can see.
    if (['offscreen', 'dummy', 'evdev'].includes(sdl.info.drivers.video.current ?? 'dummy')) {
      throw new UserError('there is no display to open one on');
    }
    this.#send = send;
    this.#icon = rom.icon;
    this.#pads = new SdlPads(sdl.controller, send);
    try {
      // Waiting for the monitor would tie the game's input and clock to its refresh rate.
      this.#window = sdl.video.createWindow({
        title: printable(rom.title),
        ...firstSize(rom.screen, sdl),
        resizable: true,
        vsync: false,
      });
    } catch (error) {
      throw new UserError(`SDL could not open one: ${messageOf(error)}`);
    }
    this.#window.on('keyDown', (event) => this.#hear(event, true));
    this.#window.on('keyUp', (event) => this.#hear(event, false));
    this.#window.on('blur', () => {
      this.#down.clear();
      send({ type: 'blur' });
    });
    this.#window.on('textInput', ({ text }) => send({ type: 'text', text }));
    for (const type of ['mouseMove', 'mouseButtonDown', 'mouseButtonUp'] as const) {
      this.#window.on(type, ({ x, y, button = 0 }) => {
        const [key, down] = [MOUSE_BUTTONS[button - 1], type === 'mouseButtonDown'];
        this.#point(x, y, down && key === 'mouse-left');
        if (key && !(this.#menu && down)) send({ type: 'key', key, down });
      });
    }
    this.#window.on('mouseWheel', ({ dy }) => {
      if (dy === 0) return;
      for (const down of [true, false]) send({ type: 'key', key: dy > 0 ? 'wheel-up' : 'wheel-down', down });
    });
    this.#window.on('leave', () => send({ type: 'point', x: -1, y: -1 }));
    this.#window.on('close', () => send({ type: 'quit' }));
    for (const damage of ['expose', 'resize'] as const) this.#window.on(damage, () => this.#forget());
  }

  draw(frame: Frame): void {
    if (this.#window.destroyed || sameFrame(frame, this.#shown)) return;
    this.#shown = frame;
    if (!this.#hasIcon) this.#showIcon(frame);
    const { width, height, unit, pixels, picture, menu } = compose(frame, {
      width: this.#window.pixelWidth,
      height: this.#window.pixelHeight,
    });
    [this.#picture, this.#menu] = [picture, menu];
    const dstRect = { x: 0, y: 0, width: width * unit, height: height * unit };
    this.#window.render(width, height, 4 * width, 'rgb888', Buffer.from(pixels.buffer), {
      scaling: 'nearest',
      dstRect,
    });
  }

  poll(): void {
    this.#pads.poll();
  }

  toggleFullscreen(): void {
    if (!this.#window.destroyed) this.#window.setFullscreen(!this.#window.fullscreen);
  }

  close(): void {
    this.#pads.close();
    if (!this.#window.destroyed) this.#window.destroy();
  }

  #showIcon({ screen, palette }: Frame): void {
    const rgba = iconOf(this.#icon ?? screen, palette, { size: ICON_SIZE });
    this.#window.setIcon(ICON_SIZE, ICON_SIZE, 4 * ICON_SIZE, 'rgba32', Buffer.from(rgba.buffer));
    this.#hasIcon = true;
  }

  #point(x: number, y: number, isClick: boolean): void {
    const { left, top, scale } = this.#picture;
    const density = this.#window.pixelWidth / this.#window.width;
    const touch = this.#menu && menuEventAt(this.#menu.text, this.#menu.cellAt(x * density, y * density), isClick);
    if (touch) this.#send(touch);
    if (this.#menu) return;
    this.#send({
      type: 'point',
      x: Math.floor((x * density - left) / scale),
      y: Math.floor((y * density - top) / scale),
    });
  }

  #forget(): void {
    this.#shown = undefined;
  }

  #hear({ scancode, repeat, ctrl, super: command, key: label }: SdlKeyEvent, down: boolean): void {
    const key = KEY_OF_SCANCODE.get(scancode);
    if (down && (ctrl || command) && label === 'q') this.#send({ type: 'quit' });
    const text = down && key && TYPED_BY_KEY[key];
    if (text) this.#send({ type: 'text', text });
    if (!key || repeat) return;
    if (down) this.#down.add(scancode);
    else this.#down.delete(scancode);
    this.#send({ type: 'key', key, down: [...this.#down].some((other) => KEY_OF_SCANCODE.get(other) === key) });
  }
}

/** About two thirds of the desktop, at a whole scale. */
function firstSize(screen: Size, sdl: Sdl): Size {
  const desktop = sdl.video.displays[0]?.usable ?? { width: 1280, height: 720 };
  const fit = Math.floor(Math.min((0.7 * desktop.width) / screen.width, (0.7 * desktop.height) / screen.height));
  const scale = Math.max(1, fit > 4 ? fit - (fit % 2) : fit);
  const width = Math.max(400, screen.width * scale);
  const height = Math.max(200, screen.height * scale);
  // The text grows with the window, so it is measured in one that already has room for it.
  return { width, height: height + heightOfLines(3, { width, height: height + heightOfLines(3, { width, height }) }) };
}
