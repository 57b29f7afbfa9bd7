import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { locate, UserError } from '../../common/errors.js';
import { namesIn, onDisk, replaceFile, statOf } from '../../common/node/disk.js';
import { checkpointsIn } from '../../inputs/csv/checkpoint-rows.js';
import { formatReplay } from '../../inputs/csv/writer.js';
import { readDocument } from '../../inputs/files/read.js';
import type { CheckpointStore } from '../play/progress/saved-games.js';
import { replayOfCheckpoint } from '../replay/saved-game.js';

/** A folder of saved games. Each is a replay that starts from its checkpoint, so every command can open it. */
export class CheckpointFiles implements CheckpointStore {
  readonly #folder: string;
  readonly #origin: string | undefined;

  /** `origin` lets the files find their cartridge. */
  constructor(folder: string, origin: string | undefined) {
    this.#folder = folder;
    this.#origin = origin;
  }

  names(): string[] {
    const files = statOf(this.#folder) ? namesIn(this.#folder).filter((file) => file.endsWith('.csv')) : [];
    return files.map((file) =>
      file
        .slice(0, -'.csv'.length)
        .replace(/%([0-9a-f]{4})/g, (_, hex) => String.fromCharCode(Number.parseInt(hex, 16))),
    );
  }

  async read(name: string): Promise<Uint8Array | undefined> {
    const path = this.#pathOf(name);
    if (!statOf(path)) return undefined;
    const { start } = checkpointsIn(path, readDocument(path).entries);
    if (!start) throw new UserError(`${path}: it has no checkpoint to start from.`);
    return start.bytes;
  }

  async write(name: string, bytes: Uint8Array | undefined): Promise<void> {
    const path = this.#pathOf(name);
    if (!bytes) return onDisk(path, 'write', () => rmSync(path, { force: true }));
    const replay = locate(path, () => replayOfCheckpoint(bytes));
    replaceFile(path, formatReplay({ ...replay, origin: this.#origin }), { sync: true });
  }

  /** Capitals are escaped too, since many file systems do not tell them from small letters. */
  #pathOf(name: string): string {
    const safe = name.replace(/[^a-z0-9_-]/g, (unit) => `%${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
    return join(this.#folder, `${safe}.csv`);
  }
}
