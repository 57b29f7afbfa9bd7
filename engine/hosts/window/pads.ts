import type { Key } from '../../../inputs/keys.js';
import type { Send } from '../../play/display.js';
import { Pads } from '../../play/pads.js';
import type { Sdl, SdlPad } from './sdl.js';

// biome-ignore format: a table
const BUTTONS: Readonly<Record<string, Key>> = {
  dpadUp: 'pad-up', dpadDown: 'pad-down', dpadLeft: 'pad-left', dpadRight: 'pad-right', a: 'pad-a', b: 'pad-b', x: 'pad-x',
  y: 'pad-y', leftShoulder: 'pad-l', rightShoulder: 'pad-r', start: 'pad-start', back: 'pad-select',
};

/** The binding reports a trigger at rest as 0.5 on most pads, and as 0 on the others. */
function pullOf(trigger: number): number {
  return Math.max(0, 2 * trigger - 1);
}

/** Keeps every SDL controller open as it comes and goes. */
export class SdlPads {
  readonly #controllers: Sdl['controller'];
  readonly #pads: Pads;
  /** Null for one that could not be opened, so that it is not tried on every poll. */
  readonly #open = new Map<number, SdlPad | null>();

  constructor(controllers: Sdl['controller'], send: Send) {
    this.#controllers = controllers;
    this.#pads = new Pads(send);
  }

  poll(): void {
    const readings = this.#controllers.devices.flatMap((device) => {
      if (!this.#open.has(device.id)) this.#open.set(device.id, this.#tryToOpen(device));
      const pad = this.#open.get(device.id);
      if (!pad || pad.closed) return [];
      const { buttons, axes } = pad;
      const pressed = Object.entries(BUTTONS).flatMap(([name, key]) => (buttons[name] ? [key] : []));
      const sticks = { left: [axes.leftStickX, axes.leftStickY], right: [axes.rightStickX, axes.rightStickY] } as const;
      const triggers = [pullOf(axes.leftTrigger), pullOf(axes.rightTrigger)] as const;
      return [{ id: device.id, model: device.guid ?? '', pressed, sticks, triggers }];
    });
    this.#pads.update(readings);
  }

  close(): void {
    for (const pad of this.#open.values()) if (pad && !pad.closed) pad.close();
  }

  #tryToOpen(device: Sdl['controller']['devices'][number]): SdlPad | null {
    try {
      return this.#controllers.openDevice(device);
    } catch {
      return null;
    }
  }
}
