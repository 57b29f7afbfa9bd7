import type { Key } from '../../inputs/keys.js';
import type { Send } from './display.js';

/** A pad that is plugged in, as a display finds it. */
export interface PadReading {
  /** Tells it from the others while it stays plugged in. */
  readonly id: number;
  /** What it is known by when it comes back. */
  readonly model: string;
  readonly pressed: readonly Key[];
  /** The left stick, from -1 to 1, with down positive. */
  readonly stick: readonly [x: number, y: number];
}

interface PadSlot {
  model: string;
  /** Undefined while its pad is unplugged. */
  id: number | undefined;
  down: ReadonlySet<Key>;
}

/** A stick presses a direction past the first and lets go below the second, so that it cannot flutter. */
const [STICK_ON, STICK_OFF] = [0.5, 0.35];

/** Numbers the pads as they come and go, and turns their readings into key events. */
export class Pads {
  readonly #send: Send;
  readonly #places: PadSlot[] = [];

  constructor(send: Send) {
    this.#send = send;
  }

  update(readings: readonly PadReading[]): void {
    for (const place of this.#places) if (!readings.some(({ id }) => id === place.id)) place.id = undefined;
    for (const reading of readings) if (!this.#places.some(({ id }) => id === reading.id)) this.#seat(reading);
    this.#places.forEach((place, pad) => {
      const reading = readings.find(({ id }) => id === place.id);
      const down = new Set(reading ? [...reading.pressed, ...directionsOf(reading.stick, place.down)] : []);
      for (const key of new Set([...place.down, ...down])) {
        if (place.down.has(key) !== down.has(key)) this.#send({ type: 'key', key, down: down.has(key), pad });
      }
      place.down = down;
    });
  }

  #seat({ id, model }: PadReading): void {
    const vacant = this.#places.filter((place) => place.id === undefined);
    const place = vacant.find((it) => it.model === model) ?? vacant[0];
    if (place) Object.assign(place, { id, model });
    else this.#places.push({ id, model, down: new Set() });
  }
}

function directionsOf([x, y]: PadReading['stick'], down: ReadonlySet<Key>): Key[] {
  const pushes = [
    ['pad-left', -x],
    ['pad-right', x],
    ['pad-up', -y],
    ['pad-down', y],
  ] as const;
  return pushes.filter(([key, push]) => push > (down.has(key) ? STICK_OFF : STICK_ON)).map(([key]) => key);
}
