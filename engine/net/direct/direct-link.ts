import { UserError } from '../../../common/errors.js';
import { LIMITS, shortTime } from '../protocol.js';
import { RoundTrips } from '../round-trips.js';
import { type Packet, type PacketRow, parsePacket } from './packet.js';

// These are all in seconds.
/** Between two packets, while there are rows to repeat and while there are none. */
const [REPEAT, IDLE] = [0.015, 0.25];
/** After this much silence, the relay is the path in use. */
const QUIET = 1;
/** After this much, a new channel is tried. */
const RETRY = 10;
/** How many times in a row a peer knocks without getting a channel that works. */
const MAX_KNOCKS = 3;
/** The signal that asks for a call. Only a peer that wants a direct path sends or answers it. */
const KNOCK = 'knock';

/** A way to one other peer that may lose packets and change their order. It drops those sent before it is open. */
export interface Channel {
  hearSignal(text: string): void;
  send(text: string): void;
  close(): void;
}

export interface ChannelOptions {
  /** This end sends the first signal. */
  readonly isCaller: boolean;
  /** Sends text to the other end's `hearSignal`, through the relay. */
  signal(text: string): void;
  receive(text: string): void;
}

export interface LinkOptions extends Omit<ChannelOptions, 'receive'> {
  now(): number;
  openChannel(options: ChannelOptions): Channel | undefined;
  /** May throw a UserError, which ends the link. */
  takeRows(rows: readonly PacketRow[]): void;
  /** Whether the other peer's rows are being used. */
  isTrusted(): boolean;
}

/**
 * The direct path to one other player, for as long as both are here. One end knocks and the other then calls,
 * so no address is gathered for a peer that cannot connect, such as one in Node.
 */
export class DirectLink {
  readonly #options: LinkOptions;
  readonly #trips = new RoundTrips();
  #channel: Channel | undefined;
  #isClosed = false;
  /** Every signal begins with the id of its call, so that a late one from an earlier call does no harm. */
  #call: string | undefined;
  #knocks = 0;
  #knockedAt = -Infinity;
  #sentAt = -Infinity;
  #heardAt = -Infinity;
  /** When a packet last showed that the other peer hears this one. */
  #echoedAt = -Infinity;
  /** The other peer's clock in its latest packet. */
  #theirTime = 0;
  #allowance: number = LIMITS.burst;

  constructor(options: LinkOptions) {
    this.#options = options;
  }

  /** The round trip in seconds, if rows are taking this path both ways. */
  get ping(): number | undefined {
    return this.#hears && this.#options.now() - this.#echoedAt < QUIET ? this.#trips.typical : undefined;
  }

  hearSignal(signal: string): void {
    const [, call, text] = /^(\d{1,16}) (.+)$/.exec(signal) ?? [];
    if (this.#isClosed || !text) return;
    if (text === KNOCK && this.#options.isCaller) {
      this.#hangUp();
      this.#call = call;
      this.#open();
    } else if (call === this.#call) {
      if (!this.#channel) this.#open();
      this.#channel?.hearSignal(text);
    }
  }

  /** Sends what is due. A new row goes at once. */
  update(rows: PacketRow[], hasNewRow: boolean): void {
    const now = this.#options.now();
    if (!this.#options.isCaller && now - Math.max(this.#heardAt, this.#knockedAt) > RETRY) this.#knock(now);
    if (!hasNewRow && now - this.#sentAt < (rows.length > 0 ? REPEAT : IDLE)) return;
    this.#sentAt = now;
    const echo = this.#hears ? shortTime(this.#theirTime + now - this.#heardAt) : null;
    this.#channel?.send(JSON.stringify([shortTime(now), echo, rows] satisfies Packet));
  }

  close(): void {
    this.#isClosed = true;
    this.#hangUp();
  }

  get #hears(): boolean {
    return this.#channel !== undefined && this.#options.now() - this.#heardAt < QUIET && this.#options.isTrusted();
  }

  #knock(now: number): void {
    if (this.#isClosed || this.#knocks >= MAX_KNOCKS) return;
    this.#hangUp();
    this.#knocks++;
    this.#knockedAt = now;
    this.#call = `${Math.floor(1000 * now)}`;
    this.#options.signal(`${this.#call} ${KNOCK}`);
  }

  #open(): void {
    const [call, { isCaller, signal, openChannel }] = [this.#call, this.#options];
    this.#channel = openChannel({
      isCaller,
      signal: (text) => signal(`${call} ${text}`),
      receive: (text) => this.#receive(text),
    });
  }

  #hangUp(): void {
    this.#channel?.close();
    this.#channel = undefined;
  }

  /** A peer that sends too much or breaks the format loses the direct path, and nothing else. */
  #receive(text: string): void {
    if (this.#isClosed) return;
    const now = this.#options.now();
    this.#allowance = Math.min(LIMITS.burst, this.#allowance + (now - this.#heardAt) * LIMITS.rate) - 1;
    try {
      if (this.#allowance < 0) throw new UserError('too many packets were sent.');
      const [time, echo, rows] = parsePacket(text);
      [this.#heardAt, this.#theirTime, this.#knocks] = [now, time, 0];
      if (echo !== null) {
        this.#echoedAt = now;
        this.#trips.add(Math.min(QUIET, Math.max(0, now - echo)));
      }
      this.#options.takeRows(rows);
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      this.close();
    }
  }
}
