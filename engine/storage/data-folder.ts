import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import envPaths from 'env-paths';
import { catchUserError, UserError } from '../../common/errors.js';
import { namesIn, replaceFile, statOf } from '../../common/node/disk.js';
import { Hasher } from '../state/index.js';

/** Where recordings, savestates, save data and screenshots go. */
export function dataFolder(): string {
  return resolve(process.env.RCADE_DATA || envPaths('rcade', { suffix: '' }).data);
}

/** A path such as `replays/snake-2026-03-01-142530.csv`, in local time. A file of that name may exist already. */
export function datedPath(kind: 'replays' | 'screenshots' | 'exports', game: string, ending: string): string {
  const local = new Date(Date.now() - 60_000 * new Date().getTimezoneOffset()).toISOString();
  return join(
    dataFolder(),
    kind,
    `${fileNameOf(game)}-${local.slice(0, 10)}-${local.slice(11, 19).replaceAll(':', '')}${ending}`,
  );
}

/**
 * A file name that is safe on every file system. A name that had to change gets a suffix, so two games never share a
 * file.
 */
export function fileNameOf(game: string): string {
  const safe = game
    .toLowerCase()
    .replace(/[^a-z0-9_-]+/g, '_')
    .slice(0, 40);
  return safe === game ? safe : `${safe}-${fingerprint(game).slice(0, 6)}`;
}

function fingerprint(text: string): string {
  const hasher = new Hasher();
  hasher.text(text);
  return hasher.finish().slice(1);
}

interface LoadedCartridge {
  readonly rom: { readonly name: string };
  readonly bundle: { readonly entry: string };
}

export interface KnownCartridge {
  readonly name: string;
  readonly entry: string;
}

/**
 * Lets replays find the cartridge by name. Each cartridge has its own note, so two games that run at once cannot
 * clash.
 */
export function rememberCartridge({ rom: { name }, bundle: { entry } }: LoadedCartridge): void {
  writeNote(join('cartridges', `${fingerprint(entry)}.json`), { name, entry } satisfies KnownCartridge);
}

/** The cartridges that this user has run, and whose files still exist. */
export function knownCartridges(): KnownCartridge[] {
  return namesIn(join(dataFolder(), 'cartridges'))
    .filter((file) => file.endsWith('.json'))
    .map((file) => readNote(join('cartridges', file)))
    .filter((note): note is KnownCartridge => typeof note.name === 'string' && typeof note.entry === 'string')
    .filter(({ entry }) => statOf(entry)?.isFile())
    .sort((a, b) => a.name.localeCompare(b.name));
}

export function rememberLastRun(path: string): void {
  writeNote('last-run.json', { path: resolve(path) });
}

export function lastRun(): string {
  const { path } = readNote('last-run.json');
  if (typeof path === 'string') return path;
  throw new UserError('no run has been recorded yet. Play one with "rcade run snake", or name a replay.');
}

/** A failure here is ignored, since without a note a command only asks for an argument. */
function writeNote(name: string, note: object): void {
  catchUserError(() => replaceFile(join(dataFolder(), name), `${JSON.stringify(note)}\n`));
}

function readNote(name: string): Partial<KnownCartridge & { path: string }> {
  try {
    return JSON.parse(readFileSync(join(dataFolder(), name), 'utf8')) ?? {};
  } catch {
    return {};
  }
}
