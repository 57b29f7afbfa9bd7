import { existsSync, readdirSync, realpathSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { quote, suggest, UserError } from '../../common/errors.js';
import { statOf } from '../../common/node/disk.js';
import { packageRoot } from '../../common/node/package-root.js';
import { knownCartridges } from '../storage/data-folder.js';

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
  const entry =
    bundled.get(game) ?? [...named, ...EXTENSIONS.map((extension) => join(game, `index${extension}`))].find(isFile);
  if (entry) return realpathSync(entry);
  if (statOf(game)?.isDirectory()) throw new UserError(`${game}: this folder has no index.ts or index.js.`);
  if (isFile(game)) throw new UserError(`${game}: a cartridge is a .ts or .js file.`);
  if (named.length > 0 || /[/\\]/.test(game)) throw new UserError(`${game}: there is no such file or folder.`);
  const nearby = EXTENSIONS.map((extension) => game + extension).filter(isFile);
  throw new UserError(`there is no game ${quote(game)}. ${suggest(nearby[0] ?? game, [...nearby, ...bundled.keys()])}`);
}

/**
 * The entry file for the name in a replay's `game` row or in a link. A replay never names code to load, so the name is
 * never used as a path. A bundled name always means this copy's game.
 */
export function findRecordedGame(name: string, replayPath?: string): string {
  const bundled = bundledGames().get(name);
  if (bundled) return realpathSync(bundled);
  const known = knownCartridges().flatMap((cartridge) => (cartridge.name === name ? [cartridge.entry] : []));
  // The folders that hold the replay, nearest first, and then the working folder.
  const folders = [...(replayPath === undefined ? [] : foldersAbove(replayPath)), realpathSync('.')];
  const nearby = folders.map((folder) => known.filter((entry) => dirname(entry) === folder));
  const [only, ...others] = nearby.find((entries) => entries.length > 0) ?? known;
  if (only && others.length === 0) return only;
  const found = only
    ? `more than one cartridge is named ${quote(name)}: ${[only, ...others].join(', ')}`
    : `no bundled game, and no cartridge that you have run, is named ${quote(name)}`;
  throw new UserError(`${found}. Name its file with --game.`);
}

function foldersAbove(path: string): string[] {
  // A pipe has no real path.
  const folders = statOf(path)?.isFile() ? [dirname(realpathSync(path))] : [];
  for (const folder of folders) if (dirname(folder) !== folder) folders.push(dirname(folder));
  return folders;
}
