import { bindingsOfPad } from '../../../inputs/keys.js';
import type { Row, RowRules } from '../../../inputs/row.js';
import type { Machine } from '../../core/machine.js';
import type { DeviceEvent } from '../../play/display.js';
import { InputMapper } from '../../play/input-mapper.js';
import { inTickOrder } from './lanes.js';
import { InputSequence } from './sequence.js';

/** The recording is written this many ticks past the present, so that the sequence need not change on every tick. */
const LOOKAHEAD = 120;

/** Records live play for one seat over the ticks that it passes. Other seats and later ticks keep their inputs. */
export class SeatRecorder {
  readonly #base: InputSequence;
  readonly #player: number;
  readonly #from: number;
  readonly #rules: RowRules;
  /** It treats the recorded seat as player 1, so that any pad drives that seat. */
  readonly #mapper: InputMapper;
  readonly #rows: Row[] = [];
  /** The last sequence that `sequenceFor` returned is valid up to this tick. */
  #validUntil = -1;

  /** `machine` must have run the game, because that is how it knows whether the game reads text, the pointer and sticks. */
  constructor(base: InputSequence, machine: Machine, player: number, from: number) {
    const { rom } = machine.ram;
    // A seat with no keys of its own borrows those of player 1.
    const owner = rom.bindings.some((binding) => binding.player === player) ? player : 1;
    const keys = rom.bindings.filter((binding) => binding.player === owner);
    const bindings = [...keys, ...bindingsOfPad(rom.bindings, player)].map((binding) => ({ ...binding, player: 1 }));
    this.#mapper = new InputMapper(machine, bindings, 1);
    [this.#base, this.#player, this.#from, this.#rules] = [base, player, from, rom];
  }

  handle(event: DeviceEvent, tick: number): void {
    this.#add(this.#mapper.hear(event, tick));
  }

  /** Call this just before the tick runs. Returns the sequence to play, or undefined if the last one is still valid. */
  sequenceFor(tick: number): InputSequence | undefined {
    this.#add(this.#mapper.flush(tick));
    if (tick + LOOKAHEAD / 2 < this.#validUntil) return undefined;
    this.#validUntil = tick + LOOKAHEAD;
    return this.#sequenceUpTo(this.#validUntil);
  }

  /** The result of stopping on this tick. Typed characters that were waiting for later ticks are included. */
  finish(tick: number): InputSequence {
    const lastTyped = this.#rows.filter(({ event }) => event === 'text').at(-1);
    return this.#sequenceUpTo(lastTyped ? Math.max(tick, lastTyped.tick + 1) : tick);
  }

  #sequenceUpTo(to: number): InputSequence {
    if (to <= this.#from) return this.#base;
    const recording = new InputSequence(this.#rules, inTickOrder([...this.#rows]), to, {
      ...this.#base.start,
      rows: [],
    });
    return this.#base.withRecording(recording, this.#player, { from: this.#from, to });
  }

  #add(rows: readonly Row[]): void {
    this.#rows.push(...rows.map((row) => ({ ...row, player: this.#player })));
    if (rows.length > 0) this.#validUntil = -1;
  }
}
