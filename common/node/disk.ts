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
  return unlessItFails(() => fs.statSync(path, { throwIfNoEntry: false }));
}

function unlessItFails<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

/** The names in a folder. One that is missing or cannot be read has none. */
export function namesIn(folder: string): string[] {
  return unlessItFails(() => fs.readdirSync(folder)) ?? [];
}

/** Makes a folder and its parents. Node's `recursive` option reports a read-only or full disk as a missing file. */
export function makeFolder(path: string, mode?: number): void {
  if (statOf(path)?.isDirectory()) return;
  if (!statOf(dirname(path)) && dirname(path) !== path) makeFolder(dirname(path));
  try {
    fs.mkdirSync(path, mode);
  } catch (error) {
    // Another process may have just made it.
    if (!statOf(path)?.isDirectory()) throw error;
  }
}

/** Copies a file or a folder. On Windows, Node 22's `cpSync` garbles a path that is not ASCII. */
export function copyTree(from: string, to: string): void {
  if (fs.statSync(from).isDirectory()) {
    for (const name of fs.readdirSync(from)) copyTree(join(from, name), join(to, name));
  } else {
    makeFolder(dirname(to));
    fs.copyFileSync(from, to);
  }
}

/** A temporary file that is renamed to its destination once it is complete, so no reader sees a partial file. */
export class Draft {
  readonly #path: string;
  readonly #destination: string;
  readonly #temporary: string;
  #descriptor: number | undefined;

  constructor(path: string) {
    const existing = statOf(path);
    if (existing && !existing.isFile()) throw new UserError(`${path}: cannot write it: it is not an ordinary file.`);
    this.#path = path;
    // The link's target is replaced, so that a symbolic link stays a link.
    this.#destination = existing ? fs.realpathSync(path) : path;
    const folder = dirname(this.#destination);
    this.#temporary = join(folder, `.${basename(path).slice(0, 100)}.${crypto.randomUUID().slice(0, 8)}.tmp`);
    this.#descriptor = onDisk(path, 'write', () => {
      if (!statOf(folder)) makeFolder(folder);
      return fs.openSync(this.#temporary, 'wx', existing?.mode);
    });
  }

  /** Appends the content, or writes it at a position. */
  write(content: string | Uint8Array, position?: number): void {
    onDisk(this.#path, 'write', () => {
      if (position === undefined) fs.writeFileSync(this.#descriptor!, content);
      else fs.writeSync(this.#descriptor!, Buffer.from(content), 0, undefined, position);
    });
  }

  /** Waits until what has been written is on the disk, where a power cut cannot undo it. */
  sync(): void {
    onDisk(this.#path, 'write', () => fs.fsyncSync(this.#descriptor!));
  }

  /** Moves the file to its destination, replacing any file there. */
  replace(): void {
    this.#close();
    onDisk(this.#path, 'write', () => renameWithRetries(this.#temporary, this.#destination));
  }

  /** Moves the file to its destination unless a file is there already. Returns whether it did. */
  create(): boolean {
    this.#close();
    try {
      fs.linkSync(this.#temporary, this.#destination);
      return true;
    } catch {
      // Some file systems have no hard links. There, the check and the move are two steps.
      if (fs.lstatSync(this.#destination, { throwIfNoEntry: false })) return false;
      this.replace();
      return true;
    }
  }

  /** Removes the temporary file. Always call this last, also after an error. */
  discard(): void {
    this.#close();
    fs.rmSync(this.#temporary, { force: true });
  }

  #close(): void {
    const descriptor = this.#descriptor;
    this.#descriptor = undefined;
    // A network drive may report that it is full only when the file is closed.
    if (descriptor !== undefined) onDisk(this.#path, 'write', () => fs.closeSync(descriptor));
  }
}

/** Retries on Windows, where a rename fails briefly while a virus scanner or an indexer has either file open. */
function renameWithRetries(from: string, to: string, tries = 10): void {
  try {
    fs.renameSync(from, to);
  } catch (error) {
    if (process.platform !== 'win32' || !['EPERM', 'EACCES', 'EBUSY'].includes(codeOf(error) ?? '')) throw error;
    // Windows gives the same code for a file that is open as for one that is marked read-only.
    if (statOf(to)) fs.accessSync(to, fs.constants.W_OK);
    if (tries === 1) throw Object.assign(error as Error, { code: 'EBUSY' });
    pause(20);
    renameWithRetries(from, to, tries - 1);
  }
}

/** Blocks this thread for some milliseconds. */
export function pause(milliseconds: number): void {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, milliseconds);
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

/** With `sync`, the old file is not given up until the new one is on the disk. */
export function replaceFile(path: string, content: string | Uint8Array, { sync = false } = {}): void {
  withDraft(path, content, (draft) => {
    if (sync) draft.sync();
    draft.replace();
  });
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

/** Appends lines to an existing file. If they do not all fit, the file is truncated to its old size. */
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
  // NTFS's file numbers have 64 bits, so those of two files can round to one number.
  const [first, second] = [a, b].map((path) => unlessItFails(() => fs.statSync(path, { bigint: true })));
  // Some Windows file systems have no inode numbers.
  if (first?.ino && second?.ino) return first.dev === second.dev && first.ino === second.ino;
  return resolve(a) === resolve(b);
}
