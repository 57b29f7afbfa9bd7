import { UserError } from '../../../common/errors.js';
import { MAX_TICK, type Row } from '../../../inputs/row.js';
import { ROUNDING } from '../../../inputs/timestamps.js';
import { Machine } from '../../core/machine.js';
import type { RamOptions } from '../../core/ram.js';
import type { AnyROM } from '../../core/rom.js';
import { HashedRun } from '../../replay/hashed-run.js';
import { codeOf } from '../code.js';
import type { Direct, DirectPaths } from '../direct/direct-paths.js';
import {
  type Hello,
  isPublicRoom,
  LIMITS,
  type Lobby,
  type OwnRow,
  type PeerMessage,
  PROTOCOL,
  type RelayMessage,
  shortTime,
  type Welcome,
} from '../protocol.js';
import { ChecksumSender } from './checksum-sender.js';
import { type Ending, hearRelay, type RelayClient } from './connection.js';
import { Courier } from './courier.js';
import { Replica } from './replica.js';
import { TimeSync } from './time-sync.js';

// These are all in seconds.
const PING_INTERVAL = 0.25;
/** A game that is no further behind than this has caught up. */
const ARRIVAL_MARGIN = 0.25;
const MAX_AUTOMATIC_DELAY = 0.065;
/** After this much silence, the connection is shown as lost. */
const QUIET = 1.5;

export interface MatchOptions {
  now(): number;
  readonly hello: Omit<Hello, 'protocol' | 'game' | 'have' | 'startBy'>;
  /** In seconds. By default it follows the ping. */
  readonly delay?: number;
  /** This peer stops on this tick, even if the room goes on. */
  readonly ticks?: number;
  /** Without it, every row takes the relay. */
  readonly direct?: Direct;
}

/**
 * One peer's side of a match.
 * It has no socket or clock of its own, so it runs in Node, in a page and in a simulation.
 */
export class Match implements RelayClient {
  /** This peer's name. It is empty until the player gives one. */
  name = '';
  /** The relay's welcome sets the run and the seat. A checkpoint replaces the run with another. */
  run: HashedRun | undefined;
  /** 0 for a spectator. */
  seat = 0;
  lobby: Lobby = { seats: [], spectators: [], host: 0, outdated: false };
  /** The ticks before this one have their final rows. */
  confirmed = 0;
  /** The relay's tick, as far as it is known. */
  present = 0;
  ending: Ending | undefined;
  /** This peer is connected and its game has caught up, so its own rows can go out. */
  live = false;
  readonly time = new TimeSync();
  readonly direct: DirectPaths | undefined;
  readonly #rom: AnyROM;
  readonly #options: MatchOptions;
  #send: ((text: string) => void) | undefined;
  #welcome: Welcome | undefined;
  #replica: Replica | undefined;
  #checksums: ChecksumSender | undefined;
  #courier: Courier | undefined;
  /** The relay has yet to say where this peer begins, so no tick runs. */
  #waits = false;
  /** How many rows of the log were final when this connection opened. A restart of the relay may have lost the others. */
  #finalRows = 0;
  /** This connection has brought all the rows that the log had when it was opened. */
  #hasLog = false;
  #heardAt = -Infinity;
  #limit = MAX_TICK;
  #start: number | undefined;
  #pingedAt = -Infinity;
  #onSeated: (() => void) | undefined;
  /** The seat is new to this peer, and `#onSeated` has not been told yet. */
  #hasNewSeat = false;

  constructor(rom: AnyROM, options: MatchOptions) {
    this.#rom = rom;
    this.#options = options;
    this.rename(options.hello.name);
    const signal = (seat: number, text: string): void => this.#sendMessage('signal', seat, text);
    this.direct = options.direct?.({ rom, now: options.now, isPublic: this.isPublic, signal });
  }

  get wasAdmitted(): boolean {
    return this.run !== undefined;
  }

