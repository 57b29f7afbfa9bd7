import { UserError } from '../../../common/errors.js';
import { type Hello, LIMITS, parsePeerMessage } from '../protocol.js';
import { type Connection, type Peer, Room, send } from './room.js';

export interface RelayOptions {
  now(): number;
  /** For the relay inside `rcade host`: the token of the one room that may be made. */
  readonly onlyToken?: string;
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
  readonly #options: RelayOptions;
  readonly #rooms = new Map<string, Room>();
  readonly #clients = new Set<Client>();

  constructor(options: RelayOptions) {
    this.#options = options;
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
          if (this.#clients.has(client)) this.#hear(client, text);
        } catch (error) {
          if (!(error instanceof UserError)) throw error;
          this.#refuse(client, error.message);
        }
      },
      closed: () => this.#end(client),
    };
  }

  /** Call it a few times a second. */
  update(): void {
    const now = this.#options.now();
    for (const client of this.#clients)
      if (!client.member && now - client.since > LIMITS.hello) this.#refuse(client, 'no hello came.');
    for (const [id, room] of this.#rooms) {
      room.update();
      if (room.closed) this.#rooms.delete(id);
    }
    const rooms = [...this.#rooms.values()];
    if (rooms.reduce((sum, room) => sum + room.characters, 0) <= LIMITS.logs) return;
    rooms
      .sort((a, b) => b.characters - a.characters)[0]!
      .close('the relay is out of room for logs, and this one was the longest.');
  }

  close(reason: string): void {
    for (const room of this.#rooms.values()) room.close(reason);
    for (const client of this.#clients) this.#end(client);
    this.#rooms.clear();
  }

  #hear(client: Client, text: string): void {
    const message = parsePeerMessage(text);
    const now = this.#options.now();
    client.allowance = Math.min(LIMITS.burst, client.allowance + (now - client.refilledAt) * LIMITS.rate);
    client.allowance -= message[0] === 'rows' ? Math.max(1, message.length - 1) : 1;
    client.refilledAt = now;
    if (client.allowance < 0) throw new UserError(`more than ${LIMITS.rate} messages and rows a second were sent.`);
    if (client.member) {
      client.member.room.hear(client.member.peer, message);
    } else {
      if (message[0] !== 'hello') throw new UserError('the first message was not a hello.');
      const room = this.#roomFor(message[1]);
      client.member = { room, peer: room.admit(client.connection, message[1]) };
    }
  }

  #roomFor(hello: Hello): Room {
    const { now, onlyToken } = this.#options;
    const mayCreate = onlyToken === undefined || (hello.token === onlyToken && this.#rooms.size === 0);
    if (hello.create && mayCreate && !this.#rooms.has(hello.room)) {
      if (this.#rooms.size >= LIMITS.rooms) throw new UserError(`the relay is full, with ${LIMITS.rooms} rooms.`);
      this.#rooms.set(hello.room, new Room(hello, hello.create, now));
    }
    const room = this.#rooms.get(hello.room);
    if (room && !room.closed && room.hasToken(hello.token)) return room;
    throw new UserError('there is no room with this link and token. It may be mistyped, or the match may be over.');
  }

  #refuse(client: Client, reason: string): void {
    send(client.connection, 'refused', reason);
    this.#end(client);
  }

  #end(client: Client): void {
    this.#clients.delete(client);
    if (client.member) client.member.room.remove(client.member.peer, 'lost');
    else client.connection.close();
  }
}
