// A savestate is a replay with a checkpoint of its last tick, so it opens without running its inputs.
import { UserError } from '../../common/errors.js';
import { formatHead, formatRows } from '../../inputs/csv/writer.js';
import type { Checkpoint, Replay } from '../../inputs/replay.js';
import { countsWithin } from '../../inputs/row.js';
import { Machine } from '../core/machine.js';
import type { AnyROM } from '../core/rom.js';
import { Hasher } from '../state/index.js';
import { codeOf } from './code.js';
import type { HashMismatch } from './hash-checker.js';
import { HashedRun } from './hashed-run.js';
import { machineAt } from './saved-game.js';
import { factsOfRam, machineFor, startAlike, versionMismatch } from './start.js';

/** The savestate of the tick that the RAM is on. */
export function savestateOf(run: HashedRun): Replay {
  const { ram, timeline } = run.machine;
  const replay = run.replay(ram.ticks);
  if (ram.ticks === timeline.firstTick) return replay;
  const shortcut = {
    tick: ram.ticks,
    bytes: ram.checkpoint(),
    code: codeOf(ram.rom),
    inputs: checksumOfInputs(replay),
  };
  return { ...replay, shortcut };
}

/** The checkpoint of a replay's last tick, unless it has none, or its inputs have been edited since. */
export function lastCheckpoint(replay: Replay): Checkpoint | undefined {
  const { start, shortcut, ticks } = replay;
  if (shortcut?.tick === ticks && shortcut.inputs === checksumOfInputs(replay)) return shortcut;
  return start?.tick === ticks ? start : undefined;
}

export function hasSameCode({ shortcut }: Replay, rom: AnyROM): boolean {
  return shortcut?.code === codeOf(rom);
}

/**
 * The run that goes on from a savestate or a replay. With a checkpoint it is on the last tick already, and it keeps its
 * past only under the code that recorded it. With none, the caller must run it there, and refuse it if its `mismatch`
 * is set. The `present` run is used again if it starts alike, which keeps its snapshots from before the two differ.
 */
export function openSavestate(rom: AnyROM, replay: Replay, present?: HashedRun): HashedRun {
  const last = lastCheckpoint(replay);
  if (last && (last === replay.start || !hasSameCode(replay, rom))) return new HashedRun(machineAt(rom, last.bytes));
  const mismatch = versionMismatch(replay, rom);
  if (mismatch) throw new UserError(mismatch);
  const rows = replay.rows.filter((row) => countsWithin(row, replay.ticks));
  if (!last) return new HashedRun(machineFor(rom, { ...replay, rows }), replay);
  const isAlike = present && startAlike(rom, factsOfRam(present.ram), replay);
  const run = isAlike ? present : new HashedRun(machineFor(rom, { ...replay, rows }));
  run.machine.timeline.adopt(last.bytes, rows);
  run.trust(replay.hashes);
  return run;
}

export function describeRefusal({ firstBad }: HashMismatch): string {
  return (
    `by tick ${firstBad}, its inputs lead to another state than the one that was saved, so it is not opened. ` +
    'The game has changed since, and the file has no checkpoint to go on from.'
  );
}

/** Whether a checkpoint holds the state that a machine is in. What `draw` has left in the modules does not count. */
export function isStateOf({ ram, world }: Machine, { bytes }: Checkpoint): boolean {
  const fingerprint = world.fingerprint(false);
  const opened = Machine.start(ram.rom, { checkpoint: bytes, version: ram.version, history: false });
  return opened.world.fingerprint(false) === fingerprint;
}

function checksumOfInputs({ format, version, seed, settings, saveData, rows, ticks }: Replay): string {
  const hasher = new Hasher();
  hasher.text(formatHead({ format, game: '', version, seed, settings, saveData }));
  const played = rows.filter((row) => countsWithin(row, ticks));
  hasher.text(
    formatRows(
      played.sort((a, b) => a.player - b.player),
      [],
    ),
  );
  return hasher.finish();
}
