import { UserError } from '../../common/errors.js';
import type { Entry } from '../../inputs/csv/entry.js';
import { checkRow, type Row, sameRow } from '../../inputs/row.js';
import { InputTable } from '../../inputs/table.js';
import { isCommand, isDate, rowsOfText } from '../../inputs/timestamps.js';
import { parseSetting } from '../core/settings.js';
import type { Session } from './session.js';

/** An entry, and what has come of it. */
interface Known {
  readonly entry: Entry;
  /** For a timestamped entry: its moment on the session's clock. */
  readonly time: number;
  rows: readonly Row[];
  resolved?: boolean;
}

export interface FeedOptions {
  /** What to call the file in a message. */
  readonly name: string;
  now(): number;
  /** Seconds since 1970. */
  date(): number;
}

/** Carries the entries of a followed file into a session. Each is acted on once, however often the file is saved. */
export class Feed {
  readonly #session: Session;
  readonly #options: FeedOptions;
  /** Every entry that the file has ever had, by what it says and how many equal ones stand above it. */
  readonly #known = new Map<string, Known>();
  #repeats = new Map<string, number>();
  /** The file as it is now, in order. */
  #current = new Set<Known>();
  /** Timestamped entries whose moment has not come, soonest first. A pause before then moves their tick. */
  #waiting: Known[] = [];
  readonly #told = new Set<string>();

  constructor(session: Session, options: FeedOptions) {
    this.#session = session;
    this.#options = options;
  }

  add(entries: readonly Entry[]): void {
    this.#session.playback.ram.inputs.insert(this.#learn(entries).flatMap((known) => known.rows));
  }

  /** The file now holds just these entries. Only the ticks whose rows differ are touched. */
  replace(entries: readonly Entry[]): void {
    const { inputs, rom } = this.#session.playback.ram;
    const before = new InputTable(rom);
    before.insert([...this.#current].flatMap((known) => known.rows));
    [this.#current, this.#repeats, this.#waiting] = [new Set(), new Map(), []];
    const after = new InputTable(rom);
    after.insert(this.#learn(entries).flatMap((known) => known.rows));
    const edited = new InputTable(rom);
    edited.insert([...inputs]);
    for (const tick of new Set([...before, ...after].map((row) => row.tick))) {
      const [old, fresh] = [before.at(tick), after.at(tick)];
      if (old.length === fresh.length && old.every((row, index) => sameRow(row, fresh[index]!))) continue;
      // A row may be gone already, if the player has cut the future.
      for (const row of old) if (edited.at(tick).some((other) => sameRow(row, other))) edited.delete(row);
      edited.insert(fresh);
    }
    inputs.replace(edited);
  }

  /** Acts on the timestamped entries whose moment has come. */
  update(): void {
    const now = this.#options.now();
    const due = this.#waiting.findIndex((known) => known.time > now);
    for (const known of this.#waiting.splice(0, due < 0 ? this.#waiting.length : due)) {
      known.resolved = true;
      this.#attempt(known.entry, () => this.#resolve(known));
    }
  }

  #learn(entries: readonly Entry[]): Known[] {
    const dateOffset = this.#options.now() - this.#options.date();
    const learnt = entries.map((entry) => {
      const content = JSON.stringify({ ...entry, line: 0 });
      const repeat = this.#repeats.get(content) ?? 0;
      this.#repeats.set(content, repeat + 1);
      // A problem is worth telling again on another line, and nothing else is.
      const id = `${entry.kind === 'problem' ? `line ${entry.line}` : repeat} ${content}`;
      const known = this.#known.get(id) ?? this.#meet(entry, dateOffset);
      this.#known.set(id, known);
      this.#current.add(known);
      if (entry.kind === 'stamped' && !known.resolved) this.#waiting.push(known);
      return known;
    });
    this.#waiting.sort((a, b) => a.time - b.time);
    return learnt;
  }

  #meet(entry: Entry, dateOffset: number): Known {
    const { playback } = this.#session;
    const stamp = entry.kind === 'stamped' ? entry.timestamp : 0;
    const known: Known = { entry, time: stamp + (isDate(stamp) ? dateOffset : playback.clock.began), rows: [] };
    this.#attempt(entry, () => {
      if (entry.kind === 'problem') throw new UserError(entry.message);
      if (entry.kind === 'row') known.rows = [checkRow(entry, playback.ram.rom)];
      if (entry.kind === 'end') playback.limit = Math.min(playback.limit, entry.tick);
      if (entry.kind === 'hash')
        this.#tellOnce(entry, 'hash rows are not checked during play. Use rcade verify for that.');
      if (entry.kind === 'fact') this.#checkFact(entry);
    });
    return known;
  }

  #resolve(known: Known): void {
    const { entry, time } = known;
    if (entry.kind !== 'stamped') return;
    const { clock, ram } = this.#session.playback;
    const tick = isCommand(entry.text) && time < clock.began ? undefined : clock.tickOf(time);
    if (tick === undefined) {
      this.#tellOnce(entry, 'rows stamped before this run began are left out.');
    } else if (isCommand(entry.text)) {
      this.#session.command(entry.text);
    } else {
      known.rows = rowsOfText(entry.text, tick, ram.rom.bindings);
      this.#session.router.enter(known.rows, time);
    }
  }

  #checkFact({ fact, value }: Entry & { kind: 'fact' }): void {
    const { rom, seed, settings } = this.#session.playback.ram;
    const [name, wanted] = fact === 'set' ? parseSetting(rom, value) : [fact, value];
    const facts = fact === 'set' ? settings : { format: value, game: rom.name, version: String(rom.version), seed };
    if (facts[name] !== wanted)
      throw new UserError(`this run's ${name} is ${facts[name]}, so this row is not applied.`);
  }

  #attempt({ line }: Entry, work: () => void): void {
    try {
      work();
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      this.#session.notify(`${this.#options.name}:${line}: ${error.message}`);
    }
  }

  #tellOnce({ line }: Entry, message: string): void {
    if (!this.#told.has(message)) this.#session.notify(`${this.#options.name}:${line}: ${message}`);
    this.#told.add(message);
  }
}
