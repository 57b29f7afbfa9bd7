import { messageOf, UserError } from '../../../common/errors.js';
import { localDate } from '../../../common/system/time.js';
import { readDocument } from '../../../inputs/files/read.js';
import type { Replay } from '../../../inputs/replay.js';
import type { AnyROM } from '../../core/rom.js';
import type { ControlGroup } from '../../play/dispatcher.js';
import type { HostServices } from '../../play/game-session.js';
import { Progress } from '../../play/progress/progress.js';
import { HashedRun } from '../../replay/hashed-run.js';
import { replayOf } from '../../replay/load.js';
import { originOf } from '../../replay/origin.js';
import { machineFor, versionMismatch } from '../../replay/start.js';
import { GameFiles } from '../../storage/game-files.js';
import { play } from '../node/play.js';
import { dataFolderStorage } from '../node/storage.js';
import { showCrash } from './crash.js';
import { DesktopSession, emptyReplay, saveReplay } from './session.js';

/** The script of a program from `rcade build --desktop`. Its one argument, if any, is a replay to show. */
export async function start(rom: AnyROM, controls: readonly ControlGroup[]): Promise<void> {
  for (let path = process.argv[2]; ; path = undefined) {
    const crash = await playUntilCrash(rom, controls, path).catch(messageOf);
    if (crash === undefined) return;
    if ((await showCrash(rom, crash)) === 'new game') continue;
    process.exitCode = 1;
    return;
  }
}

/** Returns what to tell the player if the game crashed, or undefined if they quit. */
async function playUntilCrash(
  rom: AnyROM,
  controls: readonly ControlGroup[],
  path: string | undefined,
): Promise<string | undefined> {
  const files = new GameFiles({ name: rom.name, id: rom.id, fields: Object.keys(rom.saveData) }, originOf(rom));
  const progress = new Progress(rom, files, localDate);
  const watched = path === undefined ? undefined : openReplay(path, rom, controls);
  const first = new HashedRun(machineFor(rom, watched ?? emptyReplay(rom, progress)), watched);
  // A notice and a file after every rewind would only be in a player's way.
  const storage = { ...dataFolderStorage(files), keepAbandoned: () => undefined };
  const createSession = (services: HostServices): DesktopSession =>
    new DesktopSession(first, { ...services, progress, storage }, { controls, watching: watched?.ticks });
  const { crash, run } = await play({ files, createSession }, { display: 'window', unrecorded: true });
  if (!crash) return undefined;
  try {
    return `${crash.message}\n\nThe game's author can see what happened from this replay:\n${saveReplay(run.replay(crash.replayLength))}`;
  } catch {
    return crash.message;
  }
}

function openReplay(path: string, rom: AnyROM, controls: readonly ControlGroup[]): Replay {
  if (!controls.includes('replays')) throw new UserError(`${path}: this game does not open files.`);
  const replay = replayOf(readDocument(path), rom);
  const problem = replay.game === rom.name ? versionMismatch(replay, rom) : `it is a replay of ${replay.game}.`;
  if (problem) throw new UserError(`${path}: ${problem}`);
  return replay;
}
