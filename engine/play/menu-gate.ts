import type { Key } from '../../inputs/keys.js';
import { MENU } from './dispatcher.js';
import { type DeviceEvent, MOUSE_BUTTONS, type Send } from './display.js';
import type { Menu } from './menu/menu.js';

/** If the game uses one of these, holding it opens the menu. */
export const HELD_FOR_MENU: readonly Key[] = ['escape', 'pad-start'];
/** In seconds. It is longer than a terminal that reports no releases takes a tap to last. */
const HOLD_TIME = 1;

type KeyEvent = DeviceEvent & { readonly type: 'key' };
type StickEvent = DeviceEvent & { readonly type: 'stick' };

interface Press {
  readonly event: KeyEvent;
  readonly time: number;
  /** The game has heard the press, and not yet its release. */
  inGame: boolean;
}

/** Sends each device event to the menu while that is open, and otherwise to the game. */
export class MenuGate {
  readonly #menu: Menu;
  readonly #toGame: Send;
  readonly #now: () => number;
  readonly #presses = new Map<string, Press>();
  /** The last position that the game has heard of each stick. */
  readonly #sticks = new Map<string, StickEvent>();

  constructor(menu: Menu, toGame: Send, now: () => number) {
    this.#menu = menu;
    this.#toGame = toGame;
    this.#now = now;
  }

  /** Whether a key that opens the menu has been held for long enough. */
  get isAskedFor(): boolean {
    for (const { event, time, inGame } of this.#presses.values())
      if (inGame && !event.touch && HELD_FOR_MENU.includes(event.key) && this.#now() - time >= HOLD_TIME) return true;
    return false;
  }

  hear(event: DeviceEvent): void {
    const menu = this.#menu;
    if (event.type === 'key') this.#key(event);
    else if (event.type === 'menu') menu.touch(event);
    else if (menu.isOpen && event.type === 'control' && event.down && event.name === MENU.name) menu.close();
    else if (!this.#isWithheld(event)) this.#pass(event);
  }

  /** Tells the game that every button is up and every stick is at rest. */
  releaseAll(): void {
    for (const press of this.#presses.values()) {
      if (press.inGame) this.#toGame({ ...press.event, down: false });
      press.inGame = false;
    }
    for (const stick of this.#sticks.values()) this.#toGame({ ...stick, x: 0, y: 0 });
    this.#sticks.clear();
  }

  #isWithheld({ type }: DeviceEvent): boolean {
    if (this.#menu.isOpen) return type === 'text' || type === 'point' || type === 'stick';
    if (type !== 'text') return false;
    // The key that has closed the menu may type too.
    const newest = [...this.#presses.values()].at(-1);
    return newest?.inGame === false && newest.event.pad === undefined;
  }

  #pass(event: DeviceEvent): void {
    if (event.type === 'stick') this.#sticks.set(`${event.pad} ${event.side}`, event);
    if (event.type === 'blur')
      for (const [id, press] of this.#presses) if (press.event.pad === undefined) this.#presses.delete(id);
    this.#toGame(event);
  }

  #key(event: KeyEvent): void {
    const id = `${event.pad} ${event.key} ${event.touch}`;
    const { isOpen } = this.#menu;
    if (!event.down) {
      this.#presses.delete(id);
      this.#toGame(event);
    } else if (!this.#presses.has(id)) {
      this.#presses.set(id, { event, time: this.#now(), inGame: !isOpen });
      if (!isOpen) this.#toGame(event);
      else if (!MOUSE_BUTTONS.includes(event.key)) this.#menu.press(event.key);
    }
  }
}
