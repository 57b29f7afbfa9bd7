import { UserError } from '../../../common/errors.js';
import type { RandomToken } from '../code.js';
import { type Hello, isPublicRoom, LIMITS, type PeerMessage, parsePeerMessage, Refusal } from '../protocol.js';
import { fingerprint } from './fingerprint.js';
import { FrontDesk, type Seeker } from './front-desk.js';
import { type RoomStore, readRoom } from './journal.js';
import { type Connection, type Peer, sendMessage } from './peer.js';
import { Room } from './room.js';

/** Seconds between two calls of `update`. */
export const UPDATE_INTERVAL = 0.25;
/** How many closed rooms stay in the store, so that opening and closing rooms cannot fill it. */
const MAX_CLOSED_ROOMS = 10_000;
/** What a piece of a checkpoint counts as, in messages. One burst has room for the two largest that a peer may need. */
const PIECE_COST = 8;

export interface RelayOptions {
  /** Seconds on a clock that goes on while the relay is down. */
  now(): number;
  readonly randomToken: RandomToken;
  readonly store: RoomStore;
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
  seeker?: Seeker;
  /** A token bucket: how much the client may still send, as of `refilledAt`. */
  allowance: number;
  refilledAt: number;
}

/** Admits peers to rooms, which share nothing. A peer that breaks a rule is told which one, and is disconnected. */
export class Relay {
  /** While it is set, no room can be created. */
  draining = false;
  readonly #options: RelayOptions;
  readonly #desk: FrontDesk;
  readonly #rooms = new Map<string, Room>();
  readonly #creatorAddresses = new Map<Room, string | undefined>();
  /** The ids of the closed rooms, oldest first. */
  readonly #closedRooms = new Set<string>();
  readonly #clients = new Set<Client>();

  constructor(options: RelayOptions) {
    this.#options = options;
    this.#desk = new FrontDesk({ ...options, findRoom: (id) => this.#findRoom(id) });
  }

  get rooms(): number {
    return this.#rooms.size;
  }

