import { UserError } from '../../../common/errors.js';
import { LIMITS, type LogRow, PROTOCOL, type RoomSpec } from '../protocol.js';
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

/** One stored line. A room's first has its charter, and each later one has only what is new. */
interface Entry {
  readonly time: number;
  readonly charter?: Charter;
  readonly state?: RoomState;
  /** The number of the first of `rows` in the whole log. */
  readonly first?: number;
  readonly rows?: readonly LogRow[];
  /** A closed room has only this, and the protocol and the token of its charter. */
  readonly closedBecause?: string;
}

export interface StoredRoom extends Omit<Entry, 'first'> {
  readonly charter: Charter;
  readonly rows: readonly LogRow[];
  readonly characters: number;
}

/** Returns undefined if the store has no such room, or if it has expired, is damaged or is of another protocol. */
export function readRoom(store: RoomStore, room: string, now: number): StoredRoom | undefined {
  const rows: LogRow[] = [];
  let merged: Entry = { time: -Infinity };
  let characters = 0;
  for (const line of store.read(room)) {
    const entry = parseEntry(line);
    if (!entry || (entry.first ?? rows.length) !== rows.length) return undefined;
    for (const row of entry.rows ?? []) rows.push(row);
    merged = { ...merged, ...entry };
    characters += line.length;
  }
  const { charter, time } = merged;
  const isUsable = charter?.protocol === PROTOCOL && now - time <= LIMITS.stored;
  return isUsable ? { ...merged, charter, rows, characters } : undefined;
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
    this.rows = stored?.rows.length ?? 0;
    this.characters = stored?.characters ?? 0;
  }

  /** Writes at once if the state has changed. The rows that came before the change go with it. */
  writeState(state: RoomState, log: readonly string[], now: number): void {
    const json = JSON.stringify(state);
    const wait = log.length > this.rows ? this.#store.interval + OVERDUE : HEARTBEAT;
    if (json === this.#state && now - this.#writtenAt < wait) return;
    this.#state = json;
    this.#write(`"state":${json},`, log, now);
  }

  /** Writes the rows that are not stored yet, unless the store wants them to wait for more. */
  writeRows(log: readonly string[], now: number): void {
    if (now - this.#writtenAt >= this.#store.interval) this.#write('', log, now);
  }

  /** Keeps only what is needed to tell an old link why its room is gone. */
  close(closedBecause: string, time: number): void {
    const { protocol, room, token } = this.#charter;
    const line = JSON.stringify({ time, charter: { protocol, token }, closedBecause });
    this.#attempt(() => this.#store.replace(room, line));
  }

  #write(fields: string, log: readonly string[], now: number): void {
    const isFirst = this.characters === 0;
    const charter = isFirst ? `"charter":${JSON.stringify(this.#charter)},` : '';
    const line = `{"time":${now},${charter}${fields}"first":${this.rows},"rows":[${log.slice(this.rows)}]}`;
    if (this.hasFailed) return;
    this.#attempt(() => {
      this.#store[isFirst ? 'replace' : 'append'](this.#charter.room, line);
      [this.rows, this.#writtenAt] = [log.length, now];
      this.characters += line.length;
    });
  }

  #attempt(write: () => void): void {
    try {
      write();
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      this.hasFailed = true;
    }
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
