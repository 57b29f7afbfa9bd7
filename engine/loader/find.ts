import { existsSync, readdirSync, realpathSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { quote, suggest, UserError } from '../../common/errors.js';
import { isSameFile, statOf } from '../../common/node/disk.js';
import { packageRoot } from '../../common/node/package-root.js';
import { shortPath } from '../../common/node/paths.js';
import { say } from '../../common/node/say.js';
import { BUNDLED_ORIGIN, type KnownCartridge, knownCartridges } from '../storage/data-folder.js';

const EXTENSIONS = ['.ts', '.mts', '.tsx', '.js', '.mjs'];

/** The entry file of each bundled game, by name. */
export function bundledGames(): Map<string, string> {
  const folder = join(packageRoot(), 'games');
  const games = readdirSync(folder)
    .sort()
    .map((name) => [name, join(folder, name, 'index.ts')] as const);
  return new Map(games.filter(([, entry]) => existsSync(entry)));
}

/** The entry file for what a user typed: a cartridge's file, a folder that holds one as `index`, or a bundled name. */
export function findGame(game: string): string {
  const bundled = bundledGames();
  const isFile = (path: string): boolean => statOf(path)?.isFile() === true;
  const named = EXTENSIONS.some((extension) => game.endsWith(extension)) ? [game] : [];
  const local = [...named, ...EXTENSIONS.map((extension) => join(game, `index${extension}`))].find(isFile);
  const entry = bundled.get(game) ?? local;
  if (entry && local && !isSameFile(entry, local)) {
    say(`Loaded the bundled game ${quote(game)}. For the one in this folder, write ./${game}.`);
  }
  if (entry) return realpathSync(entry);
  if (statOf(game)?.isDirectory()) throw new UserError(`${game}: this folder has no index.ts or index.js.`);
  if (isFile(game)) throw new UserError(`${game}: a cartridge is a .ts or .js file.`);
  if (named.length > 0 || /[/\\]/.test(game)) throw new UserError(`${game}: there is no such file or folder.`);
  const nearby = EXTENSIONS.map((extension) => game + extension).filter(isFile);
  throw new UserError(`there is no game ${quote(game)}. ${suggest(nearby[0] ?? game, [...nearby, ...bundled.keys()])}`);
}

/** What a replay says about the cartridge that recorded it, besides its name. */
interface Clues {
  readonly path?: string;
  readonly origin?: string;
}

/**
 * The entry file for the name in a replay's `game` row or in a link. A replay never names code to load, so this only
 * chooses among the bundled games and the cartridges that the user has run. If it had a choice, it says what it chose.
 */
export function findRecordedGame(name: string, { path, origin }: Clues = {}): string {
  const bundled = bundledGames().get(name);
  const namesakes = [
    ...(bundled ? [{ name, entry: realpathSync(bundled), origins: [BUNDLED_ORIGIN] }] : []),
    ...knownCartridges().filter((cartridge) => cartridge.name === name),
  ];
  if (namesakes.length === 0) {
    throw askForGame(`no bundled game, and no cartridge that you have run, is named ${quote(name)}`);
  }
  const recorders = namesakes.filter(({ origins }) => origin === undefined || origins.includes(origin));
  // If its recorder is not here, a replay may still belong to a project that has moved, or is on another computer.
  const [only, ...others] =
    recorders.length > 0
      ? (nearest(recorders, path) ?? recorders)
      : (nearest(
          namesakes.filter((it) => !isBundled(it)),
          path,
        ) ?? []);
  if (!only || others.length > 0) {
    const problem = only
      ? `more than one cartridge is named ${quote(name)}`
      : `it was recorded by a copy of ${quote(name)} other than`;
    throw askForGame(`${problem}: ${namesakes.map(describe).join(', ')}`);
  }
  const prefix = `${path === undefined ? '' : `${path}: `}Loaded ${describe(only)}`;
  if (recorders.length === 0) say(`${prefix}, although another copy of ${quote(name)} recorded this.`);
  else if (namesakes.length > 1) say(`${prefix}, of ${namesakes.length} cartridges that are named ${quote(name)}.`);
  return only.entry;
}

function askForGame(problem: string): UserError {
  return new UserError(`${problem}. Name its file with --game.`);
}

function isBundled({ origins }: KnownCartridge): boolean {
  return origins.includes(BUNDLED_ORIGIN);
}

function describe(cartridge: KnownCartridge): string {
  return isBundled(cartridge) ? 'the bundled game' : shortPath(cartridge.entry);
}

/** Those in the nearest folder that holds the replay, or else those in the working folder. */
function nearest(cartridges: readonly KnownCartridge[], replayPath?: string): KnownCartridge[] | undefined {
  return [...(replayPath === undefined ? [] : foldersAbove(replayPath)), realpathSync('.')]
    .map((folder) => cartridges.filter(({ entry }) => dirname(entry) === folder))
    .find((found) => found.length > 0);
}

function foldersAbove(path: string): string[] {
  // A pipe has no real path.
  const folders = statOf(path)?.isFile() ? [dirname(realpathSync(path))] : [];
  for (const folder of folders) if (dirname(folder) !== folder) folders.push(dirname(folder));
  return folders;
}
