import * as fs from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { messageOf, UserError } from '../errors.js';

const REASONS: Readonly<Record<string, string>> = {
  ENOENT: 'there is no such file or folder',
  EACCES: 'permission was denied',
  EPERM: 'permission was denied',
  EISDIR: 'it is a folder',
  ENOTDIR: 'part of the path is a file, not a folder',
  ENOSPC: 'the disk is full',
  EDQUOT: 'the disk quota is used up',
  EFBIG: 'the file has reached its size limit',
  EBUSY: 'another program has it open',
  ENAMETOOLONG: 'the name is too long',
  EROFS: 'the disk is read-only',
};

export function codeOf(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException | undefined)?.code;
}

/** Runs a file operation, and turns the system's error into a sentence that names the file. */
export function onDisk<T>(path: string, verb: 'read' | 'write', work: () => T): T {
  try {
    return work();
  } catch (error) {
    if ((error as NodeJS.ErrnoException).syscall === undefined) throw error;
    throw new UserError(`${path}: cannot ${verb} it: ${REASONS[codeOf(error) ?? ''] ?? messageOf(error)}.`);
  }
}

export function statOf(path: string): fs.Stats | undefined {
  try {
    return fs.statSync(path, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

/** A file that is written beside its destination and moved there whole, so nobody ever sees half of it. */
export class Draft {
  readonly #path: string;
  readonly #destination: string;
  readonly #temporary: string;
  #descriptor: number | undefined;

  constructor(path: string) {
    const existing = statOf(path);
    if (existing && !existing.isFile()) throw new UserError(`${path}: cannot write it: it is not an ordinary file.`);
    this.#path = path;
    // Following a link keeps it a link.
    this.#destination = existing ? fs.realpathSync(path) : path;
    const folder = dirname(this.#destination);
    this.#temporary = join(folder, `.${basename(path).slice(0, 100)}.${crypto.randomUUID().slice(0, 8)}.tmp`);
    this.#descriptor = onDisk(path, 'write', () => {
      if (!statOf(folder)) fs.mkdirSync(folder, { recursive: true });
      return fs.openSync(this.#temporary, 'wx', existing?.mode);
    });
  }

  /** Adds to the end, or with a position writes over what is there. */
  write(content: string | Uint8Array, position?: number): void {
    onDisk(this.#path, 'write', () => {
      if (position === undefined) fs.writeFileSync(this.#descriptor!, content);
      else fs.writeSync(this.#descriptor!, Buffer.from(content), 0, undefined, position);
    });
  }

  /** Puts the file in place, over whatever is there. */
  replace(): void {
    this.#close();
    onDisk(this.#path, 'write', () => renamePatiently(this.#temporary, this.#destination));
  }

  /** Puts the file in place unless one is there already, and says whether it did. */
  create(): boolean {
    this.#close();
    try {
      fs.linkSync(this.#temporary, this.#destination);
      return true;
    } catch {
      // Some file systems have no links. There the check and the move are two steps.
      if (fs.lstatSync(this.#destination, { throwIfNoEntry: false })) return false;
      this.replace();
      return true;
    }
  }

  /** Call it in the end, whatever happened. */
  discard(): void {
    this.#close();
    fs.rmSync(this.#temporary, { force: true });
  }

  #close(): void {
    const descriptor = this.#descriptor;
    this.#descriptor = undefined;
    // A network drive may say only now that it is full.
    if (descriptor !== undefined) onDisk(this.#path, 'write', () => fs.closeSync(descriptor));
  }
}

/** On Windows a rename fails while a virus scanner or an indexer is looking at either file, which soon passes. */
function renamePatiently(from: string, to: string, tries = process.platform === 'win32' ? 10 : 1): void {
  try {
    fs.renameSync(from, to);
  } catch (error) {
    if (tries === 1 || !['EPERM', 'EACCES', 'EBUSY'].includes(codeOf(error) ?? '')) throw error;
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 20);
    renamePatiently(from, to, tries - 1);
  }
}

function withDraft<T>(path: string, content: string | Uint8Array, finish: (draft: Draft) => T): T {
  const draft = new Draft(path);
  try {
    draft.write(content);
    return finish(draft);
  } finally {
    draft.discard();
  }
}

export function replaceFile(path: string, content: string | Uint8Array): void {
  withDraft(path, content, (draft) => draft.replace());
}

/** Returns false, and changes nothing, if the file exists. */
export function createFile(path: string, content: string | Uint8Array): boolean {
  return withDraft(path, content, (draft) => draft.create());
}

/** Creates `name.ext`, or else `name-2.ext` and so on. Returns the path that it took. */
export function createNumberedFile(path: string, content: string | Uint8Array): string {
  for (let number = 1; ; number++) {
    const numbered = number === 1 ? path : path.replace(/(\.[^./\\]*)?$/, `-${number}$1`);
    if (!statOf(numbered) && createFile(numbered, content)) return numbered;
  }
}

export function alreadyExists(path: string, otherwise = 'add --force to overwrite it'): UserError {
  return new UserError(`${path} already exists. Choose another name, or ${otherwise}.`);
}

/** Adds whole lines to a file that exists. If they do not all fit, none is left behind. */
export function appendLines(path: string, lines: string): void {
  onDisk(path, 'write', () => {
    const descriptor = fs.openSync(path, fs.constants.O_WRONLY | fs.constants.O_APPEND);
    const { size } = fs.fstatSync(descriptor);
    try {
      fs.writeFileSync(descriptor, lines);
    } catch (error) {
      fs.truncateSync(path, size);
      throw error;
    } finally {
      fs.closeSync(descriptor);
    }
  });
}

export function isSameFile(a: string, b: string): boolean {
  const [first, second] = [statOf(a), statOf(b)];
  // Some of Windows' file systems number no file.
  if (first?.ino && second?.ino) return first.dev === second.dev && first.ino === second.ino;
  return resolve(a) === resolve(b);
}
