import { replaceFile } from '../../common/node/disk.js';
import { formatReplay } from '../../inputs/csv/writer.js';
import type { Replay } from '../../inputs/replay.js';
import type { AnyRAM } from '../core/ram.js';
import type { AnyROM } from '../core/rom.js';
import { problemsOf } from '../loader/mismatch.js';
import { HashChecker } from '../replay/hash-checker.js';
import { HashedRun } from '../replay/hashed-run.js';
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
}

/** Plays a replay once from tick 0 with no snapshots, and checks its hashes on the way. */
export async function verifyReplay(rom: AnyROM, replay: Replay, label: string): Promise<Verdict> {
  const machine = machineFor(rom, replay, false);
  const { ram } = machine;
  const checker = new HashChecker(replay.hashes, replay.ticks);
  const hashes = new Map<number, string>();
  const noteHash = (): undefined => {
    if (checker.expects(ram.ticks)) hashes.set(ram.ticks, ram.hash());
  };
  await runTo(machine, replay.ticks, label, noteHash, !replay.hashes.has(replay.ticks));
  const { matched, mismatch } = checker.check(ram, hashes);
  return {
    ram,
    matched,
    mismatch: mismatch && { lastGood: mismatch.lastGood, firstBad: mismatch.firstBad },
    problems: problemsOf({ ram, mismatch }, replay),
  };
}

/** Writes a replay again with the cartridge's version, and the hashes that it gives now. Every input row is kept. */
export async function updateReplay(rom: AnyROM, replay: Replay, path: string): Promise<Verdict> {
  const run = new HashedRun(machineFor(rom, { ...replay, version: rom.version }, false));
  await runTo(run.machine, replay.ticks, path);
  replaceFile(path, formatReplay({ ...run.replay(run.ram.ticks), rows: replay.rows, ticks: replay.ticks }));
  return { ram: run.ram, matched: run.hashes.size, problems: [] };
}
