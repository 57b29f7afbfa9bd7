import { now } from '../../../common/system/time.js';
import type { Loaded } from '../../loader/load.js';
import type { HostServices } from '../../play/game-session.js';
import { LocalSession, type LocalSessionOptions } from '../../play/local-session.js';
import type { HashedRun } from '../../replay/hashed-run.js';
import { type LoopHook, type LoopOptions, type Outcome, play } from './play.js';
import type { PlayerData } from './player-data.js';
import type { Recorder } from './recorder.js';
import { Reloader } from './reloader.js';
import { dataFolderStorage } from './storage.js';

export interface LocalPlayOptions extends LocalSessionOptions, LoopOptions {
  /** The cartridge to reload when its files are saved. */
  readonly reload?: Loaded;
  /** Connects a source of rows to the session. */
  connect?(session: LocalSession): LoopHook;
}

/** Plays a run on this machine, with savestates in the data folder. */
export function playLocally(
  run: HashedRun,
  options: LocalPlayOptions,
  { files, progress }: PlayerData,
): Promise<Outcome> {
  const { reload, connect } = options;
  const createSession = (services: HostServices): LocalSession =>
    new LocalSession(run, { ...services, progress, storage: dataFolderStorage(files) }, options);
  const createHooks = (session: LocalSession, recorder: Recorder): LoopHook[] => {
    const onSwap = (): void => closeRecording(session, recorder);
    return [connect?.(session) ?? {}, reload ? new Reloader(session, reload, { now, onSwap }) : {}];
  };
  return play({ files, createSession, createHooks }, options);
}

/** After a reload, the run under the old code stays in a file of its own. */
function closeRecording(session: LocalSession, recorder: Recorder): void {
  const { run, recordedTicks } = session;
  if (recordedTicks === undefined) return;
  recorder.finish(run, recordedTicks);
  if (recorder.path) session.notify(`The run under the old code is kept in ${recorder.path}`);
  recorder.startNewFile();
}
