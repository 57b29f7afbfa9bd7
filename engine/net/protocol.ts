import * as v from 'valibot';
import { UserError } from '../../common/errors.js';
import { MAX_PLAYERS, MAX_TICK, type RowEvent } from '../../inputs/row.js';
import { MAX_SAVE_DATA_LENGTH } from '../../inputs/save-data.js';
import { isSettingValue } from '../core/settings.js';
import type { Settings } from '../core/types.js';

/** Increase this when a message, the hash or the meaning of a row changes. See docs/spec/protocol.md. */
export const PROTOCOL = 3;

export const LIMITS = {
  /** Bytes in a peer's message. The longest save data fits, beside a full load of other rows. */
  message: 16_384 + 3 * MAX_SAVE_DATA_LENGTH,
  /** Rows in a peer's message. */
  rows: 8,
  /** Characters in a name, and in the value of any row but `save`. */
  text: 256,
  name: 24,
  /** Characters in a signal, which one player sends to another to set up a direct path. */
  signal: 1024,
  /** Messages and rows a second from one peer, and the size of its token bucket. A long row counts as several. */
  rate: 300,
  burst: 3000,
  /** Seconds that a row may be ahead of the relay's clock. */
  ahead: 10,
  rooms: 2000,
  connections: 20_000,
  spectators: 32,
  /** Characters in one room's log, and in all the logs of a relay. */
  log: 16_000_000,
  logs: 500_000_000,
  /** A checkpoint travels in base64url, as this many pieces of this many characters at most. That is 3 MB. */
  pieces: 125,
  piece: 32_000,
  /** A peer with more unsent bytes than `backlog` is sent no more rows, and is dropped after `stuck` seconds. */
  backlog: 65_536,
  stuck: 10,
  /** Seconds that a new connection has to say hello. */
  hello: 10,
  /** Seconds that a room waits for a player whose connection was lost. */
  absence: 60,
  /** Seconds that a lobby waits for the player who created it, who may be away sending the link. */
  lobby: 1800,
  /** Seconds after its last write at which a stored room expires. */
  stored: 3600,
  /** Seconds that two strangers wait for more, and then that their room waits for them all to come. */
  gathering: 8,
  /** Among strangers: the longest `maxLate`, and the seconds that a player may stay far behind the others. */
  publicMaxLate: 1,
  stall: 5,
  /** How many codes an address may try at once, and the seconds after which it may try one more. */
  guesses: 30,
  guessInterval: 30,
} as const;

/** How the id of a room of strangers begins. So the id says what kind of room it is, and its creator cannot lie. */
export const PUBLIC_ROOM = 'public-';

export function isPublicRoom(room: string): boolean {
  return room.startsWith(PUBLIC_ROOM);
}

/** The events that a peer may send. Only the relay writes `join` and `leave`, and `reseed` belongs to no seat. */
export const PEER_EVENTS: readonly RowEvent[] = ['press', 'release', 'tap', 'text', 'point', 'stick', 'save'];

const between = (min: number, max: number): v.GenericSchema<number> =>
  v.pipe(v.number(), v.minValue(min), v.maxValue(max));
const whole = (min: number, max: number): v.GenericSchema<number> => v.pipe(between(min, max), v.integer());
const text = (min: number, max: number): v.GenericSchema<string> =>
  v.pipe(v.string(), v.minLength(min), v.maxLength(max));
const list = <T>(item: v.GenericSchema<T>, max: number): v.GenericSchema<T[], readonly T[]> =>
  v.pipe(v.array(item), v.maxLength(max));

const tick = whole(0, MAX_TICK);
const time = between(-1e12, 1e12);
const count = whole(0, 1e9);
const hash = text(17, 17);
const name = text(0, LIMITS.name);
const reason = text(0, 2000);
const rowValue = text(0, MAX_SAVE_DATA_LENGTH);
/** The relay stores pieces as JSON, where any other character could take six. */
const pieceText = v.pipe(text(0, LIMITS.piece), v.regex(/^[\w-]*$/));
const isShort = (event: string, value: string): boolean => event === 'save' || value.length <= LIMITS.text;
const settings = v.record(v.string(), v.custom<Settings[string]>(isSettingValue));

