import { catchUserError } from '../../../common/errors.js';
import { LIMITS, parseRelayMessage, type RefusalCode, type RelayMessage } from '../protocol.js';

/** Why a match or a search is over for this peer. `ok` is false if something went wrong. */
export interface Ending {
  readonly ok: boolean;
  readonly reason?: string;
  /** Set if the relay refused this peer or could not be reached, or if the players' games differ. */
  readonly code?: RefusalCode | 'unreachable' | 'desync';
  /** The tick of a desync. */
  readonly tick?: number;
}

/** What talks to a relay: a `Match` or a `Search`. */
export interface RelayClient {
  readonly ending: Ending | undefined;
  /** The relay has answered it at some time. */
  readonly wasAdmitted: boolean;
  /** It is the host of a lobby, which the relay waits longer for. */
  readonly mayStart?: boolean;
  connected(send: (text: string) => void): void;
  disconnected(): void;
  receive(text: string): void;
  stop(ending: Ending): void;
}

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

/** Passes a relay's message to `hear`. If the message is invalid or out of place, the client stops. */
export function hearRelay(client: RelayClient, text: string, hear: (message: RelayMessage) => void): void {
  catchUserError(
    () => hear(parseRelayMessage(text)),
    (problem) => client.stop({ ok: false, reason: `the relay sent something invalid: ${problem}` }),
  );
}

/** Keeps a client connected to its relay, in Node or in a page. */
export class RelayConnection {
  readonly #client: RelayClient;
  readonly #open: () => Socket;
  readonly #now: () => number;
  readonly #firstPatience: number;
  #socket: Socket | undefined;
  #heardAt: number;
  #triedAt = -Infinity;
  #polledAt: number;
  #failure = '';

  /** If the first attempt fails, it keeps trying for `firstPatience` seconds. */
  constructor(client: RelayClient, open: () => Socket, now: () => number, firstPatience = 0) {
    this.#client = client;
    this.#open = open;
    this.#now = now;
    this.#firstPatience = firstPatience;
    this.#heardAt = this.#polledAt = now();
  }

  /** Call it often. */
  poll(): void {
    const now = this.#now();
    const client = this.#client;
    // If this process was suspended, the silence was not the relay's.
    if (now - this.#polledAt > DEAD) this.#heardAt = now;
    this.#polledAt = now;
    if (client.ending || (this.#socket && now - Math.max(this.#heardAt, this.#triedAt) > DEAD)) this.#disconnect();
    if (client.ending || this.#socket || now - this.#triedAt < RETRY) return;
    if (this.#triedAt === -Infinity || now - this.#heardAt < this.#patience) this.#connect(now);
    else client.stop({ ok: false, code: 'unreachable', reason: this.#describeFailure(now) });
  }

  /** Seconds of failed attempts after which it gives up. That is as long as the relay would wait for this peer. */
  get #patience(): number {
    if (!this.#client.wasAdmitted) return this.#firstPatience;
    return this.#client.mayStart ? LIMITS.lobby : LIMITS.absence;
  }

  #describeFailure(now: number): string {
    const what = this.#client.wasAdmitted
      ? `has not answered for ${Math.round(now - this.#heardAt)} s`
      : 'cannot be reached';
    return `the relay ${what}${this.#failure}. Either it is down, or this device is offline.`;
  }

  #connect(now: number): void {
    const socket = this.#open();
    [this.#socket, this.#triedAt] = [socket, now];
    const on: Socket['addEventListener'] = (type, listener) =>
      socket.addEventListener(type, (event) => socket === this.#socket && listener(event));
    on('open', () => this.#client.connected((text) => socket.send(text)));
    on('message', ({ data }) => {
      this.#heardAt = this.#now();
      this.#client.receive(String(data));
    });
    on('error', ({ message }) => {
      this.#failure = message ? ` (${message})` : '';
    });
    on('close', () => this.#disconnect());
  }

  #disconnect(): void {
    const socket = this.#socket;
    this.#socket = undefined;
    this.#client.disconnected();
    socket?.close();
  }
}
