import { resolve } from 'node:path';
import { catchUserError } from '../../../common/errors.js';
import { createNumberedFile, replaceFile, statOf } from '../../../common/node/disk.js';
import { say } from '../../../common/node/say.js';
import { sha256 } from '../../../common/node/sha256.js';
import { parseDocument } from '../../../inputs/csv/document.js';
import { readBytes, readDocument } from '../../../inputs/files/read.js';
import type { Replay } from '../../../inputs/replay.js';
import type { AnyROM } from '../../core/rom.js';
import { orReport } from '../../loader/failures.js';
import { replayOf } from '../../replay/load.js';
import { datedPath, rememberLastRun } from '../../storage/data-folder.js';
import { clearOut } from '../../storage/retention.js';

function digestOf(content: string | Uint8Array): string {
  return sha256(content).slice(0, 16);
}

/** The replay file that a studio edits. It need not exist until the first save. */
export class ReplayFile {
  readonly path: string;
  /** Digests of the paths that the user could give to `rcade studio` to come back here. The first is the one given. */
  readonly subjects: string[];
  /** The replay as it was at `#revisionRead`, with the command line's options applied if that is the first revision. */
  #replay: Replay;
  #revisionRead: string;

  /** Pass `cartridgePath` for a new run whose file name was made up, and so will be different next time. */
  constructor(path: string, replay: Replay, cartridgePath?: string) {
    this.path = path;
    this.subjects = [...(cartridgePath ? [cartridgePath] : []), path].map((it) => digestOf(resolve(it)));
    this.#replay = replay;
    this.#revisionRead = this.revision;
  }

  get revision(): string {
    return digestOf((statOf(this.path) && catchUserError(() => readBytes(this.path))) ?? '');
  }

  /** Whether saving edits that were made to this revision would replace another one. */
  hasChangedSince(revision: string): boolean {
    return statOf(this.path) !== undefined && this.revision !== revision;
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
