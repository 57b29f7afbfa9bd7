import { type Hello, LIMITS, type Refusal, type RelayMessage } from '../protocol.js';
import { fingerprint } from './fingerprint.js';
import type { RowList } from './row-list.js';

const ROWS_PER_MESSAGE = 200;
/** A message takes no more rows once it has this many characters. */
const FULL_MESSAGE = 50_000;

/** The relay's end of a socket. */
export interface Connection {
  /** Where the other end is, if rooms are limited for each address. */
  readonly address?: string;
  /** If it is set, the only room that the connection may name. */
  readonly room?: string;
  /** The connection has been counted as one of its address's tries at a code, and was within the limit. */
  readonly mayGuess?: boolean;
  /** Bytes that have been sent and that the other end has not taken yet. */
  readonly backlog: number;
  send(text: string): void;
  close(): void;
}

export function sendMessage(connection: Connection, message: RelayMessage): void {
  connection.send(JSON.stringify(message.filter((field) => field !== undefined)));
}

/** A connection that a room has admitted. */
export class Peer {
  readonly connection: Connection;
  readonly hello: Hello;
  /** The fingerprint of its secret. */
  readonly secret: string;
  name: string;
  /** 0 for a spectator. */
  seat = 0;
  /** Its game has caught up with the match. */
  arrived = false;
  heardAt: number;
  /** Since when it has waited to be told where to begin. Until then it is sent no rows. */
  waitsSince: number | undefined;
  /** The number of the next row that it needs. */
  #rowsSent: number;
  #drainedAt: number;

  constructor(connection: Connection, hello: Hello, logLength: number, now: number) {
    this.connection = connection;
    this.hello = hello;
    this.secret = fingerprint(hello.secret);
    this.name = hello.name;
    this.#rowsSent = Math.min(hello.have, logLength);
    this.heardAt = this.#drainedAt = now;
  }

  send(...message: RelayMessage): void {
    sendMessage(this.connection, message);
  }

  refuse({ message, code }: Refusal): void {
    this.send('refused', message, code);
    this.connection.close();
  }

  /** Ends its wait. It begins from the checkpoint of this tick, or from tick 0, and is sent the rows from `first` on. */
  begin(tick: number, first: number): void {
    [this.waitsSince, this.#rowsSent] = [undefined, first];
    this.send('begin', tick, first);
  }

  /** Whether rows that it needs have been dropped. */
  hasMissed(log: RowList): boolean {
    return this.#rowsSent < log.first;
  }

  /**
   * Sends as much of the log as the peer is reading, so that a slow peer costs no copy of it.
   * Returns whether it has all rows.
   */
  sendRows(log: RowList): boolean {
    if (this.waitsSince !== undefined || this.hasMissed(log)) return false;
    while (this.#rowsSent < log.length && this.connection.backlog <= LIMITS.backlog) {
      const end = Math.min(log.length, this.#rowsSent + ROWS_PER_MESSAGE);
      let message = '["rows"';
      while (this.#rowsSent < end && message.length < FULL_MESSAGE) message += `,${log.at(this.#rowsSent++)}`;
      this.connection.send(`${message}]`);
    }
    return this.#rowsSent === log.length;
  }

  /** Whether it has not read its messages for too long. Call this regularly. */
  isStuck(now: number): boolean {
    if (this.connection.backlog <= LIMITS.backlog) this.#drainedAt = now;
    return now - this.#drainedAt > LIMITS.stuck;
  }
}
