import { resolve } from 'node:path';
import { signatureOf } from '../../../common/node/changes.js';
import { createNumberedFile, replaceFile, statOf } from '../../../common/node/disk.js';
import { say } from '../../../common/node/say.js';
import { parseDocument } from '../../../inputs/csv/document.js';
import { readBytes, readDocument } from '../../../inputs/files/read.js';
import type { Replay } from '../../../inputs/replay.js';
import type { AnyROM } from '../../core/rom.js';
import { orReport } from '../../loader/failures.js';
import { replayOf } from '../../replay/load.js';
import { datedPath, rememberLastRun } from '../../storage/data-folder.js';
import { clearOut } from '../../storage/retention.js';

/** The replay file that a studio edits. It need not exist until the first save. */
export class ReplayFile {
  readonly path: string;
  readonly #cartridgePath: string | undefined;
  /** The replay as it was at `#revisionRead`, with the command line's options applied if that is the first revision. */
  #replay: Replay;
  #revisionRead: string;

  /** Pass `cartridgePath` for a new run whose file name was made up, and so will be different next time. */
  constructor(path: string, replay: Replay, cartridgePath?: string) {
    this.path = path;
    this.#cartridgePath = cartridgePath;
    this.#replay = replay;
    this.#revisionRead = this.revision;
  }

  /** A string that changes whenever the file does. */
  get revision(): string {
    return signatureOf(statOf(this.path));
  }

  /** The path that the user would give to `rcade studio` to come back to this run. */
  get subject(): string {
    return resolve(statOf(this.path) ? this.path : (this.#cartridgePath ?? this.path));
  }

  read(rom: AnyROM): Replay {
    const { revision } = this;
    if (revision !== this.#revisionRead && statOf(this.path)) this.#replay = replayOf(readDocument(this.path), rom);
    this.#revisionRead = revision;
    return this.#replay;
  }

  /** With `keepCopy`, this first copies the old file, if there is one, and returns the copy's path. */
  write(text: string, keepCopy: boolean): string | undefined {
    const { path } = this;
    parseDocument(path, Buffer.from(text));
    const copy = keepCopy && statOf(path) ? this.#keep(readBytes(path)) : undefined;
    replaceFile(path, text);
    rememberLastRun(path);
    clearOut();
    return copy;
  }

  /** The copy goes in the data folder, or beside the file if the data folder cannot be written. */
  #keep(old: Uint8Array): string {
    const inDataFolder = (): string => createNumberedFile(datedPath('replays', this.#replay.game, '-old.csv'), old);
    return orReport(say, inDataFolder) ?? createNumberedFile(`${this.path}.old`, old);
  }
}
