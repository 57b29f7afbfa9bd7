import { UserError } from '../../../common/errors.js';
import { type Hello, LIMITS, PROTOCOL, parsePeerMessage } from '../protocol.js';
import { type Connection, type Peer, Room, tell } from './room.js';

export interface RelayOptions {
  now(): number;
  /** For the relay inside `rcade host`: the token of the one room that may be made. */
  readonly onlyToken?: string;
}

/** What the owner of a socket tells the relay about it. */
export interface Guest {
  hear(text: string): void;
  gone(): void;
}

interface Visit {
  readonly connection: Connection;
  readonly since: number;
  place?: { readonly room: Room; readonly peer: Peer };
  /** A token bucket: what it may still send, as of `paidAt`. */
  allowance: number;
  paidAt: number;
}

/** The door, and many rooms behind it that share nothing. Whoever breaks a rule is told which, and dropped. */
export class Relay {
  readonly #options: RelayOptions;
  readonly #rooms = new Map<string, Room>();
  readonly #visits = new Set<Visit>();

  constructor(options: RelayOptions) {
    this.#options = options;
  }

  get rooms(): number {
    return this.#rooms.size;
  }

  get population(): number {
    return [...this.#rooms.values()].reduce((sum, room) => sum + room.population, 0);
  }

  connect(connection: Connection): Guest {
    const now = this.#options.now();
    const visit: Visit = { connection, since: now, allowance: LIMITS.burst, paidAt: now };
    this.#visits.add(visit);
    return {
      hear: (text) => {
        try {
          if (this.#visits.has(visit)) this.#hear(visit, text);
        } catch (error) {
          if (!(error instanceof UserError)) throw error;
          this.#refuse(visit, error.message);
        }
      },
      gone: () => this.#end(visit),
    };
  }

  /** Call it a few times a second. */
  update(): void {
    const now = this.#options.now();
    for (const visit of this.#visits)
      if (!visit.place && now - visit.since > LIMITS.hello) this.#refuse(visit, 'no hello came.');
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
    for (const visit of this.#visits) this.#end(visit);
    this.#rooms.clear();
  }

  #hear(visit: Visit, text: string): void {
    const message = parsePeerMessage(text);
    const now = this.#options.now();
    visit.allowance = Math.min(LIMITS.burst, visit.allowance + (now - visit.paidAt) * LIMITS.rate);
    visit.allowance -= message[0] === 'rows' ? Math.max(1, message.length - 1) : 1;
    visit.paidAt = now;
    if (visit.allowance < 0) throw new UserError(`more than ${LIMITS.rate} messages and rows a second were sent.`);
    if (visit.place) {
      visit.place.room.hear(visit.place.peer, message);
    } else {
      if (message[0] !== 'hello') throw new UserError('the first message was not a hello.');
      const room = this.#roomFor(message[1]);
      visit.place = { room, peer: room.admit(visit.connection, message[1]) };
    }
  }

  #roomFor(hello: Hello): Room {
    const { now, onlyToken } = this.#options;
    if (hello.protocol !== PROTOCOL) {
      throw new UserError(
        `the protocol differs: this relay speaks ${PROTOCOL}, and you speak ${hello.protocol}. Use the same release of rcade.`,
      );
    }
    const mayCreate = onlyToken === undefined || (hello.token === onlyToken && this.#rooms.size === 0);
    if (hello.create && mayCreate && !this.#rooms.has(hello.room)) {
      if (this.#rooms.size >= LIMITS.rooms) throw new UserError(`the relay is full, with ${LIMITS.rooms} rooms.`);
      this.#rooms.set(hello.room, new Room(hello, hello.create, now));
    }
    const room = this.#rooms.get(hello.room);
    if (room && !room.closed && room.opensTo(hello.token)) return room;
    throw new UserError('there is no room with this link and token. It may be mistyped, or the match may be over.');
  }

  #refuse(visit: Visit, reason: string): void {
    tell(visit.connection, 'refused', reason);
    this.#end(visit);
  }

  #end(visit: Visit): void {
    this.#visits.delete(visit);
    if (visit.place) visit.place.room.remove(visit.place.peer, 'lost');
    else visit.connection.close();
  }
}
