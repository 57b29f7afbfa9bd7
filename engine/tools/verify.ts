import { locate } from '../../common/errors.js';
import { replaceFile } from '../../common/node/disk.js';
import { formatReplay } from '../../inputs/csv/writer.js';
import type { Replay } from '../../inputs/replay.js';
import { isFailure } from '../core/cartridge-error.js';
import { render } from '../core/draw.js';
import type { AnyRAM } from '../core/ram.js';
import { type AnyROM, playsVersion } from '../core/rom.js';
import { problemsOf } from '../loader/mismatch.js';
import { HashChecker } from '../replay/hash-checker.js';
import { HashedRun } from '../replay/hashed-run.js';
import { machineAt } from '../replay/saved-game.js';
import { hasSameCode, isStateOf, lastCheckpoint, savestateOf } from '../replay/savestate.js';
import { machineFor } from '../replay/start.js';
import { runTo } from './run-to.js';

export interface Verdict {
  readonly ram: AnyRAM;
  /** How many of the replay's hashes were reproduced. */
  readonly matched: number;
  /** Set if a hash differs. `lastGood` is null if no earlier hash matched. */
  readonly mismatch?: { readonly lastGood: number | null; readonly firstBad: number };
  /** One message for each thing that is wrong. It is empty if the replay verifies. */
  readonly problems: readonly string[];
  /** It is a save whose checkpoint opens. It has no inputs, or the game has changed since they were played. */
  readonly onlyOpens?: boolean;
}

/**
 * Checks a replay or a save. A save that other code wrote only has to open, as it would for a player. Its inputs are
 * still checked as far as they lead to the same states.
 */
export async function verifyReplay(rom: AnyROM, replay: Replay, label: string): Promise<Verdict> {
  const last = lastCheckpoint(replay);
  if (!last || hasSameCode(replay, rom)) return playThrough(rom, replay, label);
  const played = last !== replay.start && playsVersion(rom, replay.version) && (await tryToPlay(rom, replay, label));
  if (played && played.problems.length === 0) return played;
  const { ram } = locate(label, () => machineAt(rom, last.bytes, false));
  render.ram(ram);
  return { ram, matched: 0, problems: [], onlyOpens: true };
}

function tryToPlay(rom: AnyROM, replay: Replay, label: string): Promise<Verdict | undefined> {
  return playThrough(rom, replay, label, true).catch((error) => {
    if (!isFailure(error)) throw error;
    return undefined;
  });
}

/** Plays a replay once from its start with no snapshots, and checks its hashes and its checkpoint on the way. */
async function playThrough(rom: AnyROM, replay: Replay, label: string, stopsEarly = false): Promise<Verdict> {
  const { shortcut } = replay;
  const wrongState: string[] = [];
  const machine = machineFor(rom, replay, false);
  const { ram } = machine;
  const checker = new HashChecker(replay.hashes, replay.ticks);
  const hashes = new Map<number, string>();
  const noteHash = (): 'stop' | undefined => {
    const { ticks } = ram;
    if (ticks === shortcut?.tick && !locate(label, () => isStateOf(machine, shortcut)))
      wrongState.push(`checkpoint mismatch: on tick ${ticks}, the run is in another state than the checkpoint holds.`);
    if (!checker.expects(ticks)) return undefined;
    hashes.set(ticks, ram.hash());
    return stopsEarly && hashes.get(ticks) !== replay.hashes.get(ticks) ? 'stop' : undefined;
  };
  await runTo(machine, replay.ticks, label, noteHash, !replay.hashes.has(replay.ticks));
  const { matched, mismatch } = checker.check(ram, hashes);
  return {
    ram,
    matched,
    mismatch: mismatch && { lastGood: mismatch.lastGood, firstBad: mismatch.firstBad },
    problems: [...problemsOf({ ram, mismatch }, replay), ...(mismatch ? [] : wrongState)],
  };
}

/** Writes a replay again with the cartridge's version, and the hashes that it gives now. Every input row is kept. */
export async function updateReplay(rom: AnyROM, replay: Replay, path: string): Promise<Verdict> {
  const run = new HashedRun(machineFor(rom, { ...replay, version: rom.version }, false));
  await runTo(run.machine, replay.ticks, path);
  const updated = replay.shortcut ? savestateOf(run) : run.replay(run.ram.ticks);
  replaceFile(path, formatReplay({ ...updated, rows: replay.rows, ticks: replay.ticks }));
  return { ram: run.ram, matched: run.hashes.size, problems: [] };
}
