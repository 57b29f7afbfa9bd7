import { resolve } from 'node:path';
import { catchUserError } from '../../../common/errors.js';
import { alreadyExists, appendLines, createFile, createNumberedFile, replaceFile } from '../../../common/node/disk.js';
import { formatHead } from '../../../inputs/csv/writer.js';
import type { HashedRun } from '../../replay/hashed-run.js';
import { Recording, type RecordingFile } from '../../replay/recording.js';
import { factsOfRam } from '../../replay/start.js';
import { datedPath, rememberLastRun } from '../../storage/data-folder.js';
import { clearOut, keepForGood } from '../../storage/retention.js';

/** Seconds between two writes. */
const FLUSH_INTERVAL = 0.4;

export interface RecorderOptions {
  /** Default: a new file in the data folder. */
  readonly record?: string;
  readonly force?: boolean;
}

/**
 * Records a session to disk. If a write fails, the player is told once, play goes on, and later writes are still
 * tried.
 */
export class Recorder {
  /** Where the newest recording is, once there is one. */
  path: string | undefined;
  readonly #options: RecorderOptions;
  readonly #report: (message: string) => void;
  #run: HashedRun | undefined;
  #recording: Recording | undefined;
  #flushedAt = -Infinity;
  #claimed = false;
  #reported = false;

  constructor(options: RecorderOptions, report: (message: string) => void) {
    this.#options = options;
    this.#report = report;
  }

  /**
   * Creates the file that the user named before play begins, so that a wrong name is reported before anything is lost.
   */
  claim(run: HashedRun): void {
    const { record, force } = this.#options;
    this.#claimed = true;
    // Old replays are also deleted before a run, since this run may be killed, and a full disk needs the room.
    clearOut();
    if (record === undefined) return;
    const head = formatHead(factsOfRam(run.ram));
    if (force) replaceFile(record, head);
    else if (!createFile(record, head)) throw alreadyExists(record);
    this.#use(record);
  }

  /** Brings the file up to date with this run. If it is another run than last time, it replaces the file's contents. */
  update(run: HashedRun, through: number, now: number): void {
    if (now - this.#flushedAt < FLUSH_INTERVAL) return;
    this.#flushedAt = now;
    this.#attempt(() => this.#recordingOf(run).flush(through));
  }

  finish(run: HashedRun, ticks: number): void {
    this.#attempt(() => this.#recordingOf(run).finish(ticks));
    clearOut();
  }

  /** Leaves the finished file as it is. What is played from now on goes to a new one. */
  startNewFile(): void {
    this.path = this.#run = undefined;
    this.#flushedAt = -Infinity;
  }

  #recordingOf(run: HashedRun): Recording {
    if (run !== this.#run) {
      this.#recording?.abandon();
      this.#run = run;
      this.#recording = new Recording(run, this.#fileFor(run));
    }
    return this.#recording!;
  }

  #fileFor(run: HashedRun): RecordingFile {
    return {
      append: (lines) => appendLines(this.path!, lines),
      rewrite: (text, sync) => {
        if (!this.#claimed) this.claim(run);
        if (this.path) replaceFile(this.path, text, { sync });
        else
          this.#use(createNumberedFile(this.#options.record ?? datedPath('replays', run.ram.rom.name, '.csv'), text));
      },
    };
  }

  #use(path: string): void {
    this.path = resolve(path);
    rememberLastRun(path);
    if (this.#options.record !== undefined) keepForGood(path);
  }

  #attempt(write: () => void): void {
    catchUserError(write, (problem) => {
      if (!this.#reported) this.#report(`${problem} Play goes on, but the recording may stop short.`);
      this.#reported = true;
    });
  }
}
