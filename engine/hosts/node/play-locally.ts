import { now } from '../../../common/system/time.js';
import type { Loaded } from '../../loader/load.js';
import { Session, type SessionOptions } from '../../play/session.js';
import type { HashedRun } from '../../replay/hashed-run.js';
import { type LoopHook, type LoopOptions, type Outcome, play } from './play.js';
import type { Recorder } from './recorder.js';
import { Reloader } from './reloader.js';
import { dataFolderStorage } from './storage.js';

export interface PlayOptions extends SessionOptions, LoopOptions {
  /** The cartridge to reload when its files are saved. */
  readonly reload?: Loaded;
  /** Connects a source of rows to the session. */
  connect?(session: Session): LoopHook;
}

/** Plays a run on this machine, with savestates in the data folder. */
export function playLocally(run: HashedRun, options: PlayOptions): Promise<Outcome> {
  const createHooks = (session: Session, recorder: Recorder): LoopHook[] => {
    const { reload, connect } = options;
    const onSwap = (): void => closeRecording(session, recorder);
    return [connect?.(session) ?? {}, ...(reload ? [new Reloader(session, reload, { now, onSwap })] : [])];
  };
  return play(
    {
      createSession: (services) => new Session(run, { ...services, storage: dataFolderStorage }, options),
      createHooks,
    },
    options,
  );
}

/** After a reload, the run under the old code stays in a file of its own. */
function closeRecording(session: Session, recorder: Recorder): void {
  const { run, recordedTicks } = session;
  if (recordedTicks === undefined) return;
  recorder.finish(run, recordedTicks);
  if (recorder.path) session.notify(`The run under the old code is kept in ${recorder.path}`);
  recorder.startNewFile();
}
