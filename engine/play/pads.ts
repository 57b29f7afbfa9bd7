import type { Key } from '../../inputs/keys.js';
import { STICK_SIDES, STICK_STEPS, type StickSide } from '../../inputs/row.js';
import type { Device, DeviceEvent, Send } from './display.js';

export type Axes = readonly [x: number, y: number];

/** The state of one pad that is plugged in, as a display reads it. */
export interface PadReading {
  /** It differs from every other pad's while this one stays plugged in. */
  readonly id: number;
  /** A pad that is plugged in again is recognised by its model. */
  readonly model: string;
  readonly pressed: readonly Key[];
  /** From -1 to 1, with right and down positive. */
  readonly sticks: Readonly<Record<StickSide, Axes>>;
  /** From 0 to 1. */
  readonly triggers?: readonly [left: number, right: number];
}

/** A pad's number is the index of its slot. */
interface PadSlot {
  model: string;
  /** Undefined while its pad is unplugged. */
  id: number | undefined;
  down: ReadonlySet<Key>;
  /** The last positions that were sent, in whole steps from -32 to 32. */
  readonly sticks: Record<StickSide, Axes>;
}

/** An axis presses its button above the first value and releases it below the second, so that it cannot flutter. */
const [PRESS_ABOVE, RELEASE_BELOW] = [0.5, 0.35];
/** A stick this near to the centre, in any direction, is at rest. */
const DEAD_ZONE = 0.2;
const CENTRE: Axes = [0, 0];

/** Numbers the pads as they come and go, and turns their readings into events. */
export class Pads {
  readonly #send: Send;
  readonly #device: Device;
  readonly #slots: PadSlot[] = [];

  constructor(send: Send, device: Device = 'pad') {
    this.#send = send;
    this.#device = device;
  }

  update(readings: readonly PadReading[]): void {
    for (const slot of this.#slots) if (!readings.some(({ id }) => id === slot.id)) slot.id = undefined;
    for (const reading of readings) if (!this.#slots.some(({ id }) => id === reading.id)) this.#assignSlot(reading);
    const events = this.#slots.flatMap((slot, pad) => {
      const reading = readings.find(({ id }) => id === slot.id);
      return [...buttonEvents(slot, pad, reading), ...stickEvents(slot, pad, reading)];
    });
    if (events.length > 0) this.#send({ type: 'device', device: this.#device });
    for (const event of events) this.#send(event);
  }

  #assignSlot({ id, model }: PadReading): void {
    const vacant = this.#slots.filter((slot) => slot.id === undefined);
    const slot = vacant.find((it) => it.model === model) ?? vacant[0];
    if (slot) Object.assign(slot, { id, model });
    else this.#slots.push({ id, model, down: new Set(), sticks: { left: CENTRE, right: CENTRE } });
  }
}

function buttonEvents(slot: PadSlot, pad: number, reading: PadReading | undefined): DeviceEvent[] {
  const before = slot.down;
  const down = new Set(reading ? [...reading.pressed, ...pressedByAxes(reading, before)] : []);
  slot.down = down;
  const changed = [...new Set([...before, ...down])].filter((key) => before.has(key) !== down.has(key));
  return changed.map((key) => ({ type: 'key', key, down: down.has(key), pad }));
}

function pressedByAxes({ sticks, triggers = CENTRE }: PadReading, down: ReadonlySet<Key>): Key[] {
  const [x, y] = sticks.left;
  // biome-ignore format: the directions, then the triggers
  const pushes = [
    ['pad-left', -x], ['pad-right', x], ['pad-up', -y], ['pad-down', y],
    ['pad-lt', triggers[0]], ['pad-rt', triggers[1]],
  ] as const;
  return pushes.filter(([key, push]) => push > (down.has(key) ? RELEASE_BELOW : PRESS_ABOVE)).map(([key]) => key);
}

function stickEvents({ sticks }: PadSlot, pad: number, reading: PadReading | undefined): DeviceEvent[] {
  return STICK_SIDES.flatMap((side) => {
    const [x, y] = inSteps(reading?.sticks[side] ?? CENTRE);
    if (x === sticks[side][0] && y === sticks[side][1]) return [];
    sticks[side] = [x, y];
    return [{ type: 'stick', pad, side, x, y }];
  });
}

/** The range outside the dead zone is stretched to run from 0 to 1, so a slight push is still possible. */
function inSteps([x, y]: Axes): Axes {
  const push = Math.sqrt(x * x + y * y);
  if (!(push > DEAD_ZONE)) return CENTRE;
  const scale = (STICK_STEPS * Math.min(1, (push - DEAD_ZONE) / (1 - DEAD_ZONE))) / push;
  return [Math.round(x * scale) | 0, Math.round(y * scale) | 0];
}
