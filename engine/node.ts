import { types } from 'node:util';
import { UserError } from '../common/errors.js';
import type { Keybinds } from '../inputs/keys.js';
import type { RAM } from './core/ram.js';
import type { AnyROM, ROM } from './core/rom.js';
import type { Settings } from './core/types.js';
import type { DisplayName } from './hosts/node/displays.js';
import { type RunSummary, reportOutcome, summaryOf } from './hosts/node/report.js';
import { prepareRun } from './hosts/node/run.js';
import { findGame } from './loader/find.js';
import { load, romForFormat } from './loader/load.js';
import { readReplay } from './loader/open-replay.js';
import { detectProxiesWith } from './state/index.js';
import { verifyReplay } from './tools/verify.js';

export { type ExploreResult, explore } from './tools/explore/explore.js';
export type { ExploreFinding } from './tools/explore/findings.js';
export type { ExploreOptions, ExploreProgress } from './tools/explore/options.js';

detectProxiesWith(types.isProxy);

export interface QuickloadOptions {
  /** Default: the window, else the terminal, else none. */
  readonly display?: DisplayName;
  /** Default: a random one. */
  readonly seed?: string;
  readonly settings?: Settings;
  /** Stop on this tick. */
  readonly ticks?: number;
  /** The input file to follow. Default: `inputs.csv`. */
  readonly inputs?: string;
  /** Where to record. Default: the user's data folder. */
  readonly record?: string;
  /** Overwrite `record` if it exists. */
  readonly force?: boolean;
  readonly stats?: boolean;
  readonly mute?: boolean;
  /** For the browser display. Default: any that is free. */
  readonly port?: number;
}

/** Plays a ROM as `rcade run` does. Rejects with a CartridgeError if the cartridge throws. */
export async function quickload(
  rom: AnyROM,
  options: QuickloadOptions = {},
): Promise<RunSummary & { readonly record: string | undefined }> {
  const outcome = await prepareRun(rom, options)();
  reportOutcome(outcome, options);
  if (outcome.crash) throw outcome.crash;
  return { ...summaryOf(outcome.run.ram), record: outcome.record };
}

/**
 * Loads a bundled game by name, or a cartridge from its `.ts` or `.js` file or its folder.
 * To keep the ROM's types, import it as a type and write `loadCartridge<typeof rom>('.')`.
 */
export async function loadCartridge<R extends AnyROM = AnyROM>(game: string): Promise<R> {
  return (await load(findGame(game))).rom as R;
}

/** Plays a replay file as `rcade verify` does. Rejects if a hash or the version differs, and otherwise gives the RAM at its end. */
export async function verify<State, K extends Keybinds, T extends Settings, D>(
  rom: ROM<State, K, T, D>,
  path: string,
): Promise<RAM<State, K, T, D>> {
  const replay = readReplay(path, rom);
  const { ram, problems } = await verifyReplay(await romForFormat(rom, replay.format), replay, path);
  if (problems.length > 0) throw new UserError(`${path}: ${problems.join(' ')}`);
  return ram;
}
