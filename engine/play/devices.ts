import { Keyboard } from '../../inputs/keyboard.js';
import { type Binding, bindingsOfPad, type Key } from '../../inputs/keys.js';
import type { Machine } from '../core/machine.js';
import type { Reads } from '../core/seats.js';
import { MOUSE_BUTTONS, TYPED_BY_KEY, type Wants } from './display.js';

/** A player's devices as one game sees them: what it uses, and so which keys are left for the engine's controls. */
export class Devices {
  readonly keyboard = new Keyboard([], 1);
  #reads: Pick<Reads, 'typed' | 'pointer'> = { typed: false, pointer: false };
  #padButtons: readonly Key[] = [];

  // biome-ignore lint/complexity/noUselessConstructor: the studio still passes a list
  constructor(_controls: readonly never[]) {}

  /** Takes up another game, with the same keys down. */
  serve({ world }: Machine, bindings: readonly Binding[], players: number): void {
    Object.assign(this.keyboard, { bindings, players });
    this.#reads = world.reads;
    this.#padButtons = bindingsOfPad(bindings, 1).map(({ key }) => key);
  }

  get wants(): Wants {
    const { typed, pointer } = this.#reads;
    return {
      typed,
      pointer: pointer || MOUSE_BUTTONS.some((key) => this.keyboard.binds(key)),
      padButtons: this.#padButtons,
      sticks: [],
    };
  }

  /** Whether a key is the game's: bound by it, or one that types in a game that reads text. */
  isTaken(key: Key): boolean {
    return this.keyboard.binds(key) || (this.#reads.typed && (key.length === 1 || key in TYPED_BY_KEY));
  }

  isClick(action: string): boolean {
    return this.keyboard.bindings.some((binding) => binding.action === action && MOUSE_BUTTONS.includes(binding.key));
  }
}
