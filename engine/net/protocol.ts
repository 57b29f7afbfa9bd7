import { UserError } from '../../common/errors.js';
import { MAX_PLAYERS, MAX_TICK, type RowEvent } from '../../inputs/row.js';
import { isSettingValue } from '../core/settings.js';
import type { Settings } from '../core/types.js';
import { isObject } from '../snapshot/constants.js';

/** Raised when a message, the hash or the meaning of a row changes. docs/protocol.md describes it. */
export const PROTOCOL = 1;

export const LIMITS = {
  /** Bytes in a peer's message. */
  message: 16_384,
  /** Rows in a peer's message, and characters in a row's value and in a name. */
  rows: 8,
  text: 256,
  name: 24,
  /** Messages and rows a second from one peer, and how many it may save up. */
  rate: 300,
  burst: 3000,
  /** Seconds that a row may be ahead of the relay's clock. */
  ahead: 10,
  rooms: 2000,
  connections: 20_000,
  spectators: 32,
  /** Characters in one room's log, and in all of a relay's. */
  log: 16_000_000,
  logs: 500_000_000,
  /** Bytes waiting for a peer, past which it is sent no more rows; and seconds that it may stay so. */
  backlog: 65_536,
  stuck: 10,
  /** Seconds that a connection has to say hello, and that an empty room waits for somebody to return. */
  hello: 10,
  empty: 60,
} as const;

/** What a room plays. Its maker sets it. */
export interface RoomSpec {
  readonly seed: string;
  readonly settings: Settings;
  readonly framerate: number;
  readonly actions: readonly string[];
  readonly seats: number;
  /** Seconds that a row may be late before it is moved forward. */
  readonly maxLate: number;
  /** The tick that the match stops on, or null. */
  readonly ticks: number | null;
}

export interface Hello {
  readonly protocol: number;
  readonly room: string;
  readonly token: string;
  readonly game: string;
  /** Of the cartridge's source. */
  readonly digest: string;
  /** Those that this peer insists on. It takes the rest from the room. */
  readonly settings: Settings;
  readonly name: string;
  /** Known only to this peer. It gets the seat back after a lost connection. */
  readonly secret: string;
  readonly spectate: boolean;
  /** How many rows of the log it has already. */
  readonly have: number;
  /** Set to make the room. */
  readonly create?: RoomSpec;
}

export interface Welcome {
  /** 0 for a spectator. */
  readonly seat: number;
  /** The seat is still the one that this secret held, so its unanswered rows should be sent again. */
  readonly resumed: boolean;
  /** How many rows the log has now. */
  readonly length: number;
  readonly spec: RoomSpec;
}

/** A peer's row names no player, so it cannot be for another seat. */
export type OwnRow = readonly [tick: number, event: RowEvent, value: string];
export type LogRow = readonly [tick: number, player: number, event: RowEvent, value: string];

export type PeerMessage =
  | readonly ['hello', Hello]
  | readonly ['rows', ...OwnRow[]]
  /** `through`: it will make no more rows for ticks before this one. */
  | readonly ['ping', sent: number, through: number]
  | readonly ['hash', tick: number, hash: string]
  | readonly ['start']
  | readonly ['bye'];

export type RelayMessage =
  | readonly ['refused', reason: string]
  | readonly ['welcome', Welcome]
  /** A name for each seat, or null if it is empty. */
  | readonly ['lobby', names: readonly (string | null)[], spectators: number]
  | readonly ['start', time: number]
  | readonly ['rows', ...LogRow[]]
  /** Every row before `confirmed` has been sent, and every player has given hashes through `agreed`. */
  | readonly ['pong', sent: number, time: number, confirmed: number, agreed: number]
  | readonly ['desync', tick: number]
  | readonly ['closed', confirmed: number, reason: string];

/** `join` and `leave` are the relay's to write, and `reseed` belongs to no seat. */
export const PEER_EVENTS: readonly RowEvent[] = ['press', 'release', 'tap', 'text', 'point', 'stick'];

type Check = (value: unknown) => boolean;

const between =
  (low: number, high: number): Check =>
  (value) =>
    typeof value === 'number' && value >= low && value <= high;
