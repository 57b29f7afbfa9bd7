import { catchUserError, locate, UserError } from '../../../common/errors.js';
import { SaveWatcher } from '../../../common/node/changes.js';
import { alreadyExists, isSameFile, statOf } from '../../../common/node/disk.js';
import { say } from '../../../common/node/say.js';
import { defaultSeed } from '../../../common/system/random.js';
import { now } from '../../../common/system/time.js';
import type { Entry } from '../../../inputs/csv/entry.js';
import { FileFollower } from '../../../inputs/files/follow.js';
import { readDocument } from '../../../inputs/files/read.js';
import type { Replay } from '../../../inputs/replay.js';
import type { AnyROM } from '../../core/rom.js';
import type { Settings } from '../../core/types.js';
import { readReplay } from '../../loader/open-replay.js';
import { Feed } from '../../play/follow/feed.js';
import { LocalTarget } from '../../play/follow/local.js';
import type { LocalSession } from '../../play/local-session.js';
import { HashedRun } from '../../replay/hashed-run.js';
import { factsOf, replayOf } from '../../replay/load.js';
import { describeRefusal, openSavestate } from '../../replay/savestate.js';
import { machineFor } from '../../replay/start.js';
import { keepForGood } from '../../storage/retention.js';
import { runTo } from '../../tools/run-to.js';
import type { LoopHook, Outcome } from './play.js';
import { type LocalPlayOptions, playLocally } from './play-locally.js';
import { playerDataOf } from './player-data.js';

const HOW_TO_GO_ON = 'To go on with what its inputs give now, run "rcade verify --update" on it.';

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
  const past = from === undefined ? undefined : withFlags(readReplay(from, rom), options);
  // Whatever is wrong with the followed file's rows is reported when the feed meets them.
  const facts = catchUserError(() => factsOf({ name: inputs, entries }, rom));
  const player = playerDataOf(rom, options.fresh);
  // A file that names its seed or its save data describes a whole run, which must go the same on every machine.
  const isScript = !past && (facts?.seed !== undefined || facts?.saveData !== undefined || entries.some(isSaveEntry));
  const newRun = (): HashedRun =>
    new HashedRun(
      machineFor(rom, {
        seed: options.seed ?? facts?.seed ?? defaultSeed(rom),
        format: facts?.format,
        version: facts?.version,
        settings: { ...facts?.settings, ...options.settings },
        saveData: isScript ? facts?.saveData : JSON.parse(player.progress.current),
        rows: [],
      }),
    );
  const run = past ? locate(from!, () => openSavestate(rom, past)) : newRun();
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
      await runTo(run.machine, past.ticks, from!);
      const { mismatch } = run;
      if (mismatch) throw new UserError(`${from}: ${describeRefusal(mismatch)} ${HOW_TO_GO_ON}`);
    }
    return playLocally(
      run,
      { ...options, connect, script: isScript ? inputs : undefined, linger: rom.backupDuration },
      player,
    );
  };
}

/** Another seed or setting asks for another run of the same inputs, which the file's hashes say nothing about. */
function withFlags(replay: Replay, { from, seed, settings = {}, ticks = Infinity }: RunOptions): Replay {
  const shortened = { ...replay, ticks: Math.min(replay.ticks, ticks) };
  if (seed === undefined && Object.keys(settings).length === 0) return shortened;
  if (replay.start) throw new UserError(`${from}: it starts from a checkpoint, which has its own seed and settings.`);
  return { ...shortened, seed: seed ?? replay.seed, settings: { ...replay.settings, ...settings }, hashes: new Map() };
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
