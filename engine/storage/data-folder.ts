import { join, resolve } from 'node:path';
import envPaths from 'env-paths';
import * as v from 'valibot';
import { catchUserError, UserError } from '../../common/errors.js';
import { parseJson } from '../../common/json.js';
import { namesIn, replaceFile, statOf } from '../../common/node/disk.js';
import { localDate } from '../../common/system/time.js';
import type { AnyROM } from '../core/rom.js';
import { setOrigin } from '../replay/origin.js';
import { Hasher } from '../state/index.js';
import { readStoredText } from './stored-text.js';

/** Where recordings, savestates, save data and screenshots go. */
export function dataFolder(): string {
  return resolve(process.env.RCADE_DATA || envPaths('rcade', { suffix: '' }).data);
}

/** A path such as `replays/snake-2026-03-01-142530.csv`, in local time. A file of that name may exist already. */
export function datedPath(kind: 'replays' | 'screenshots' | 'exports', game: string, ending: string): string {
  return join(dataFolder(), kind, `${fileNameOf(game)}-${localDate().replace(' ', '-').replaceAll(':', '')}${ending}`);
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
  readonly rom: AnyROM;
  readonly bundle: { readonly entry: string };
}

const CartridgeNote = v.object({
  name: v.string(),
  entry: v.string(),
  /** The origins of the pages that were built from it, newest last. */
  pages: v.optional(v.array(v.string()), []),
});

export interface KnownCartridge {
  readonly name: string;
  readonly entry: string;
  /** The `origin` rows of the replays that it, or a page that was built from it, records. */
  readonly origins: readonly string[];
}

export const BUNDLED_ORIGIN = 'bundled';
const MAX_PAGES = 500;

/**
 * Lets the replays that this cartridge records from now on find it. Each cartridge has its own note, so two games that
 * run at once cannot clash.
 */
export function rememberCartridge(cartridge: LoadedCartridge): void {
  setOrigin(cartridge.rom, remember(cartridge) ? originOfFile(cartridge.bundle.entry) : BUNDLED_ORIGIN);
}

/**
 * The same for a page, whose origin this returns. That comes from the digest of the source and not from its path, so
 * that a page is the same wherever it is built.
 */
export function rememberPage(cartridge: LoadedCartridge, digest: string): string {
  const origin = `page-${digest.slice(0, 10)}`;
  return remember(cartridge, origin) ? origin : BUNDLED_ORIGIN;
}

/** Returns false for a bundled game, which needs no note. */
function remember({ rom: { name }, bundle: { entry } }: LoadedCartridge, ...newPages: string[]): boolean {
  if (isBundled(name, entry)) return false;
  const file = join('cartridges', `${fingerprint(entry)}.json`);
  const pages = new Set([...(readNote(file, CartridgeNote)?.pages ?? []), ...newPages]);
  writeNote(file, { name, entry, pages: [...pages].slice(-MAX_PAGES) });
  return true;
}

function originOfFile(entry: string): string {
  return `file-${fingerprint(entry).slice(0, 10)}`;
}

/** Any installed copy of rcade counts, since they all play each other's replays. */
function isBundled(name: string, entry: string): boolean {
  const root = join(entry, '../../..');
  return entry === join(root, 'games', name, 'index.ts') && statOf(join(root, 'dist/bin/rcade.cjs')) !== undefined;
}

/** This user's own cartridges that have been run, and whose files still exist. */
export function knownCartridges(): KnownCartridge[] {
  return namesIn(join(dataFolder(), 'cartridges'))
    .filter((file) => file.endsWith('.json'))
    .flatMap((file) => readNote(join('cartridges', file), CartridgeNote) ?? [])
    .filter(({ name, entry }) => statOf(entry)?.isFile() && !isBundled(name, entry))
    .map(({ name, entry, pages }) => ({ name, entry, origins: [originOfFile(entry), ...pages] }))
    .sort((a, b) => a.name.localeCompare(b.name));
}

export function rememberLastRun(path: string): void {
  writeNote('last-run.json', { path: resolve(path) });
}

export function lastRun(): string {
  const note = readNote('last-run.json', v.object({ path: v.string() }));
  if (note) return note.path;
  throw new UserError('no run has been recorded yet. Play one with "rcade run snake", or name a replay.');
}

/** A failure here is ignored, since without a note a command only asks for an argument. */
function writeNote(name: string, note: object): void {
  catchUserError(() => replaceFile(join(dataFolder(), name), `${JSON.stringify(note)}\n`));
}

function readNote<Schema extends v.GenericSchema>(name: string, schema: Schema): v.InferOutput<Schema> | undefined {
  const text = catchUserError(() => readStoredText(join(dataFolder(), name)));
  return parseJson(schema, text);
}