/** What a room plays. The peer that creates the room chooses it. */
const roomSpec = v.object({
  seed: text(0, 1000),
  settings,
  framerate: between(0.01, 1000),
  actions: list(text(1, LIMITS.text), 256),
  seats: whole(1, MAX_PLAYERS),
  /** Seconds that a row may be late before it is moved forward. */
  maxLate: between(0.1, 30),
  /** The tick that the match stops on. */
  ticks: v.nullable(tick),
});

const room = text(1, 64);
const token = text(22, 128);
const game = text(1, 200);
/** The digest of the cartridge's source. */
const digest = text(1, 128);

/** What a client with no link is looking for: the room that has a code, or strangers to play with. */
const wish = v.union([
  v.object({ protocol: count, room, code: text(1, 16) }),
  v.object({ protocol: count, room, game, digest, seats: whole(2, MAX_PLAYERS), settings }),
]);

const hello = v.object({
  protocol: count,
  room,
  token,
  game,
  digest,
  /** The settings that this peer requires. It takes the others from the room. */
  settings,
  name,
  /** Only this peer knows it. It proves that a seat is this peer's after a lost connection. */
  secret: text(22, 128),
  /** Tells apart two clients with one secret, such as a tab and its duplicate. */
  instance: text(1, 64),
  spectate: v.boolean(),
  /** How many rows of the log the peer has, up to the last one that is final. */
  have: count,
  /** Set if its game has run no tick yet. It would then rather begin from a checkpoint, if that is before this tick. */
  startBy: v.optional(tick),
  /** If this is set and the room does not exist, the relay creates it. */
  create: v.optional(roomSpec),
});

const welcome = v.object({
  /** 0 for a spectator. */
  seat: whole(0, MAX_PLAYERS),
  /** The peer has the seat that it had before, so it should resend the rows that are not in the log. */
  resumed: v.boolean(),
  /** How many rows the log has now. */
  length: count,
  /** The peer should run no tick until it is told where to begin. */
  waits: v.optional(v.boolean()),
  spec: roomSpec,
});

const seatStatus = v.picklist(['here', 'arriving', 'reconnecting', 'left']);

const lobby = v.object({
  /** A seat that nobody holds is null. */
  seats: list(v.nullable(v.object({ name, status: seatStatus })), MAX_PLAYERS),
  spectators: list(name, LIMITS.spectators),
  /** The seat of the player who may start the match and free seats, or 0. */
  host: whole(0, MAX_PLAYERS),
  /** Somebody was turned away for having another build of the game. */
  outdated: v.boolean(),
});

const refusalCode = v.picklist([
  'wrong-token',
  'unknown-room',
  'ended',
  'digest',
  'mismatch',
  'busy',
  'replaced',
  'removed',
  'invalid',
]);

/** Tick, event and value. A peer's row names no player, so it cannot be for another seat. */
const ownRow = v.pipe(
  v.strictTuple([tick, v.picklist(PEER_EVENTS), rowValue]),
  v.check(([, event, value]) => isShort(event, value)),
);
/** Tick, player, event and value. */
const logRow = v.pipe(
  v.strictTuple([tick, whole(1, MAX_PLAYERS), v.picklist([...PEER_EVENTS, 'join', 'leave']), rowValue]),
  v.check(([, , event, value]) => isShort(event, value)),
);

/** The seat that it is for, or from the relay the seat that it is from, and its text. */
const signal = v.strictTuple([v.literal('signal'), whole(1, MAX_PLAYERS), text(1, LIMITS.signal)]);

/** Either end asks the other for a piece of the checkpoint of a tick, and is sent its index, their count and its text. */
const fetchPiece = v.strictTuple([v.literal('fetch'), tick, whole(0, LIMITS.pieces - 1)]);
const piece = v.strictTuple([v.literal('piece'), tick, count, whole(0, LIMITS.pieces), pieceText]);

// docs/spec/protocol.md says what each message and field means.
const peerMessage = v.union([
  v.pipe(v.tupleWithRest([v.literal('rows')], ownRow), v.maxLength(1 + LIMITS.rows)),
  v.strictTuple([v.literal('ping'), time, tick]),
  v.strictTuple([v.literal('hash'), tick, hash]),
  v.strictTuple([v.literal('hello'), hello]),
  v.strictTuple([v.literal('seek'), wish]),
  v.strictTuple([v.literal('start')]),
  v.strictTuple([v.literal('free'), whole(1, MAX_PLAYERS)]),
  v.strictTuple([v.literal('name'), name]),
  v.strictTuple([v.literal('arrived')]),
  v.strictTuple([v.literal('bye')]),
  v.strictTuple([v.literal('checked'), tick, v.boolean()]),
  fetchPiece,
  piece,
  signal,
]);