  get matches(): number {
    return [...this.#rooms.values()].filter((room) => room.started).length;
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

  /** Call it every `UPDATE_INTERVAL`, for as long as anybody is connected. */
  update(): void {
    const now = this.#options.now();
    for (const client of this.#clients)
      if (!client.member && !client.seeker && now - client.since > LIMITS.hello)
        this.#refuse(client, new UserError('no hello came.'));
    this.#desk.update();
    for (const room of this.#rooms.values()) {
      room.update();
      this.#forgetIfClosed(room);
    }
    const rooms = [...this.#rooms.values()];
    if (rooms.reduce((sum, room) => sum + room.characters, 0) <= LIMITS.logs) return;
    const longest = rooms.reduce((a, b) => (b.characters > a.characters ? b : a));
    this.#closeRoom(longest, 'the relay is out of memory for logs, and this one was the longest.');
  }

  /** Ends every match. */
  close(reason: string): void {
    for (const room of this.#rooms.values()) this.#closeRoom(room, reason);
    this.suspend();
  }

  /** Closes every connection. The rooms stay in the store, for the next relay. */
  suspend(): void {
    for (const room of this.#rooms.values()) room.hangUp();
    this.#rooms.clear();
    for (const client of this.#clients) this.#disconnect(client, 'lost');
  }

  #hear(client: Client, message: PeerMessage): void {
    const now = this.#options.now();
    client.allowance = Math.min(LIMITS.burst, client.allowance + (now - client.refilledAt) * LIMITS.rate);
    client.allowance -= costOf(message);
    client.refilledAt = now;
    if (client.allowance < 0) throw new UserError(`more than ${LIMITS.rate} messages and rows a second were sent.`);
    if (client.member) {
      client.member.room.hear(client.member.peer, message);
    } else if (client.seeker) {
      client.seeker.heardAt = now;
    } else {
      this.#greet(client, message);
    }
  }

  #greet(client: Client, message: PeerMessage): void {
    const { connection } = client;
    if (message[0] !== 'hello' && message[0] !== 'seek') throw new UserError('the first message was not a hello.');
    if (message[1].room !== (connection.room ?? message[1].room))
      throw new UserError('the first message named another room than the address did.');
    if (message[0] === 'hello') {
      const room = this.#roomFor(message[1], connection.address);
      client.member = { room, peer: room.admit(connection, message[1]) };
    } else if ('code' in message[1] || this.#options.onlyToken === undefined) {
      client.seeker = this.#desk.add(connection, message[1]);
    } else {
      throw new Refusal('mismatch', 'this relay serves one private match. Quick match needs "rcade relay".');
    }
  }

  #roomFor(hello: Hello, address: string | undefined): Room {
    const room = this.#findRoom(hello.room);
    if (room && !isRebuiltLobby(room, hello)) return room;
    if (room) this.#closeRoom(room, 'the game has been updated. Reload the page to join again.');
    return this.#createRoom(hello, address);
  }

  /** A stored room is read only when somebody asks for it. */
  #findRoom(id: string): Room | undefined {
    const { store, now } = this.#options;
    const stored = this.#rooms.has(id) ? undefined : readRoom(store, id, now());
    if (stored && stored.closedBecause === undefined) {
      const room = new Room(stored.charter, store, now, stored);
      this.#rooms.set(id, room);
      room.update();
      this.#forgetIfClosed(room);
    }
    return this.#rooms.get(id);
  }

  #createRoom(hello: Hello, address: string | undefined): Room {
    const { now, store, onlyToken, maxRoomsOf } = this.#options;
    const mayCreate = onlyToken === undefined || (hello.token === onlyToken && this.#rooms.size === 0);
    const spec = mayCreate ? hello.create : undefined;
    if (!spec) throw this.#explainMissingRoom(hello);
    if (this.draining) throw new Refusal('busy', 'the relay is shutting down. Try again in a few minutes.');
    if (this.#rooms.size >= LIMITS.rooms) throw new Refusal('busy', `the relay is full, with ${LIMITS.rooms} rooms.`);
    if (address !== undefined && maxRoomsOf) {
      const limit = maxRoomsOf(address);
      if ([...this.#creatorAddresses.values()].filter((other) => other === address).length >= limit)
        throw new Refusal('busy', `your address has reached this relay's limit of open rooms, which is ${limit}.`);
    }
    const { protocol, game, digest } = hello;
    const maxLate = isPublicRoom(hello.room) ? Math.min(spec.maxLate, LIMITS.publicMaxLate) : spec.maxLate;
    const secrets = { token: fingerprint(hello.token), creator: fingerprint(hello.secret) };
    const charter = { protocol, room: hello.room, game, digest, spec: { ...spec, maxLate }, ...secrets };
    const room = new Room(charter, store, now);
    this.#rooms.set(hello.room, room);
    this.#closedRooms.delete(hello.room);
    this.#creatorAddresses.set(room, address);
    return room;
  }

  #explainMissingRoom(hello: Hello): Refusal {
    const stored = readRoom(this.#options.store, hello.room, this.#options.now());
    if (stored?.charter.token === fingerprint(hello.token))
      return new Refusal(
        'ended',
        `this room has closed, because ${stored.closedBecause ?? 'the relay cannot store it.'}`,
      );
    return new Refusal('unknown-room', 'there is no room with this link and token. Ask the host for a new link.');
  }

  #closeRoom(room: Room, reason: string): void {
    room.close(reason);
    this.#forgetIfClosed(room);
  }

  #forgetIfClosed(room: Room): void {
    if (room.closedBecause === undefined) return;
    this.#rooms.delete(room.charter.room);
    this.#creatorAddresses.delete(room);
    const [oldest] = this.#closedRooms.add(room.charter.room);
    if (this.#closedRooms.size <= MAX_CLOSED_ROOMS) return;
    this.#closedRooms.delete(oldest!);
    this.#options.store.delete(oldest!);
  }

  #refuse(client: Client, error: UserError): void {
    const code = error instanceof Refusal ? error.code : 'invalid';
    sendMessage(client.connection, ['refused', error.message, code]);
    this.#disconnect(client, 'left');
  }

  #disconnect(client: Client, how: 'left' | 'lost'): void {
    this.#clients.delete(client);
    if (client.member) client.member.room.remove(client.member.peer, how);
    else if (client.seeker) this.#desk.remove(client.seeker);
    else client.connection.close();
  }
}

function costOf(message: PeerMessage): number {
  if (message[0] === 'fetch' || message[0] === 'piece') return PIECE_COST;
  if (message[0] === 'signal') return Math.max(1, message[2].length / LIMITS.text);
  if (message[0] !== 'rows') return 1;
  const [, ...rows] = message;
  return Math.max(
    1,
    rows.reduce((cost, [, , value]) => cost + Math.max(1, value.length / LIMITS.text), 0),
  );
}

/** Whether a lobby's creator has come back with another build of the game. The lobby is then made again, for that build. */
function isRebuiltLobby({ started, isPublic, charter }: Room, { create, digest, secret }: Hello): boolean {
  return !started && !isPublic && !!create && digest !== charter.digest && fingerprint(secret) === charter.creator;
}
