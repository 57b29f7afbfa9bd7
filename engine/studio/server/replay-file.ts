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

/** The one file that a studio may read and write. */
export class ReplayFile {
  readonly path: string;
  /** What it holds until it exists, or until it is changed. */
  #replay: Replay;
  #signature: string;
  /** The signature that the studio's own last write left. */
  #written: string | undefined;

  constructor(path: string, replay: Replay) {
    this.path = path;
    this.#replay = replay;
    this.#signature = this.signature;
  }

  /** Changes whenever the file does. */
  get signature(): string {
    return signatureOf(statOf(this.path));
  }

  read(rom: AnyROM): Replay {
    const { signature } = this;
    if (signature !== this.#signature && statOf(this.path)) this.#replay = replayOf(readDocument(this.path), rom);
    this.#signature = signature;
    return this.#replay;
  }

  /** Returns where a copy of the old file was put, if it was not the studio's own: a save keeps no comment or extra column. */
  write(text: string): string | undefined {
    const { path } = this;
    parseDocument(path, Buffer.from(text));
    const old = statOf(path) && this.signature !== this.#written && readBytes(path);
    const copy = old ? this.#keep(old) : undefined;
    replaceFile(path, text);
    this.#written = this.signature;
    rememberLastRun(path);
    clearOut();
    return copy;
  }

  /** Beside the file, if the data folder will not take it. */
  #keep(old: Uint8Array): string {
    const inDataFolder = (): string => createNumberedFile(datedPath('replays', this.#replay.game, '-old.csv'), old);
    return orReport(say, inDataFolder) ?? createNumberedFile(`${this.path}.old`, old);
  }
}
