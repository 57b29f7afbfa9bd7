import { types } from 'node:util';
import { quote, refuseUnknownKeys, UserError } from '../common/errors.js';
import { type InputDocument, parseDocument } from '../inputs/csv/document.js';
import { readDocument } from '../inputs/files/read.js';
import type { Keybinds } from '../inputs/keys.js';
import type { SaveData } from '../inputs/save-data.js';
import type { RAM } from './core/ram.js';
import type { AnyROM, ROM } from './core/rom.js';
import type { Settings } from './core/types.js';
import type { DisplayName } from './hosts/node/displays.js';
import { type RunSummary, reportOutcome, summaryOf } from './hosts/node/report.js';
import { prepareRun } from './hosts/node/run.js';
import { findGame } from './loader/find.js';
import { load } from './loader/load.js';
import { reportUnplayedRows } from './loader/open-replay.js';
import { replayOf } from './replay/load.js';
import { detectProxiesWith } from './state/index.js';
import { type Expectations, fairReplayOf } from './tools/fair-run.js';
import { verifyReplay } from './tools/verify.js';

export { type ExploreResult, explore } from './tools/explore/explore.js';
export type { ExploreFinding } from './tools/explore/findings.js';
export type { ExploreOptions, ExploreProgress } from './tools/explore/options.js';
export type { Expectations };

detectProxiesWith(types.isProxy);

export interface QuickloadOptions {
  /** Default: the window, else the terminal, else none. */
  readonly display?: DisplayName;
  /** Default: a random one, or the date for a daily game. */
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

export interface VerifyOptions<T extends Settings = Settings, D = SaveData> {
  /** What a fair run is. Any other is rejected before it is played. Always give it for a replay from a stranger. */
  readonly expect?: Expectations<T, D>;
}

/**
 * Plays a replay, from its file or its text, as `rcade verify` does. Rejects if a hash or the version differs, and
 * otherwise gives the RAM at its end.
 */
export async function verify<State, K extends Keybinds, T extends Settings, D>(
  rom: ROM<State, K, T, D>,
  source: string | { readonly text: string },
  options: VerifyOptions<NoInfer<T>, NoInfer<D>> = {},
): Promise<RAM<State, K, T, D>> {
  refuseUnknownKeys('verify', 'option', options, ['expect']);
  const document = documentOf(source);
  const replay = options.expect ? fairReplayOf(document, rom, options.expect) : replayOf(document, rom);
  if (!options.expect) reportUnplayedRows(document, replay);
  const { ram, problems } = await verifyReplay(rom, replay, document.name);
  if (problems.length > 0) throw new UserError(`${document.name}: ${problems.join(' ')}`);
  return ram;
}

function documentOf(source: string | { readonly text: string }): InputDocument {
  if (typeof source === 'string') return readDocument(source);
  if (typeof source?.text === 'string') return parseDocument('replay', Buffer.from(source.text));
  throw new UserError(`verify takes a replay's path, or { text } with a string, not ${quote(source?.text ?? source)}.`);
}
