import { UserError } from '../../../common/errors.js';
import { type Hello, LIMITS, type PeerMessage, parsePeerMessage, Refusal } from '../protocol.js';
import { type Connection, type Peer, sendMessage } from './peer.js';
import { Room } from './room.js';

/** How many closed rooms are remembered, so that an old link can be told why its room is gone. */
const MAX_CLOSED_ROOMS = 10_000;
const SHUTTING_DOWN = 'the relay is shutting down.';

export interface RelayOptions {
  now(): number;
  /** For the relay inside `rcade host`: the token of the one room that may be created. */
  readonly onlyToken?: string;
  /** How many open rooms one address may have created. Default: any number. */
  maxRoomsOf?(address: string): number;
}

/** The owner of a socket calls these to pass on the socket's events. */
export interface ConnectionHandler {
  hear(text: string): void;
  closed(): void;
}

interface Client {
  readonly connection: Connection;
  readonly since: number;
  member?: { readonly room: Room; readonly peer: Peer };
  /** A token bucket: how much the client may still send, as of `refilledAt`. */
  allowance: number;
  refilledAt: number;
}

/** Admits peers to rooms, which share nothing. A peer that breaks a rule is told which one, and is disconnected. */
export class Relay {
  /** After `drain`, no room can be created. */
  draining = false;
  readonly #options: RelayOptions;
  readonly #startedAt: number;
  readonly #rooms = new Map<string, Room>();
  readonly #creatorAddresses = new Map<Room, string | undefined>();
  /** Why each of the newest closed rooms has closed, by its id and token. */
  readonly #closedRooms = new Map<string, string>();
  readonly #clients = new Set<Client>();

  constructor(options: RelayOptions) {
    this.#options = options;
    this.#startedAt = options.now();
  }

  get rooms(): number {
    return this.#rooms.size;
  }

  get population(): number {
    return [...this.#rooms.values()].reduce((sum, room) => sum + room.population, 0);
  }

  connect(connection: Connection): ConnectionHandler {
    const now = this.#options.now();
    const client: Client = { connection, since: now, allowance: LIMITS.burst, refilledAt: now };
    this.#clients.add(client);
    return {
      hear: (text) => {
        try {
          if (this.#clients.has(client)) this.#hear(client, parsePeerMessage(text));
        } catch (error) {
          if (!(error instanceof UserError)) throw error;
          this.#refuse(client, error);
        }
      },
      closed: () => this.#disconnect(client, 'lost'),
    };
  }

  /** Call it a few times a second. */
  update(): void {
    const now = this.#options.now();
    for (const client of this.#clients)
      if (!client.member && now - client.since > LIMITS.hello) this.#refuse(client, new UserError('no hello came.'));
    for (const room of this.#rooms.values()) {
      room.update();
      this.#forgetIfClosed(room);
    }
    const rooms = [...this.#rooms.values()];
    if (rooms.reduce((sum, room) => sum + room.characters, 0) <= LIMITS.logs) return;
    const longest = rooms.reduce((a, b) => (b.characters > a.characters ? b : a));
    this.#closeRoom(longest, 'the relay is out of memory for logs, and this one was the longest.');
  }

  /** Closes the lobbies and refuses new rooms. Matches go on, and their players can still reconnect. */
  drain(): void {
    this.draining = true;
    for (const room of this.#rooms.values()) if (!room.started) this.#closeRoom(room, SHUTTING_DOWN);
  }

  close(reason: string): void {
    for (const room of this.#rooms.values()) this.#closeRoom(room, reason);
    for (const client of this.#clients) this.#disconnect(client, 'left');
  }

  #hear(client: Client, message: PeerMessage): void {
    const now = this.#options.now();
    client.allowance = Math.min(LIMITS.burst, client.allowance + (now - client.refilledAt) * LIMITS.rate);
    client.allowance -= costOf(message);
    client.refilledAt = now;
    if (client.allowance < 0) throw new UserError(`more than ${LIMITS.rate} messages and rows a second were sent.`);
    if (client.member) {
      client.member.room.hear(client.member.peer, message);
    } else {
      if (message[0] !== 'hello') throw new UserError('the first message was not a hello.');
      const [, hello] = message;
      const room = this.#rooms.get(hello.room) ?? this.#createRoom(hello, client.connection.address);
      client.member = { room, peer: room.admit(client.connection, hello) };
    }
  }

  #createRoom(hello: Hello, address: string | undefined): Room {
    const { now, onlyToken, maxRoomsOf } = this.#options;
    const mayCreate = onlyToken === undefined || (hello.token === onlyToken && this.#rooms.size === 0);
    const spec = mayCreate ? hello.create : undefined;
    if (!spec) throw this.#explainMissingRoom(hello);
    if (this.draining) throw new Refusal('busy', `${SHUTTING_DOWN} Try again in a few minutes.`);
    if (this.#rooms.size >= LIMITS.rooms) throw new Refusal('busy', `the relay is full, with ${LIMITS.rooms} rooms.`);
    if (address !== undefined && maxRoomsOf) {
      const limit = maxRoomsOf(address);
      if ([...this.#creatorAddresses.values()].filter((other) => other === address).length >= limit)
        throw new Refusal('busy', `your address has reached this relay's limit of open rooms, which is ${limit}.`);
    }
    const room = new Room(hello, spec, now);
    this.#rooms.set(hello.room, room);
    this.#creatorAddresses.set(room, address);
    return room;
  }

  #explainMissingRoom(hello: Hello): Refusal {
    const reason = this.#closedRooms.get(keyOf(hello));
    if (reason) return new Refusal('ended', `this room has closed, because ${reason}`);
    const age = describeDuration(this.#options.now() - this.#startedAt);
    return new Refusal(
      'unknown-room',
      `there is no room with this link and token. The relay started ${age} ago, and has no room from before that.`,
    );
  }

  #closeRoom(room: Room, reason: string): void {
    room.close(reason);
    this.#forgetIfClosed(room);
  }

  #forgetIfClosed(room: Room): void {
    if (room.closedBecause === undefined) return;
    this.#rooms.delete(room.creator.room);
    this.#creatorAddresses.delete(room);
    this.#closedRooms.set(keyOf(room.creator), room.closedBecause);
    if (this.#closedRooms.size > MAX_CLOSED_ROOMS) this.#closedRooms.delete(this.#closedRooms.keys().next().value!);
  }

  #refuse(client: Client, error: UserError): void {
    const code = error instanceof Refusal ? error.code : 'invalid';
    sendMessage(client.connection, ['refused', error.message, code]);
    this.#disconnect(client, 'left');
  }

  #disconnect(client: Client, how: 'left' | 'lost'): void {
    this.#clients.delete(client);
    if (client.member) client.member.room.remove(client.member.peer, how);
    else client.connection.close();
  }
}

function costOf(message: PeerMessage): number {
  if (message[0] !== 'rows') return 1;
  const [, ...rows] = message;
  return Math.max(
    1,
    rows.reduce((cost, [, , value]) => cost + Math.max(1, value.length / LIMITS.text), 0),
  );
}

function keyOf({ room, token }: Hello): string {
  return `${room}#${token}`;
}

function describeDuration(seconds: number): string {
  if (seconds < 120) return `${Math.ceil(seconds)} s`;
  return seconds < 7200 ? `${Math.round(seconds / 60)} minutes` : `${Math.round(seconds / 3600)} hours`;
}
