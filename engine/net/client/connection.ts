import { LIMITS } from '../protocol.js';
import type { Match } from './match.js';

/** What the browser's WebSocket and that of `ws` have in common. */
export interface Socket {
  addEventListener(
    type: 'open' | 'close' | 'error' | 'message',
    listener: (event: { data?: unknown; message?: string }) => void,
  ): void;
  send(text: string): void;
  close(): void;
}

/** Seconds between two attempts to connect. */
const RETRY = 0.5;
/** Seconds of silence after which a connection counts as dead. */
const DEAD = 6;

/** Keeps a match connected to its relay, in Node or in a page. */
export class RelayConnection {
  readonly #match: Match;
  readonly #open: () => Socket;
  readonly #now: () => number;
  readonly #firstPatience: number;
  #socket: Socket | undefined;
  #heardAt: number;
  #triedAt = -Infinity;
  #polledAt: number;
  #failure = '';

  /** If the first attempt fails, it keeps trying for `firstPatience` seconds. */
  constructor(match: Match, open: () => Socket, now: () => number, firstPatience = 0) {
    this.#match = match;
    this.#open = open;
    this.#now = now;
    this.#firstPatience = firstPatience;
    this.#heardAt = this.#polledAt = now();
  }

  /** Call it often. */
  poll(): void {
    const now = this.#now();
    const match = this.#match;
    // If this process was suspended, the silence was not the relay's.
    if (now - this.#polledAt > DEAD) this.#heardAt = now;
    this.#polledAt = now;
    if (match.ending || (this.#socket && now - Math.max(this.#heardAt, this.#triedAt) > DEAD)) this.#disconnect();
    if (match.ending || this.#socket || now - this.#triedAt < RETRY) return;
    if (this.#triedAt === -Infinity || now - this.#heardAt < this.#patience) this.#connect(now);
    else match.stop({ ok: false, code: 'unreachable', reason: this.#describeFailure(now) });
  }

  /** Seconds of failed attempts after which it gives up. That is as long as the relay would wait for this peer. */
  get #patience(): number {
    if (!this.#match.run) return this.#firstPatience;
    return this.#match.mayStart ? LIMITS.lobby : LIMITS.absence;
  }

  #describeFailure(now: number): string {
    const what = this.#match.run ? `has not answered for ${Math.round(now - this.#heardAt)} s` : 'cannot be reached';
    return `the relay ${what}${this.#failure}. Either it is down, or this device is offline.`;
  }

  #connect(now: number): void {
    const socket = this.#open();
    [this.#socket, this.#triedAt] = [socket, now];
    const on: Socket['addEventListener'] = (type, listener) =>
      socket.addEventListener(type, (event) => socket === this.#socket && listener(event));
    on('open', () => this.#match.connected((text) => socket.send(text)));
    on('message', ({ data }) => {
      this.#heardAt = this.#now();
      this.#match.receive(String(data));
    });
    on('error', ({ message }) => {
      this.#failure = message ? ` (${message})` : '';
    });
    on('close', () => this.#disconnect());
  }

  #disconnect(): void {
    const socket = this.#socket;
    this.#socket = undefined;
    this.#match.disconnected();
    socket?.close();
  }
}
