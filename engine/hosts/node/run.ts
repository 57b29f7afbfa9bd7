import { catchUserError, UserError } from '../../../common/errors.js';
import { SaveWatcher } from '../../../common/node/changes.js';
import { alreadyExists, isSameFile, statOf } from '../../../common/node/disk.js';
import { say } from '../../../common/node/say.js';
import { defaultSeed } from '../../../common/system/random.js';
import { now } from '../../../common/system/time.js';
import type { Entry } from '../../../inputs/csv/entry.js';
import { FileFollower } from '../../../inputs/files/follow.js';
import { readDocument } from '../../../inputs/files/read.js';
import type { Replay } from '../../../inputs/replay.js';
import { countsWithin } from '../../../inputs/row.js';
import type { AnyROM } from '../../core/rom.js';
import type { Settings } from '../../core/types.js';
import { problemsOf } from '../../loader/mismatch.js';
import { readReplay } from '../../loader/open-replay.js';
import { Feed } from '../../play/follow/feed.js';
import { LocalTarget } from '../../play/follow/local.js';
import type { LocalSession } from '../../play/local-session.js';
import { HashedRun } from '../../replay/hashed-run.js';
import { factsOf, replayOf } from '../../replay/load.js';
import { machineFor } from '../../replay/start.js';
import { keepForGood } from '../../storage/retention.js';
import { runTo } from '../../tools/run-to.js';
import type { LoopHook, Outcome } from './play.js';
import { type LocalPlayOptions, playLocally } from './play-locally.js';
import { playerDataOf } from './player-data.js';

/** The options of local play that this file does not set itself. */
type CallerOptions = Omit<LocalPlayOptions, 'connect' | 'watching' | 'linger' | 'script'>;

export interface RunOptions extends CallerOptions {
  /** Default: the followed file's, else the ROM's default. */
  readonly seed?: string;
  readonly settings?: Settings;
  /** The file to follow. Default: `inputs.csv`. */
  readonly inputs?: string;
  /** A replay to continue from. */
  readonly from?: string;
  /** Start from the cartridge's default save data, and leave the stored data as it is. */
  readonly fresh?: boolean;
}

/**
 * Starts a run from tick 0, or from the end of a replay. It returns the function that plays the run while following
 * an input file.
 */
export function prepareRun(rom: AnyROM, options: RunOptions): () => Promise<Outcome> {
  const { inputs = 'inputs.csv', from } = options;
  checkRecordPath(options, inputs);
  const follower = new FileFollower(inputs);
  const entries = catchUserError(() => follower.flush(now()), say)?.entries ?? [];
  const past = from === undefined ? undefined : readReplay(from, rom);
  // Whatever is wrong with the followed file's rows is reported when the feed meets them.
  const facts = past ?? catchUserError(() => factsOf({ name: inputs, entries }, rom));
  const player = playerDataOf(rom, options.fresh);
  // A file that names its seed or its save data describes a whole run, which must go the same on every machine.
  const isScript = !past && (facts?.seed !== undefined || facts?.saveData !== undefined || entries.some(isSaveEntry));
  const machine = machineFor(rom, {
    seed: options.seed ?? facts?.seed ?? defaultSeed(rom),
    format: facts?.format,
    version: facts?.version,
    settings: { ...facts?.settings, ...options.settings },
    saveData: past || isScript ? facts?.saveData : JSON.parse(player.progress.current),
    rows: past?.rows.filter((row) => countsWithin(row, past.ticks)) ?? [],
  });
  const run = new HashedRun(machine, past);
  const connect = (session: LocalSession): LoopHook => {
    const feed = new Feed(follower, new LocalTarget(session, { now, date: () => Date.now() / 1000 }));
    feed.add(entries);
    const beforeUpdate = (): void => {
      feed.update();
      session.lateness = feed.isEmpty ? 0 : rom.backupDuration;
    };
    return { beforeUpdate, afterUpdate: () => session.finished && feed.finish() };
  };
  return async () => {
    if (past) {
      keepForGood(from!);
      await runTo(machine, Math.min(past.ticks, options.ticks ?? Infinity), from!);
      for (const problem of problemsOf(run, past)) say(`${from}: ${problem}`);
    }
    return playLocally(
      run,
      { ...options, connect, script: isScript ? inputs : undefined, linger: rom.backupDuration },
      player,
    );
  };
}

function isSaveEntry(entry: Entry): boolean {
  return entry.kind === 'row' && entry.event === 'save';
}

export interface WatchOptions extends CallerOptions {
  /** Follows the edits that are saved to this file. */
  readonly edits?: string;
  /** Wins over the seed in that file. */
  readonly seed?: string;
}

/** Shows a replay at normal speed. It is recorded only if the player takes over. */
export function watchReplay(rom: AnyROM, replay: Replay, options: WatchOptions): Promise<Outcome> {
  checkRecordPath(options, options.edits);
  const { edits } = options;
  const connect = (session: LocalSession): LoopHook => {
    const watcher = new SaveWatcher([edits!]);
    return {
      beforeUpdate() {
        if (watcher.poll(now()) && session.playback.watching)
          session.attempt(() => applyEdits(session, edits!, options.seed));
      },
    };
  };
  const linger = edits !== undefined ? Infinity : options.display === 'none' ? 0 : rom.backupDuration;
  const run = new HashedRun(machineFor(rom, replay), replay);
  return playLocally(
    run,
    {
      ...options,
      watching: replay.ticks,
      linger,
      connect: edits === undefined ? undefined : connect,
    },
    playerDataOf(rom),
  );
}

function applyEdits(session: LocalSession, path: string, seed: string | undefined): void {
  const { playback } = session;
  const edited = replayOf(readDocument(path), playback.ram.rom);
  const { tick } = playback;
  const { ram, world } = session.run.machine;
  // Unlike a late row, an edit makes the ticks after it new ones.
  const stopWatching = ram.inputs.watch((change) => world.logged.forgetFrom(change.tick));
  session.become({ ...edited, seed: seed ?? edited.seed });
  stopWatching();
  playback.furthest = edited.ticks;
  playback.jump(tick);
  session.notify(`${path} has changed, and the run with it.`);
}

export function checkRecordPath({ record, force }: LocalPlayOptions, read: string | undefined): void {
  if (record === undefined) return;
  if (read !== undefined && isSameFile(record, read)) {
    throw new UserError(`${record} is the file that inputs are read from, so the recording cannot go there too.`);
  }
  if (!force && statOf(record)) throw alreadyExists(record);
}
