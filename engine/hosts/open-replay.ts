import { factOf } from '../../inputs/csv/document.js';
import { locate, quote, UserError } from '../../inputs/errors.js';
import { readDocument } from '../../inputs/files/read.js';
import type { Replay } from '../../inputs/replay.js';
import { replayOf } from '../play/replay.js';
import { findGame, findRecordedGame } from './cartridge/find.js';
import { type Loaded, load } from './cartridge/load.js';

/** What wins over a file's own rows. */
export interface ReplayOverrides {
  /** A bundled name, or the path of a cartridge. */
  readonly game?: string;
  readonly seed?: string;
  readonly ticks?: number;
}

export interface OpenReplay extends Loaded {
  readonly replay: Replay;
}

/** Reads a replay and loads its cartridge. */
export async function openReplay(
  path: string,
  overrides: ReplayOverrides,
  loader: typeof load = load,
): Promise<OpenReplay> {
  const document = readDocument(path);
  const row = overrides.game === undefined ? factOf(document, 'game') : undefined;
  if (overrides.game === undefined && !row) {
    throw new UserError(`${path}: it has no game row, so name the cartridge with --game.`);
  }
  const entry = row ? locate(`${path}:${row.line}`, () => findRecordedGame(row.value)) : findGame(overrides.game!);
  const loaded = await loader(entry);
  if (row && loaded.rom.name !== row.value) {
    const renamed = `${entry} is no longer named ${quote(row.value)}`;
    throw new UserError(`${path}:${row.line}: ${renamed}. Name the cartridge with --game.`);
  }
  const replay = replayOf(document, loaded.rom);
  return {
    ...loaded,
    replay: { ...replay, seed: overrides.seed ?? replay.seed, ticks: overrides.ticks ?? replay.ticks },
  };
}
