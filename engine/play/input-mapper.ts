import { Keyboard } from '../../inputs/keyboard.js';
import type { Binding, Key } from '../../inputs/keys.js';
import { type Row, STICK_SIDES, type StickSide } from '../../inputs/row.js';
import type { Machine } from '../core/machine.js';
import type { Reads } from '../core/seats.js';
import { type Device, type DeviceEvent, MOUSE_BUTTONS, TYPED_BY_KEY, type Wants, WHEEL } from './display.js';
import { Positions } from './positions.js';

export interface InputMapperOptions {
  /** How many ticks typed text may queue for. Past that, characters share a tick. Default: no limit. */
  readonly maxTypingDelay?: number;
  /** The least number of ticks between two rows of one stick. Default: 1. */
  readonly stickInterval?: number;
}

/**
 * Turns device events into rows, for local play, online play and the studio alike.
 *
 * Buttons and text make their rows at once, in `hear`. The pointer and the sticks move far more often than the game
 * ticks, so only their latest positions are kept, and `flush` makes the rows.
 */
export class InputMapper {
  readonly keyboard = new Keyboard([], 1);
  /** The kind of device that the player used last. */
  device: Device = 'keyboard';
  readonly #options: InputMapperOptions;
  readonly #positions = new Positions();
  #reads!: Reads;
  #lastTypedTick = -1;
  #lastClickTick = -1;

  /** `machine` should be one that runs the game, since that is how it learns which inputs the game reads. */
  constructor(machine: Machine, bindings: readonly Binding[], players: number, options: InputMapperOptions = {}) {
    this.#options = options;
    this.rebind(machine, bindings, players);
  }

  /** Switches to another game or other bindings. The keys that are down stay down. */
  rebind({ world }: Machine, bindings: readonly Binding[], players: number): void {
    Object.assign(this.keyboard, { bindings, touchBindings: bindings, players });
    this.#reads = world.reads;
  }

  get wants(): Wants {
    const sticks = STICK_SIDES.filter((side) => this.#readsStick(side));
    return { typed: this.#reads.typed, pointer: this.#usesPointer, sticks };
  }

  /**
   * Whether the game uses a key: it binds it, or it reads text and the key types.
   * Other keys are free for the controls.
   */
  isTaken(key: Key): boolean {
    return this.keyboard.binds(key) || (this.#reads.typed && (key.length === 1 || key in TYPED_BY_KEY));
  }

  noteDevice(event: DeviceEvent): void {
    if (event.type === 'device') this.device = event.device;
    if (event.type !== 'key' || !event.down) return;
    if (event.touch) this.device = 'touch';
    else if (event.pad === undefined && ![...MOUSE_BUTTONS, ...WHEEL].includes(event.key)) this.device = 'keyboard';
  }

  /** The rows that an event makes, on this tick or later. */
  hear(event: DeviceEvent, tick: number): Row[] {
    this.noteDevice(event);
    switch (event.type) {
      case 'key':
        return this.#key(event, tick);
      case 'blur':
        return this.keyboard.blur(tick);
      case 'text':
        return this.#reads.typed ? Array.from(event.text, (character) => this.#type(character, tick)) : [];
      case 'point':
        this.#positions.movePointer(event);
        return [];
      case 'stick':
        this.#positions.moveStick((event.pad % this.keyboard.players) + 1, event);
        return [];
      default:
        return [];
    }
  }

  /**
   * The rows for the pointer and the sticks that have moved, at most one each for a tick.
   * Call it just before the tick runs.
   */
  flush(tick: number): Row[] {
    const { stickInterval = 1 } = this.#options;
    // After a click, a move waits for the next tick, so that the click stays where it was made.
    const pointer = this.#usesPointer && tick > this.#lastClickTick ? this.#positions.pointerRow(tick, 1) : [];
    return [...pointer, ...this.#positions.stickRows(tick, stickInterval, (side) => this.#readsStick(side))];
  }

  /** The rows that make a table agree with the devices as they are now, from this tick on. */
  reconcile(table: Iterable<Row>, tick: number): Row[] {
    this.forgetRows(table, tick);
    return [...this.flush(tick), ...this.keyboard.reconcile(table, tick)];
  }

  /** Call this when rows that it made did not reach the table, or were cut from it. */
  forgetRows(table: Iterable<Row> = [], tick = 0): void {
    this.#lastTypedTick = this.#lastClickTick = -1;
    this.#positions.resetTo(table, tick);
  }

  get #usesPointer(): boolean {
    return this.#reads.pointer || [...MOUSE_BUTTONS, ...WHEEL].some((key) => this.keyboard.binds(key));
  }

  #readsStick(side: StickSide): boolean {
    return this.#reads[`${side}Stick`];
  }

  #key(event: DeviceEvent & { type: 'key' }, tick: number): Row[] {
    const isMouse = MOUSE_BUTTONS.includes(event.key);
    const rows = this.keyboard.set(event, tick);
    if (!isMouse || rows.length === 0 || tick === this.#lastClickTick) return rows;
    if (event.down) this.#lastClickTick = tick;
    return [...this.#positions.pointerRow(tick, 0), ...rows];
  }

  /** One character a tick, so that a game can tell typed keys from a whole line that `rcade listen` sends. */
  #type(character: string, tick: number): Row {
    const { maxTypingDelay = Infinity } = this.#options;
    this.#lastTypedTick = Math.max(tick, Math.min(this.#lastTypedTick + 1, tick + maxTypingDelay));
    return { tick: this.#lastTypedTick, player: 1, event: 'text', value: character };
  }
}
