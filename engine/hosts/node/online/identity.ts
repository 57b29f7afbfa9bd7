// Who this user is online: their name, and the secrets of the seats that their programs have held.

import { readdirSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { catchUserError } from '../../../../common/errors.js';
import { codeOf, onDisk, replaceFile, statOf } from '../../../../common/node/disk.js';
import { sha256 } from '../../../../common/node/sha256.js';
import { randomToken } from '../../../../common/system/random.js';
import { LIMITS } from '../../../net/protocol.js';
import { dataFolder } from '../../../storage/data-folder.js';

/** Milliseconds after which a seat's secret is deleted. */
const SECRET_LIFETIME = 7 * 24 * 3600 * 1000;

const namePath = (): string => join(dataFolder(), 'name.txt');

export function rememberedName(): string | undefined {
  return read(namePath())?.trim().slice(0, LIMITS.name);
}

export function rememberName(name: string): void {
  catchUserError(() => replaceFile(namePath(), `${name}\n`));
}

/**
 * The secret that proves a seat is ours. A program that is started again takes over the secret of one that had the same
 * link and `player`, and has ended. One that is still running keeps its own, so two programs are two players.
 */
export function secretFor(token: string, player: string): string {
  const folder = join(dataFolder(), 'seats');
  const prefix = `${sha256(`${token} ${player}`).slice(0, 16)}-`;
  const own = join(folder, `${prefix}${process.pid}`);
  // Without the files, the only loss is that a restart does not get the seat back.
  catchUserError(() =>
    onDisk(folder, 'write', () => {
      const files = statOf(folder) ? readdirSync(folder) : [];
      const ended = files.find((file) => file.startsWith(prefix) && !isRunning(Number(file.slice(prefix.length))));
      if (ended) renameSync(join(folder, ended), own);
      for (const path of files.map((file) => join(folder, file)))
        if (Date.now() - (statOf(path)?.mtimeMs ?? Infinity) > SECRET_LIFETIME) rmSync(path);
    }),
  );
  const secret = read(own) || randomToken();
  catchUserError(() => replaceFile(own, secret));
  return secret;
}

function read(path: string): string | undefined {
  return catchUserError(() => onDisk(path, 'read', () => readFileSync(path, 'utf8')));
}

function isRunning(pid: number): boolean {
  try {
    // Signal 0 only asks whether the process exists.
    return process.kill(pid, 0);
  } catch (error) {
    return codeOf(error) === 'EPERM';
  }
}