const relayMessage = v.union([
  v.pipe(v.tupleWithRest([v.literal('rows')], logRow), v.maxLength(1001)),
  v.strictTuple([v.literal('pong'), time, time, tick, tick]),
  v.strictTuple([v.literal('welcome'), welcome]),
  // A client of another protocol is refused with no code, which is the one form that every protocol can read.
  v.strictTuple([v.literal('refused'), reason, v.optional(refusalCode)]),
  v.strictTuple([v.literal('lobby'), lobby]),
  v.strictTuple([v.literal('start'), time]),
  v.strictTuple([v.literal('desync'), tick]),
  v.strictTuple([v.literal('closed'), tick, reason]),
  v.strictTuple([v.literal('waiting'), count, v.nullable(count)]),
  v.strictTuple([v.literal('found'), room, token, count]),
  v.strictTuple([v.literal('check'), tick, hash]),
  v.strictTuple([v.literal('begin'), tick, count]),
  fetchPiece,
  piece,
  signal,
]);

/** The only part of a first message that is the same in every protocol. */
const anyHello = v.tuple([v.picklist(['hello', 'seek']), v.object({ protocol: count })]);

export type RoomSpec = v.InferOutput<typeof roomSpec>;
export type Hello = v.InferOutput<typeof hello>;
export type Wish = v.InferOutput<typeof wish>;
export type Welcome = v.InferOutput<typeof welcome>;
export type Lobby = v.InferOutput<typeof lobby>;
export type SeatStatus = v.InferOutput<typeof seatStatus>;
export type RefusalCode = v.InferOutput<typeof refusalCode>;
export type OwnRow = v.InferOutput<typeof ownRow>;
export type LogRow = v.InferOutput<typeof logRow>;
export type PeerMessage = v.InferOutput<typeof peerMessage>;
export type RelayMessage = v.InferOutput<typeof relayMessage>;
export type PieceMessage = v.InferOutput<typeof piece>;
export type CheckpointMessage = Extract<PeerMessage, { 0: 'fetch' | 'piece' | 'checked' }>;

const CLIENT_TOO_OLD =
  'this copy of the game is too old for its relay. Reload the page, or update rcade. If that does not help, ask the author to build the game again.';
const RELAY_TOO_OLD = 'the relay is too old for this copy of the game. Ask whoever runs it to update rcade.';

/** Why the relay turns a peer away. The message is for the player, and the code is for the player's program. */
export class Refusal extends UserError {
  readonly code: RefusalCode | undefined;

  constructor(code: RefusalCode | undefined, message: string) {
    super(message);
    this.code = code;
  }
}

/** Neither end trusts the other, so both parsers throw a UserError for anything but a well-formed message. */
export function parsePeerMessage(json: string): PeerMessage {
  const message = parseJson(json);
  const protocol = v.is(anyHello, message) ? message[1].protocol : PROTOCOL;
  if (protocol !== PROTOCOL) throw new Refusal(undefined, protocol < PROTOCOL ? CLIENT_TOO_OLD : RELAY_TOO_OLD);
  return validate(peerMessage, message);
}

export function parseRelayMessage(json: string): RelayMessage {
  return parseMessage(relayMessage, json);
}

export function parseMessage<T>(schema: v.GenericSchema<unknown, T>, json: string): T {
  return validate(schema, parseJson(json));
}

function parseJson(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch {
    throw new UserError('a message was not JSON.');
  }
}

function validate<T>(schema: v.GenericSchema<unknown, T>, message: unknown): T {
  const result = v.safeParse(schema, message, { abortEarly: true });
  if (result.success) return result.output;
  throw new UserError('a message was malformed.');
}

/** Rounds seconds to a tenth of a millisecond, which keeps messages short. */
export function shortTime(seconds: number): number {
  return Math.round(seconds * 10_000) / 10_000;
}