  /** The other players are strangers, whom a quick match has found. */
  get isPublic(): boolean {
    return isPublicRoom(this.#options.hello.room);
  }

  /** What a friend can type in place of opening the link. */
  get code(): string | undefined {
    return codeOf(this.#options.hello);
  }

  get started(): boolean {
    return this.#start !== undefined;
  }

  /** Whether there is a lobby to show. A full room has none, even just before its start message arrives. */
  get awaitsPlayers(): boolean {
    return !this.started && this.lobby.seats.some((seat) => seat?.status !== 'here');
  }

  /** Whether the relay has admitted this peer and is answering it. */
  get isConnected(): boolean {
    return this.#welcome !== undefined && this.#options.now() - this.#heardAt < QUIET;
  }

  /** The peer wanted to play, but every seat is held. */
  get foundSeatsFull(): boolean {
    return this.run !== undefined && this.seat === 0 && !this.#options.hello.spectate;
  }

  /** The host may free seats. */
  get isHost(): boolean {
    return this.seat > 0 && this.seat === this.lobby.host;
  }

  /** The host may start a match that is not full. */
  get mayStart(): boolean {
    return !this.started && this.isHost;
  }

  /** The tick that the RAM should be on. */
  get target(): number {
    return Math.min(this.present, this.#limit);
  }

  /** The round trip, in seconds, of the slowest path that this peer's rows take. */
  get ping(): number {
    return this.direct?.ping(this.time.ping) ?? this.time.ping;
  }

  /** The tick that a key pressed now lands on. */
  get inputTick(): number {
    const { inputDelay, framerate } = this.#rom;
    const delay = this.#options.delay ?? Math.max(inputDelay, Math.min(MAX_AUTOMATIC_DELAY, this.ping / 2));
    return this.present + Math.ceil(delay * framerate - ROUNDING);
  }

  /** Seconds until the next tick is due. */
  get wait(): number {
    return Math.max(0, (this.present + 1 - this.#dueAt(this.#options.now())) / this.#rom.framerate);
  }

  connected(send: (text: string) => void): void {
    const { hello } = this.#options;
    this.#send = send;
    this.#courier = new Courier((...message) => this.#sendMessage(...message), this.#options.now);
    this.#welcome = undefined;
    this.#finalRows = this.#replica?.countBefore(this.confirmed) ?? 0;
    // If a lobby has closed or expired, creating it again keeps its link working. A match cannot be brought back.
    const create = this.started ? undefined : hello.create;
    this.#sendMessage('hello', {
      ...hello,
      create,
      name: this.name.trim(),
      protocol: PROTOCOL,
      game: this.#rom.name,
      have: this.#finalRows,
      startBy: this.run?.ram.ticks || this.confirmed ? undefined : (this.#options.ticks ?? MAX_TICK),
    });
  }

  disconnected(): void {
    this.#send = this.#welcome = undefined;
    this.#courier?.close();
    this.direct?.close();
    this.live = this.#hasLog = false;
  }

  receive(text: string): void {
    this.#heardAt = this.#options.now();
    if (!this.ending) hearRelay(this, text, (message) => this.#hear(message));
  }

  /** Adds a row for this peer's own seat. It counts from the next update. */
  act({ tick, event, value }: Omit<Row, 'player'>): void {
    if (this.seat > 0 && this.started) this.#replica?.addOwn({ tick, player: this.seat, event, value });
  }

  /** Calls `listener` whenever this peer has a new seat in a match that has started, before it can add any other row. */
  whenSeated(listener: () => void): void {
    this.#onSeated = listener;
    this.#announceSeat();
  }

  /** Changes this peer's name, at any time. A name that is too long is cut between two characters. */
  rename(name: string): void {
    this.name = name.slice(0, LIMITS.name).replace(/\p{Surrogate}$/u, '');
    this.#sendMessage('name', this.name.trim());
  }

  requestStart(): void {
    if (this.#welcome) this.#sendMessage('start');
  }

  /** For the host: opens another player's seat to newcomers. If that player is connected, they are removed for good. */
  freeSeat(seat: number): void {
    if (this.#welcome) this.#sendMessage('free', seat);
  }

  /** Sends what is due, and runs a slice of ticks. Returns whether the RAM is in the present. */
  update(): boolean {
    const now = this.#options.now();
    if (!this.run || this.ending) return true;
    this.#commit();
    const unsent = this.live
      ? this.#replica!.takeUnsent().map(({ tick, event, value }): OwnRow => [tick, event, value])
      : [];
    this.direct?.send(unsent, this.present);
    while (unsent.length > 0) this.#sendMessage('rows', ...unsent.splice(0, LIMITS.rows));
    // A ping promises that no row will come before this tick.
    // So it uses the last update's tick, which the caller has seen.
    if (this.#welcome && now - this.#pingedAt >= PING_INTERVAL) {
      this.#pingedAt = now;
      this.#sendMessage('ping', shortTime(now), this.live ? this.present : 0);
    }
    this.present = Math.max(this.present, Math.min(MAX_TICK, Math.floor(this.#dueAt(now))));
    // All players share one clock, so every tick that is due has to run, however far behind the game is.
    const { timeline } = this.run.machine;
    if (!this.#waits) timeline.runSlice(this.target, now, this.#options.now);
    // A player vouches for a checkpoint only once it has the rows before it, since the relay then drops those.
    this.#courier?.fetchUpTo(this.#waits ? MAX_TICK : this.confirmed);
    if (this.#hasLog && !this.live) this.#checkArrival(this.run, now);
    const isOver = this.run.ram.ended || this.run.ram.ticks >= this.#limit;
    if (this.#hasLog && this.#checksums!.update(this.confirmed, isOver, now)) this.stop({ ok: true });
    else this.#courier?.advance(now, !this.#waits);
    return !timeline.isShortOf(this.target);
  }

  /** Ends the match for this peer, with the RAM on a tick that every peer's recording shares. */
  stop(ending: Ending, tick: number = this.run?.ram.ticks ?? 0): void {
    if (this.ending) return;
    this.ending = ending;
    this.direct?.close();
    if (this.#welcome) this.#sendMessage('bye');
    this.#limit = Math.min(this.#limit, this.confirmed, tick);
  }

  /** After a desync: this peer's checkpoint of the tick on which the games differ, if it can make one. */
  evidence(): Uint8Array | undefined {
    const tick = this.ending?.tick;
    return tick === undefined ? undefined : this.#checksums?.referee.evidenceAt(tick);
  }

  /** After the end: brings the RAM to the tick that the match stopped on. */
  finish(): void {
    this.#commit();
    // A relay that claims a tick far past its own clock must not keep us running to it.
    this.run?.ram.seek(Math.min(this.#limit, this.present + Math.ceil(LIMITS.ahead * this.#rom.framerate)));
  }

  /** The timeline hears of a confirmed tick only once its table has the rows before that tick. */
  #commit(): void {
    this.#replica?.commit(this.direct?.predictions(this.confirmed));
    if (this.run) this.run.machine.timeline.confirmed = this.confirmed;
  }

  #hear(message: RelayMessage): void {
    if (message[0] === 'refused') {
      const [, reason, code = 'mismatch'] = message;
      const wasLost = code === 'unknown-room' && this.run;
      this.stop({ ok: false, code, reason: wasLost ? 'the relay no longer has this room.' : reason });
    } else if (message[0] === 'welcome') {
      this.#enter(message[1]);
    } else if (message[0] === 'lobby') {
      this.lobby = message[1];
      this.direct?.meet(this.lobby, this.seat);
    } else if (message[0] === 'signal') {
      this.direct?.hearSignal(message[1], message[2]);
    } else if (message[0] === 'start') {
      this.#start = message[1];
    } else if (message[0] === 'rows') {
      const [, ...rows] = message;
      for (const row of rows) this.#replica?.receive(row, this.seat);
      this.direct?.noteLogged(rows);
    } else if (message[0] === 'pong') {
      this.time.answer(message[1], message[2], this.#options.now());
      this.#confirm(message[3]);
      if (this.#checksums) this.#checksums.agreed = message[4];
    } else if (message[0] === 'desync') {
      this.stop(
        {
          ok: false,
          code: 'desync',
          tick: message[1],
          reason: `desync: on tick ${message[1]} the players' games differ. "rcade check" finds the usual causes.`,
        },
        MAX_TICK,
      );
    } else if (this.#checksums && (message[0] === 'fetch' || message[0] === 'check' || message[0] === 'piece')) {
      this.#courier?.hear(message, this.#checksums.referee);
    } else if (message[0] === 'begin' && this.#waits) {
      this.#begin(message[1], message[2]);
    } else if (message[0] === 'closed') {
      this.#confirm(message[1]);
      this.stop({ ok: true, reason: message[2] }, MAX_TICK);
    } else {
      throw new UserError(`a ${message[0]} message was out of place.`);
    }
    this.#announceSeat();
    if (this.#hasLog || this.#waits || !this.#welcome || !this.started) return;
    if (this.#replica!.length < this.#welcome.length) return;
    this.#hasLog = true;
    this.#replica!.sendAgain();
  }

  #announceSeat(): void {
    if (!this.#hasNewSeat || !this.started || !this.#onSeated) return;
    this.#hasNewSeat = false;
    this.#onSeated();
  }

  /** Tells the relay when the game has caught up. Only then does the relay make this player present. */
  #checkArrival({ machine }: HashedRun, now: number): void {
    const margin = ARRIVAL_MARGIN * this.#rom.framerate;
    if (this.time.at(now) === undefined || machine.timeline.isShortOf(this.target - margin)) return;
    this.live = true;
    this.#sendMessage('arrived');
  }

  #enter(welcome: Welcome): void {
    const { seat, length, spec } = welcome;
    if (length < this.#finalRows) {
      this.stop({ ok: false, code: 'unknown-room', reason: 'the relay has lost a part of this match.' });
      return;
    }
    const resumed = welcome.resumed && seat === this.seat;
    if (!this.#welcome) this.#replica?.rewind(this.#finalRows, this.seat);
    this.#hasNewSeat ||= !this.run || !resumed;
    if (!this.run) {
      this.#startRun({ seed: spec.seed, settings: spec.settings });
      this.#limit = Math.min(spec.ticks ?? MAX_TICK, this.#options.ticks ?? MAX_TICK);
    }
    if (!resumed) this.#replica!.forgetOwn();
    this.live = this.#hasLog = false;
    [this.#welcome, this.seat, this.#pingedAt] = [welcome, seat, -Infinity];
    this.#waits = welcome.waits ?? false;
  }

  #startRun(options: RamOptions, firstRow = 0): void {
    this.run = new HashedRun(Machine.start(this.#rom, options));
    this.#checksums = new ChecksumSender(this.run, this.#options.now, (...hash) => this.#sendMessage('hash', ...hash));
    this.#replica = new Replica(this.run.ram.inputs, this.#rom, this.run.ram.ticks, firstRow);
  }

  /** Begins again from the checkpoint of this tick. For tick 0, the run stays as it is. */
  #begin(tick: number, firstRow: number): void {
    const checkpoint = this.#courier?.checkedAt(tick);
    this.#waits = false;
    if (tick === 0) return;
    if (!checkpoint || tick < this.confirmed) throw new UserError('a begin message named the wrong checkpoint.');
    if (tick > this.#limit) {
      this.stop({ ok: false, reason: `the match is past tick ${this.#limit}, on which you wanted to stop.` });
      return;
    }
    // Nobody can tell any more whether the rows that were sent have arrived. A new seat gets a new `save` row.
    const unsent = this.#replica!.takeUnsent().filter(({ event }) => event !== 'save');
    this.#startRun({ checkpoint }, firstRow);
    for (const row of unsent) this.act(row);
    this.#confirm(tick);
    this.present = Math.max(this.present, tick);
    this.#finalRows = firstRow;
    this.#hasNewSeat = true;
  }

  #confirm(tick: number): void {
    this.confirmed = Math.max(this.confirmed, tick);
    this.#replica?.raiseFloor(this.confirmed);
  }

  #dueAt(now: number): number {
    const time = this.time.at(now);
    return time === undefined || this.#start === undefined ? 0 : (time - this.#start) * this.#rom.framerate;
  }

  #sendMessage(...message: PeerMessage): void {
    this.#send?.(JSON.stringify(message));
  }
}
