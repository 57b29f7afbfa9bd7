import { accessSync, constants, readFileSync, rmSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { catchUserError, UserError } from '../../../../common/errors.js';
import { appendLines, makeFolder, namesIn, onDisk, replaceFile, statOf } from '../../../../common/node/disk.js';
import { say } from '../../../../common/node/say.js';
import { sha256 } from '../../../../common/node/sha256.js';
import { LIMITS } from '../../../net/protocol.js';
import type { RoomStore } from '../../../net/relay/journal.js';

const ROOM_FILE = /^room-[0-9a-f]{32}\.jsonl$/;

/** A file for each room. Several relays may share a folder, since each reads only the rooms that it is asked for. */
export class FolderStore implements RoomStore {
  /** Just under the time between two pings, so that a room writes no more often than one of its players asks. */
  readonly interval = 0.2;
  readonly #folder: string;

  constructor(folder: string) {
    this.#folder = folder;
    onDisk(folder, 'write', () => {
      // Rooms hold their players' names and save data.
      makeFolder(folder, 0o700);
      accessSync(folder, constants.W_OK);
    });
    this.deleteExpired();
  }

  read(room: string): string[] {
    const path = this.#pathOf(room);
    if (!statOf(path)) return [];
    return this.#use(path, 'read', () => {
      const bytes = readFileSync(path);
      // A relay that died while it wrote a line had told nobody of it yet.
      const length = bytes.lastIndexOf('\n') + 1;
      if (length < bytes.length) truncateSync(path, length);
      return bytes.toString().split('\n').slice(0, -1);
    });
  }

  append(room: string, line: string): void {
    const path = this.#pathOf(room);
    this.#use(path, 'write', () => appendLines(path, `${line}\n`));
  }

  replace(room: string, line: string): void {
    const path = this.#pathOf(room);
    this.#use(path, 'write', () => replaceFile(path, `${line}\n`));
  }

  delete(room: string): void {
    this.#remove(this.#pathOf(room));
  }

  deleteExpired(): void {
    for (const name of namesIn(this.#folder).filter((it) => ROOM_FILE.test(it))) {
      const path = join(this.#folder, name);
      if (Date.now() - (statOf(path)?.mtimeMs ?? Infinity) > 1000 * LIMITS.stored) this.#remove(path);
    }
  }

  #remove(path: string): void {
    catchUserError(() => this.#use(path, 'write', () => rmSync(path, { force: true })));
  }

  /** A peer chooses the room's id, so it cannot be a file's name. */
  #pathOf(room: string): string {
    return join(this.#folder, `room-${sha256(room).slice(0, 32)}.jsonl`);
  }

  /** Whoever runs the relay is told the path and the cause, and the players are not. */
  #use<T>(path: string, verb: 'read' | 'write', work: () => T): T {
    try {
      return onDisk(path, verb, work);
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      say(error.message);
      throw new UserError(`the relay cannot ${verb} this room.`);
    }
  }
}
