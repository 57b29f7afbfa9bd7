import { UserError } from '../../../common/errors.js';
import { SaveWatcher } from '../../../common/node/changes.js';
import { alreadyExists, isSameFile, statOf } from '../../../common/node/disk.js';
import { say } from '../../../common/node/say.js';
import { randomSeed } from '../../../common/system/random.js';
import { now } from '../../../common/system/time.js';
import { FileFollower } from '../../../inputs/files/follow.js';
import { readDocument } from '../../../inputs/files/read.js';
import type { Replay } from '../../../inputs/replay.js';
import type { AnyROM } from '../../core/rom.js';
import type { Settings } from '../../core/types.js';
import { orReport } from '../../loader/failures.js';
import { readReplay } from '../../loader/open-replay.js';
import { Feed } from '../../play/follow/feed.js';
import { LocalTarget } from '../../play/follow/local.js';
import type { Session } from '../../play/session.js';
import { HashedRun, problemsOf } from '../../replay/hashed-run.js';
import { factsOf, machineFor, replayOf } from '../../replay/load.js';
import { keepForGood } from '../../storage/retention.js';
import { runTo } from '../../tools/run-to.js';
import type { LoopHook, Outcome } from './play.js';
import { type PlayOptions, playLocally } from './play-locally.js';

export interface RunOptions extends Omit<PlayOptions, 'connect' | 'watching' | 'linger'> {
  /** Default: the followed file's, else a random one. */
  readonly seed?: string;
  readonly settings?: Settings;
  /** The file to follow. Default: `inputs.csv`. */
  readonly inputs?: string;
  /** A replay to continue from. */
  readonly from?: string;
}

/** Plays a ROM from the start, or from the end of a replay, while following an input file. */
export async function runGame(rom: AnyROM, options: RunOptions): Promise<Outcome> {
  const { inputs = 'inputs.csv', from } = options;
  checkRecordPath(options, inputs);
  const follower = new FileFollower(inputs);
  const entries = orReport(say, () => follower.flush(now()))?.entries ?? [];
  const past = from === undefined ? undefined : readReplay(from, rom);
  // Whatever is wrong with the followed file's rows is reported when the feed meets them.
  const facts =
    past ??
    orReport(
      () => {},
      () => factsOf({ name: inputs, entries }, rom),
    );
  const seed = options.seed ?? facts?.seed ?? randomSeed();
  const rows = past?.rows.filter((row) => row.tick < past.ticks) ?? [];
  const run = new HashedRun(
    machineFor(rom, { ...facts, seed, settings: { ...facts?.settings, ...options.settings }, rows }),
    past,
  );
  if (past) {
    keepForGood(from!);
    await runTo(run.machine, Math.min(past.ticks, options.ticks ?? Infinity), from!);
    for (const problem of problemsOf(run, past)) say(`${from}: ${problem}`);
  }
  const connect = (session: Session): LoopHook => {
    const feed = new Feed(follower, new LocalTarget(session, { now, date: () => Date.now() / 1000 }));
    feed.add(entries);
    return { beforeUpdate: () => feed.update(), afterUpdate: () => session.finished && feed.finish() };
  };
  return playLocally(run, { ...options, connect, linger: rom.backupDuration });
}

export interface WatchOptions extends Omit<PlayOptions, 'connect' | 'watching' | 'linger'> {
  /** Follows the edits that are saved to this file. */
  readonly edits?: string;
  /** Wins over the seed in that file. */
  readonly seed?: string;
}

/** Shows a replay at normal speed. It is recorded only if the player takes over. */
export function watchReplay(rom: AnyROM, replay: Replay, options: WatchOptions): Promise<Outcome> {
  checkRecordPath(options, options.edits);
  const { edits } = options;
  const connect = (session: Session): LoopHook => {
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
  return playLocally(run, {
    ...options,
    watching: replay.ticks,
    linger,
    connect: edits === undefined ? undefined : connect,
  });
}

function applyEdits(session: Session, path: string, seed: string | undefined): void {
  const { playback } = session;
  const edited = replayOf(readDocument(path), playback.ram.rom);
  const { tick } = playback;
  session.become({ ...edited, seed: seed ?? edited.seed });
  playback.furthest = edited.ticks;
  playback.jump(tick);
  session.notify(`${path} has changed, and the run with it.`);
}

export { problemsOf };

export function checkRecordPath({ record, force }: PlayOptions, read: string | undefined): void {
  if (record === undefined) return;
  if (read !== undefined && isSameFile(record, read)) {
    throw new UserError(`${record} is the file that inputs are read from, so the recording cannot go there too.`);
  }
  if (!force && statOf(record)) throw alreadyExists(record);
}
