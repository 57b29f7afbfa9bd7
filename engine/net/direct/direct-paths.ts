import { checkRow, type Row } from '../../../inputs/row.js';
import type { AnyROM } from '../../core/rom.js';
import type { Lobby, LogRow, OwnRow } from '../protocol.js';
import { type Channel, type ChannelOptions, DirectLink } from './direct-link.js';
import { EarlyRows } from './early-rows.js';
import { isDirectEvent, type PacketRow } from './packet.js';
import { RecentRows } from './recent-rows.js';

/** A direct row counts only if its tick is within this many seconds of the present, which bounds its rollback. */
const REACH = 0.5;
/** How many channels may be opened to one seat in a match, since a browser allows a page only so many. */
const MAX_CHANNELS = 20;

/** What a match tells its direct paths about itself. */
export interface DirectContext {
  readonly rom: AnyROM;
  readonly isPublic: boolean;
  now(): number;
  /** Sends text to the peer in that seat, through the relay. */
  signal(seat: number, text: string): void;
}

/** Gives a match its direct paths, or none if it may have none. */
export type Direct = (context: DirectContext) => DirectPaths | undefined;

interface Other {
  readonly early: EarlyRows;
  channels: number;
}

/** Exchanges rows with the other players without the relay. They are only predictions of what the log will have. */
export class DirectPaths {
  readonly #context: DirectContext;
  readonly #openChannel: (options: ChannelOptions) => Channel | undefined;
  readonly #recent = new RecentRows();
  /** By seat, from seat 1. */
  readonly #others: readonly Other[];
  /** By seat, for each other player who is here. */
  readonly #links = new Map<number, DirectLink>();
  #present = 0;

  constructor(context: DirectContext, openChannel: (options: ChannelOptions) => Channel | undefined) {
    this.#context = context;
    this.#openChannel = openChannel;
    this.#others = Array.from({ length: context.rom.players }, () => ({
      early: new EarlyRows(context.now),
      channels: 0,
    }));
  }

  /** How rows reach the other players. */
  get path(): 'direct' | 'relay' | 'mixed' {
    const direct = [...this.#links.values()].filter(({ ping }) => ping !== undefined).length;
    return direct === 0 ? 'relay' : direct === this.#links.size ? 'direct' : 'mixed';
  }

  /** Whether the run holds direct rows that the log does not have yet. */
  get isPredicting(): boolean {
    return this.#others.some(({ early }) => early.rows.length > 0);
  }

  /** The round trip to the furthest player. Rows take both paths, so the quicker one counts. */
  ping(toRelay: number): number {
    const pings = Array.from(this.#links.values(), ({ ping }) => Math.min(ping ?? toRelay, toRelay));
    return pings.length > 0 ? Math.max(...pings) : toRelay;
  }

  /** Follows the lobby. A seat is never `here` while it changes hands, so a link does not outlast its player. */
  meet({ seats }: Lobby, own: number): void {
    const isHere = (seat: number): boolean => seats[seat - 1]?.status === 'here';
    for (let seat = 1; seat <= this.#others.length; seat++) {
      if (seat === own || !isHere(seat) || !isHere(own)) this.#unlink(seat);
      else if (!this.#links.has(seat)) this.#links.set(seat, this.#linkTo(seat, own < seat));
    }
  }

  hearSignal(seat: number, text: string): void {
    this.#links.get(seat)?.hearSignal(text);
  }

  /** Call this on every update, with the rows that are going to the relay. */
  send(sent: readonly OwnRow[], present: number): void {
    this.#present = present;
    const rows = this.#recent.update(sent, this.#context.now());
    for (const link of this.#links.values()) link.update(rows, sent.length > 0);
  }

  noteLogged(rows: readonly LogRow[]): void {
    for (const [tick, player, event, value] of rows)
      if (isDirectEvent(event)) this.#others[player - 1]?.early.noteLogged({ tick, player, event, value });
  }

  /** The direct rows that the log does not have yet. None is for a confirmed tick. */
  predictions(confirmed: number): Row[] {
    for (const { early } of this.#others) early.confirm(confirmed);
    return this.#others.flatMap(({ early }) => early.rows);
  }

  /** Closes every link. The next lobby opens them again. */
  close(): void {
    for (const seat of this.#links.keys()) this.#unlink(seat);
  }

  #linkTo(seat: number, isCaller: boolean): DirectLink {
    const other = this.#others[seat - 1]!;
    return new DirectLink({
      isCaller,
      now: this.#context.now,
      signal: (text) => this.#context.signal(seat, text),
      openChannel: (options) => (other.channels++ < MAX_CHANNELS ? this.#openChannel(options) : undefined),
      takeRows: (rows) => this.#take(seat, rows),
      isTrusted: () => other.early.isTrusted,
    });
  }

  #unlink(seat: number): void {
    this.#links.get(seat)?.close();
    this.#links.delete(seat);
    this.#others[seat - 1]!.early.clear();
  }

  #take(player: number, rows: readonly PacketRow[]): void {
    const { rom } = this.#context;
    for (const [tick, order, event, value] of rows)
      if (Math.abs(tick - this.#present) <= Math.ceil(REACH * rom.framerate))
        this.#others[player - 1]!.early.add(checkRow({ tick, player, event, value }, rom), order);
  }
}
