import { bindingsOfPad } from '../../../inputs/keys.js';
import type { Row } from '../../../inputs/row.js';
import type { Machine } from '../../core/machine.js';
import type { AnyRAM } from '../../core/ram.js';
import { Devices } from '../../play/devices.js';
import type { DeviceEvent } from '../../play/display.js';
import { inTickOrder } from './lanes.js';
import { Sheet } from './sheet.js';

/** How far past the present what is held now is written, so that the sheet need not change on every tick. */
const LOOKAHEAD = 120;

/** Live play in one seat, over the ticks that it passes. The other seats, and the ticks after it, stay as they were. */
export class Overdub {
  readonly #base: Sheet;
  readonly #player: number;
  readonly #from: number;
  readonly #rom: AnyRAM['rom'];
  readonly #devices = new Devices([]);
  readonly #rows: Row[] = [];
  /** The last sheet that was handed out is right up to this tick. */
  #goodUntil = -1;

  /** `machine` is one that has run the game, and so knows whether it reads text and the pointer. */
  constructor(base: Sheet, machine: Machine, player: number, from: number) {
    const { ram } = machine;
    const { bindings } = ram.rom;
    const owner = bindings.some((binding) => binding.player === player) ? player : 1;
    const own = [...bindings.filter((binding) => binding.player === owner), ...bindingsOfPad(bindings, player)];
    this.#devices.serve(
      machine,
      own.map((binding) => ({ ...binding, player: 1 })),
      1,
    );
    [this.#base, this.#player, this.#from, this.#rom] = [base, player, from, ram.rom];
  }

  hear(event: DeviceEvent, tick: number): void {
    const { keyboard, wants } = this.#devices;
    const last = this.#rows.at(-1);
    if (event.type === 'key') this.#add(keyboard.set(event, tick));
    else if (event.type === 'blur') this.#add(keyboard.blur(tick));
    else if (event.type === 'text' && wants.typed) this.#add([{ tick, player: 1, event: 'text', value: event.text }]);
    else if (event.type === 'point' && wants.pointer) {
      if (last?.event === 'point' && last.tick === tick) this.#rows.pop();
      this.#add([{ tick, player: 1, event: 'point', value: `${event.x} ${event.y}` }]);
    }
  }

  /** The sheet to play on with, unless the last one still serves. */
  sheetFor(tick: number): Sheet | undefined {
    if (tick + LOOKAHEAD / 2 < this.#goodUntil) return undefined;
    this.#goodUntil = tick + LOOKAHEAD;
    return this.sheetUpTo(this.#goodUntil);
  }

  sheetUpTo(to: number): Sheet {
    if (to <= this.#from) return this.#base;
    const take = new Sheet(this.#rom, inTickOrder([...this.#rows]), to);
    return this.#base.overdub(take, this.#player, { from: this.#from, to });
  }

  #add(rows: readonly Row[]): void {
    this.#rows.push(...rows.map((row) => ({ ...row, player: this.#player })));
    if (rows.length > 0) this.#goodUntil = -1;
  }
}
