import type { Match } from '../net/client/match.js';
import type { DeviceEvent } from './display.js';

/** Lets a player type their name in a text lobby. It begins only on Tab, so Enter alone still starts the match. */
export class NameEntry {
  readonly #match: Match;
  readonly #onRename: (name: string) => void;
  #isOpen = false;

  constructor(match: Match, onRename: (name: string) => void) {
    this.#match = match;
    this.#onRename = onRename;
  }

  /** The line that asks for the name. */
  get prompt(): string {
    const { name } = this.#match;
    if (this.#isOpen) return `Type your name, then Enter: ${name}_`;
    return name ? 'Press Tab to change your name.' : 'What is your name? Press Tab to type it.';
  }

  /** Returns whether the event was used up. The others see every change at once. */
  hear(event: DeviceEvent): boolean {
    if (this.#match.started) return false;
    if (event.type === 'key' && event.down) {
      const wasOpen = this.#isOpen;
      // Enter also comes as text, which is what closes the entry.
      this.#isOpen = wasOpen ? event.key !== 'escape' : event.key === 'tab';
      return wasOpen || this.#isOpen;
    }
    if (event.type !== 'text' || !this.#isOpen) return false;
    const characters = [...this.#match.name];
    for (const character of event.text) {
      if (character === '\n') this.#isOpen = false;
      else if (character === '\b') characters.pop();
      else if (character >= ' ') characters.push(character);
    }
    this.#match.rename(characters.join(''));
    this.#onRename(this.#match.name);
    return true;
  }
}
