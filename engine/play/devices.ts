import { Keyboard } from '../../inputs/keyboard.js';
import { type Binding, bindingsOfPad, type Key } from '../../inputs/keys.js';
import type { Machine } from '../core/machine.js';
import type { Reads } from '../core/seats.js';
import type { Control } from './controls.js';
import { type DeviceEvent, MOUSE_BUTTONS, TYPED_BY_KEY, type Wants } from './display.js';

/** A player's devices as one game sees them: what it uses, and so which keys are left for the engine's controls. */
export class Devices {
  readonly keyboard = new Keyboard([], 1);
  readonly controls: readonly Control[];
  #reads: Reads = { typed: false, pointer: false };
  #padButtons: readonly Key[] = [];

  constructor(controls: readonly Control[]) {
    this.controls = controls;
  }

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
    };
  }

  /** Whether a key is the game's: bound by it, or one that types in a game that reads text. */
  isTaken(key: Key): boolean {
    return this.keyboard.binds(key) || (this.#reads.typed && (key.length === 1 || key in TYPED_BY_KEY));
  }

  isClick(action: string): boolean {
    return this.keyboard.bindings.some((binding) => binding.action === action && MOUSE_BUTTONS.includes(binding.key));
  }

  controlOf(event: DeviceEvent): Control | undefined {
    if (event.type === 'control') return this.controls.find(({ name }) => name === event.name);
    if (event.type !== 'key' || this.isTaken(event.key)) return undefined;
    return this.controls.find(({ keys }) => keys.includes(event.key));
  }
}
