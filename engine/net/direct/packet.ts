import * as v from 'valibot';
import { MAX_TICK, type RowEvent } from '../../../inputs/row.js';
import { parseMessage } from '../protocol.js';

/** Save data and the coming and going of players take only the relay. */
const DIRECT_EVENTS = ['press', 'release', 'tap', 'text', 'point', 'stick'] as const;
/** A packet's rows, and the characters in the value of each. A longer text takes only the relay. */
export const [MAX_ROWS, MAX_VALUE] = [16, 32];
/** In characters. A full packet fits, even with every character of its values escaped. */
export const MAX_PACKET = 4096;

const whole = v.pipe(v.number(), v.integer(), v.minValue(0), v.maxValue(MAX_TICK));
const time = v.pipe(v.number(), v.finite());
/** Tick, order, event and value. */
const packetRow = v.strictTuple([whole, whole, v.picklist(DIRECT_EVENTS), v.pipe(v.string(), v.maxLength(MAX_VALUE))]);
/** The sender's clock, the echo of the receiver's clock, and the sender's recent rows. See docs/spec/protocol.md. */
const packet = v.strictTuple([time, v.nullable(time), v.pipe(v.array(packetRow), v.maxLength(MAX_ROWS))]);

export type PacketRow = v.InferOutput<typeof packetRow>;
export type Packet = v.InferOutput<typeof packet>;

/** Throws a UserError for anything but a well-formed packet. */
export function parsePacket(json: string): Packet {
  return parseMessage(packet, json.slice(0, MAX_PACKET));
}

export function isDirectEvent(event: RowEvent): event is PacketRow[2] {
  return DIRECT_EVENTS.some((it) => it === event);
}

/** Where a row is among those of its seat. `order` counts the seat's earlier rows on the same tick. */
export interface Place {
  readonly tick: number;
  readonly order: number;
}

export const BEFORE_ALL: Place = { tick: -1, order: 0 };

export function isAfter(a: Place, b: Place): boolean {
  return a.tick > b.tick || (a.tick === b.tick && a.order > b.order);
}

/** The place of a seat's next row. Both ends count alike, which is how a direct row is recognised in the log. */
export function nextPlace(last: Place, tick: number): Place {
  return tick > last.tick ? { tick, order: 0 } : { tick: last.tick, order: last.order + 1 };
}