const whole =
  (low: number, high: number): Check =>
  (value) =>
    Number.isInteger(value) && between(low, high)(value);
const text =
  (shortest: number, longest: number): Check =>
  (value) =>
    typeof value === 'string' && between(shortest, longest)(value.length);
const either =
  (...checks: Check[]): Check =>
  (value) =>
    checks.some((check) => check(value));
const oneOf =
  (...values: unknown[]): Check =>
  (value) =>
    values.includes(value);
const listOf =
  (check: Check, longest: number): Check =>
  (value) =>
    Array.isArray(value) && value.length <= longest && value.every(check);
const tuple =
  (...checks: Check[]): Check =>
  (value) =>
    Array.isArray(value) && value.length === checks.length && checks.every((check, at) => check(value[at]));
const fields =
  (checks: Readonly<Record<string, Check>>): Check =>
  (value) =>
    isObject(value) && Object.entries(checks).every(([name, check]) => check(Reflect.get(value, name)));

const [tick, time, count, flag] = [whole(0, MAX_TICK), between(-1e12, 1e12), whole(0, 1e9), oneOf(true, false)];
const settings: Check = (value) => isObject(value) && Object.values(value).every(isSettingValue);
const spec = fields({
  seed: text(0, 1000),
  settings,
  framerate: between(0.01, 1000),
  actions: listOf(text(1, LIMITS.text), 256),
  seats: whole(1, MAX_PLAYERS),
  maxLate: between(0.1, 30),
  ticks: either(tick, oneOf(null)),
});
const hello = fields({
  room: text(1, 64),
  token: text(22, 128),
  game: text(1, 200),
  digest: text(1, 128),
  settings,
  name: text(0, LIMITS.name),
  secret: text(22, 128),
  spectate: flag,
  have: count,
  create: either(spec, oneOf(undefined)),
});

const FROM_PEER: Readonly<Record<PeerMessage[0], Check>> = {
  // A hello of another protocol may have any shape. It is let through, to be refused by name.
  hello: tuple(
    (value) => fields({ protocol: count })(value) && ((value as Hello).protocol !== PROTOCOL || hello(value)),
  ),
  rows: listOf(tuple(tick, oneOf(...PEER_EVENTS), text(0, LIMITS.text)), LIMITS.rows),
  ping: tuple(time, tick),
  hash: tuple(tick, text(17, 17)),
  start: tuple(),
  bye: tuple(),
};

const FROM_RELAY: Readonly<Record<RelayMessage[0], Check>> = {
  refused: tuple(text(0, 2000)),
  welcome: tuple(fields({ seat: whole(0, MAX_PLAYERS), resumed: flag, length: count, spec })),
  lobby: tuple(listOf(either(text(0, LIMITS.name), oneOf(null)), MAX_PLAYERS), count),
  start: tuple(time),
  rows: listOf(tuple(tick, whole(1, MAX_PLAYERS), oneOf(...PEER_EVENTS, 'join', 'leave'), text(0, LIMITS.text)), 1000),
  pong: tuple(time, time, tick, tick),
  desync: tuple(tick),
  closed: tuple(tick, text(0, 2000)),
};

function parse(json: string, checks: Readonly<Record<string, Check>>): unknown {
  let message: unknown;
  try {
    message = JSON.parse(json);
  } catch {
    throw new UserError('a message was not JSON.');
  }
  const [type, ...rest] = Array.isArray(message) ? message : [];
  if (typeof type === 'string' && Object.hasOwn(checks, type) && checks[type]!(rest)) return message;
  throw new UserError('a message was malformed.');
}

/** Neither end trusts the other. These throw a UserError for anything but a well-formed message. */
export function parsePeerMessage(json: string): PeerMessage {
  return parse(json, FROM_PEER) as PeerMessage;
}

export function parseRelayMessage(json: string): RelayMessage {
  return parse(json, FROM_RELAY) as RelayMessage;
}

/** Times travel in seconds, to a tenth of a millisecond. */
export function shortTime(seconds: number): number {
  return Math.round(seconds * 10_000) / 10_000;
}
