import { formatHead, formatReplay, formatRows, mark, type OutputRow } from '../../inputs/csv/writer.js';
import type { Row } from '../../inputs/row.js';
import type { TableChange } from '../../inputs/table.js';
import type { HashedRun } from './hashed-run.js';
import { factsOfRam } from './start.js';

/** Where a recording goes. Each call must take effect whole or not at all. */
export interface RecordingFile {
  append(lines: string): void;
  /** The final text should reach the disk before the old one is given up. */
  rewrite(text: string, isFinal?: boolean): void;
}

/** Seconds that a tick must be old before its hash is written, so that a late row rarely outdates one. */
const HASH_AGE = 3;

/**
 * Keeps a file a valid replay of a run. It appends where it can, and rewrites the file when ticks already written have
 * changed.
 */
export class Recording {
  readonly #run: HashedRun;
  readonly #file: RecordingFile;
  readonly #stopWatching: () => void;
  /** The file has every row before this tick, except those in `#late`. */
  #written = 0;
  #late: Row[] = [];
  /** The tick of the file's newest hash. */
  #hashed = 0;
  #outdated = true;

  constructor(run: HashedRun, file: RecordingFile) {
    this.#run = run;
    this.#file = file;
    this.#stopWatching = run.ram.inputs.watch((change) => this.#note(change));
  }

  /** Brings the file up to this tick. */
  flush(through: number): void {
    const { ram } = this.#run;
    const rewriting = this.#outdated || through < this.#written;
    const lines: OutputRow[] = rewriting
      ? ram.inputs.between(0, through - 1)
      : this.#late.concat(ram.inputs.between(this.#written, through - 1));
    // Without this row, a run that is killed while no key moves would lose its last seconds.
    const { firstTick } = this.#run.machine.timeline;
    if (through > firstTick && (rewriting || through > this.#written)) lines.push(mark(through - 1, 'alive'));
    if (rewriting) this.#hashed = firstTick - (firstTick % this.#run.interval);
    const text = formatRows(lines, this.#settledHashes(through));
    [this.#written, this.#late] = [through, []];
    // If the write throws, the next flush rewrites the whole file.
    this.#outdated = true;
    if (rewriting) this.#file.rewrite(formatHead(factsOfRam(ram)) + text);
    else if (text !== '') this.#file.append(text);
    this.#outdated = false;
  }

  /** Writes the final file: in tick order, and closed by an `end` row. */
  finish(ticks: number): void {
    this.abandon();
    this.#file.rewrite(formatReplay(this.#run.replay(ticks)), true);
  }

  abandon(): void {
    this.#stopWatching();
  }

  #note({ tick, added }: TableChange): void {
    if (tick >= this.#written) return;
    if (!added || tick < this.#hashed) this.#outdated = true;
    else for (const row of added) if (row.tick < this.#written) this.#late.push(row);
  }

  *#settledHashes(through: number): Generator<[number, string]> {
    const { interval } = this.#run;
    for (let tick = this.#hashed + interval; tick <= through - HASH_AGE * interval; tick += interval) {
      const hash = this.#run.hashAt(tick);
      if (hash === undefined) return;
      this.#hashed = tick;
      yield [tick, hash];
    }
  }
}
