import { messageOf, UserError } from '../../../inputs/errors.js';
import type { AnyROM } from '../../core/rom.js';
import type { Size } from '../../core/types.js';
import { type Controller, type Display, type Frame, printable, sameFrame } from '../../play/display.js';
import { compose, heightOfLines } from './compose.js';
import { KEY_OF_SCANCODE, loadSdl, type Sdl, type SdlKeyEvent, type SdlWindow } from './sdl.js';

/** Plays in an SDL window. The constructor throws a UserError that gives the reason if there can be none. */
export class WindowDisplay implements Display {
  readonly #window: SdlWindow;
  readonly #controller: Controller;
  /** Scancodes, since two of them can be one key, such as left and right shift. */
  readonly #down = new Set<number>();
  #shown: Frame | undefined;

  constructor(controller: Controller, rom: AnyROM) {
    const sdl = loadSdl();
    this.#controller = controller;
    try {
      // Waiting for the monitor would tie the game's input and clock to its refresh rate.
      this.#window = sdl.video.createWindow({
        title: printable(rom.name),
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
      controller.blur();
    });
    this.#window.on('close', () => controller.quit());
    for (const damage of ['expose', 'resize'] as const) this.#window.on(damage, () => this.#forget());
  }

  draw(frame: Frame): void {
    if (this.#window.destroyed || sameFrame(frame, this.#shown)) return;
    this.#shown = frame;
    const { width, height, unit, pixels } = compose(frame, {
      width: this.#window.pixelWidth,
      height: this.#window.pixelHeight,
    });
    const dstRect = { x: 0, y: 0, width: width * unit, height: height * unit };
    this.#window.render(width, height, 4 * width, 'rgb888', Buffer.from(pixels.buffer), {
      scaling: 'nearest',
      dstRect,
    });
  }

  toggleFullscreen(): void {
    this.#window.setFullscreen(!this.#window.fullscreen);
  }

  close(): void {
    if (!this.#window.destroyed) this.#window.destroy();
  }

  #forget(): void {
    this.#shown = undefined;
  }

  #hear({ scancode, repeat, ctrl, key: label }: SdlKeyEvent, down: boolean): void {
    const key = KEY_OF_SCANCODE.get(scancode);
    if (down && ctrl && label === 'q') this.#controller.quit();
    if (!key || repeat) return;
    if (down) this.#down.add(scancode);
    else this.#down.delete(scancode);
    this.#controller.key(
      key,
      [...this.#down].some((other) => KEY_OF_SCANCODE.get(other) === key),
    );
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
  return { width, height: height + heightOfLines(2, { width, height: height + heightOfLines(2, { width, height }) }) };
}
