import { locate, quote, UserError } from '../../common/errors.js';
import { Progress } from '../../common/node/progress.js';
import { say } from '../../common/node/say.js';
import { factOf, type InputDocument } from '../../inputs/csv/document.js';
import { readDocument } from '../../inputs/files/read.js';
import { firstTickOf, type Replay } from '../../inputs/replay.js';
import { isCommand } from '../../inputs/timestamps.js';
import type { AnyROM } from '../core/rom.js';
import { replayOf } from '../replay/load.js';
import { machineAt, replayOfCheckpoint } from '../replay/saved-game.js';
import { findGame, findRecordedGame } from './find.js';
import { type Loaded, load } from './load.js';

/** Flags that win over a file's own rows. */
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
  document: InputDocument = readWithProgress(path),
): Promise<OpenReplay> {
  const row = overrides.game === undefined ? factOf(document, 'game') : undefined;
  if (overrides.game === undefined && !row) {
    throw new UserError(`${path}: it has no game row, so name the cartridge with --game.`);
  }
  const origin = factOf(document, 'origin')?.value;
  const entry = row
    ? locate(`${path}:${row.line}`, () => findRecordedGame(row.value, { path, origin }))
    : findGame(overrides.game!);
  const loaded = await loader(entry);
  if (row && loaded.rom.name !== row.value) {
    const renamed = `${entry} is no longer named ${quote(row.value)}`;
    throw new UserError(`${path}:${row.line}: ${renamed}. Name the cartridge with --game.`);
  }
  const replay = migrated(replayOf(document, loaded.rom), loaded.rom, path);
  locate(path, () => checkOverrides(replay, overrides));
  if (overrides.ticks === undefined) reportUnplayedRows(document, replay);
  return {
    ...loaded,
    replay: { ...replay, seed: overrides.seed ?? replay.seed, ticks: overrides.ticks ?? replay.ticks },
  };
}

/** Reads a replay for a cartridge that is already chosen. */
export function readReplay(path: string, rom: AnyROM): Replay {
  const document = readWithProgress(path);
  const replay = migrated(replayOf(document, rom), rom, path);
  reportUnplayedRows(document, replay);
  return replay;
}

/** A saved game has no ticks that must play as they did, so it opens in the game's present version if it can. */
function migrated(replay: Replay, rom: AnyROM, path: string): Replay {
  const { start, ticks, version } = replay;
  if (start?.tick !== ticks || version >= rom.version || !rom.migrate) return replay;
  return locate(path, () => replayOfCheckpoint(machineAt(rom, start.bytes, false).ram.checkpoint()));
}

function checkOverrides(replay: Replay, { seed = replay.seed, ticks = replay.ticks }: ReplayOverrides): void {
  if (replay.start && seed !== replay.seed) throw new UserError('it starts from a checkpoint, which has its own seed.');
  if (ticks < firstTickOf(replay))
    throw new UserError(
      `it starts from a checkpoint on tick ${firstTickOf(replay)}, so it cannot end on tick ${ticks}.`,
    );
}

function readWithProgress(path: string): InputDocument {
  const progress = new Progress(`reading ${path}`);
  try {
    return readDocument(path, progress.show);
  } finally {
    progress.clear();
  }
}

/** A release on the last tick only closes a press, so it is not reported. */
export function reportUnplayedRows({ name, entries }: InputDocument, { ticks }: Replay): void {
  const late = entries.find((entry) =>
    entry.kind === 'row'
      ? entry.tick >= ticks + Number(entry.event === 'release')
      : entry.kind === 'hash' && entry.tick > ticks,
  );
  if (late)
    say(`${name}:${late.line}: this row, and any later one, is not played, since the end row is on tick ${ticks}.`);
  const command = entries.find((entry) => entry.kind === 'stamped' && isCommand(entry.text));
  if (command) say(`${name}:${command.line}: a replay runs no commands. The recording of that run has what they did.`);
}
