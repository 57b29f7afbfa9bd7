import { catchUserError } from '../../../common/errors.js';
import { LIMITS, type LogRow, PROTOCOL, type RoomSpec } from '../protocol.js';
import type { InputLog, StoredLog } from './input-log.js';
import type { RowList } from './row-list.js';
import type { SeatingRecord } from './seating.js';

/** Seconds after which an open room writes an entry even if nothing has changed, so that it does not expire. */
const HEARTBEAT = 300;
/** Rows that have waited this many seconds longer than they must are written, even if no peer has asked for that. */
const OVERDUE = 1;

/**
 * Keeps lines of text for each room. What it has taken must survive the relay's death, and what has not been written to
 * for `LIMITS.stored` seconds should be deleted. It throws a UserError if it cannot write.
 */
export interface RoomStore {
  /** Seconds that rows may wait to be stored together. They are not confirmed until then. */
  readonly interval: number;
  read(room: string): readonly string[];
  append(room: string, line: string): void;
  /** Puts one line in place of all of a room's. */
  replace(room: string, line: string): void;
  delete(room: string): void;
}

/** What never changes about a room. */
export interface Charter {
  readonly protocol: number;
  readonly room: string;
  readonly game: string;
  readonly digest: string;
  readonly spec: RoomSpec;
  /** The fingerprints of the room's token, and of its creator's secret. */
  readonly token: string;
  readonly creator: string;
}

/** What changes now and then. */
export interface RoomState {
  readonly seating: SeatingRecord;
  /** When tick 0 is, once the match has started. */
  readonly start?: number;
  /** Somebody was turned away for having another build of the game. */
  readonly outdated: boolean;
}

/** A checkpoint as the relay has it. The relay cannot read it. */
export interface Checkpoint {
  readonly tick: number;
  /** What the players agreed on for that tick. */
  readonly hash: string;
  /** The number of the first row that is needed to go on from it. */
  readonly first: number;
  readonly pieces: readonly string[];
  /** When it came. */
  readonly time: number;
}

/** One stored line. A room's first has its charter, and each later one has only what is new. */
interface Entry extends Partial<StoredLog> {
  readonly time: number;
  readonly charter?: Charter;
  readonly state?: RoomState;
  /** The checkpoint that stands for the rows that were dropped. Only a first line has it. */
  readonly base?: Checkpoint;
  /** A later one, which no second player was there to check. */
  readonly offer?: Checkpoint;
  /** A closed room has only this, and the protocol and the token of its charter. */
  readonly closedBecause?: string;
}

export interface StoredRoom extends Omit<Entry, keyof StoredLog>, StoredLog {
  readonly charter: Charter;
  readonly characters: number;
}

/** Returns undefined if the store has no such room, or if it has expired, is damaged or is of another protocol. */
export function readRoom(store: RoomStore, room: string, now: number): StoredRoom | undefined {
  const rows: LogRow[] = [];
  let merged: Entry = { time: -Infinity };
  let [first, characters] = [0, 0];
  for (const line of store.read(room)) {
    const entry = parseEntry(line);
    first = entry?.base?.first ?? first;
    if (!entry || (entry.first ?? 0) !== first + rows.length) return undefined;
    for (const row of entry.rows ?? []) rows.push(row);
    merged = { ...merged, ...entry };
    characters += line.length;
  }
  const { charter, time } = merged;
  const isUsable = charter?.protocol === PROTOCOL && now - time <= LIMITS.stored;
  return isUsable ? { ...merged, charter, first, rows, characters } : undefined;
}

function parseEntry(line: string): Entry | undefined {
  try {
    return JSON.parse(line);
  } catch {
    return undefined;
  }
}

/** Writes a room to its store as the room changes. */
export class Journal {
  /** How many rows of the log are stored. */
  rows: number;
  characters: number;
  /** A write has failed, so nothing more can be confirmed. */
  hasFailed = false;
  readonly #store: RoomStore;
  readonly #charter: Charter;
  #writtenAt = -Infinity;
  /** The state that was last written, as JSON. */
  #state = '';

  constructor(store: RoomStore, charter: Charter, stored?: StoredRoom) {
    this.#store = store;
    this.#charter = charter;
    this.rows = stored ? stored.first + stored.rows.length : 0;
    this.characters = stored?.characters ?? 0;
  }

  /** Writes at once if the state has changed. The rows that came before the change go with it. */
  writeState(state: RoomState, log: RowList, now: number): void {
    const json = JSON.stringify(state);
    const wait = log.length > this.rows ? this.#store.interval + OVERDUE : HEARTBEAT;
    if (json === this.#state && now - this.#writtenAt < wait) return;
    this.#state = json;
    this.#write(`"state":${json},`, log, now);
  }

  /** Writes the rows that are not stored yet, unless the store wants them to wait for more. */
  writeRows(log: RowList, now: number): void {
    if (now - this.#writtenAt >= this.#store.interval) this.#write('', log, now);
  }

  writeOffer(offer: Checkpoint, log: RowList, now: number): void {
    this.#write(`"offer":${JSON.stringify(offer)},`, log, now);
  }

  /** Writes the room anew, with a checkpoint in place of the rows before it. */
  rebase(base: Checkpoint, { seats, rows }: InputLog, now: number): void {
    [this.rows, this.characters] = [base.first, 0];
    this.#write(`"state":${this.#state},"base":${JSON.stringify(base)},"seats":${JSON.stringify(seats)},`, rows, now);
  }

  /** Keeps only what is needed to tell an old link why its room is gone. */
  close(closedBecause: string, time: number): void {
    const { protocol, room, token } = this.#charter;
    const line = JSON.stringify({ time, charter: { protocol, token }, closedBecause });
    this.#attempt(() => this.#store.replace(room, line));
  }

  #write(fields: string, log: RowList, now: number): void {
    const isFirst = this.characters === 0;
    const charter = isFirst ? `"charter":${JSON.stringify(this.#charter)},` : '';
    const line = `{"time":${now},${charter}${fields}"first":${this.rows},"rows":[${log.from(this.rows)}]}`;
    if (this.hasFailed) return;
    this.#attempt(() => {
      this.#store[isFirst ? 'replace' : 'append'](this.#charter.room, line);
      [this.rows, this.#writtenAt] = [log.length, now];
      this.characters += line.length;
    });
  }

  #attempt(write: () => void): void {
    catchUserError(write, () => {
      this.hasFailed = true;
    });
  }
}

/** For a relay whose rooms end with it. */
export class MemoryStore implements RoomStore {
  interval = 0;
  readonly #lines = new Map<string, string[]>();

  read(room: string): readonly string[] {
    return this.#lines.get(room) ?? [];
  }

  append(room: string, line: string): void {
    this.#lines.get(room)!.push(line);
  }

  replace(room: string, line: string): void {
    this.#lines.set(room, [line]);
  }

  delete(room: string): void {
    this.#lines.delete(room);
  }
}
