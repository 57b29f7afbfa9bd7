import type { DeviceEvent } from './display.js';
import type { Playable } from './game-session.js';

/**
 * Holds device events until the loop's next turn, so that whatever they make the cartridge do happens
 * inside the loop.
 */
export class EventQueue {
  readonly #events: DeviceEvent[] = [];

  readonly send = (event: DeviceEvent): void => {
    this.#events.push(event);
  };

  /** Whether a request to quit is waiting. */
  get hasQuit(): boolean {
    return this.#events.some(({ type }) => type === 'quit');
  }

  deliverTo(session: Playable | undefined): void {
    if (session?.acceptsText === false && this.#events.some(({ type }) => type === 'text')) return;
    for (const event of this.#events.splice(0)) session?.hear(event);
  }
}
