import { replaceFile } from '../../common/node/disk.js';
import { formatReplay } from '../../inputs/csv/writer.js';
import type { Replay } from '../../inputs/replay.js';
import type { AnyRAM } from '../core/ram.js';
import type { AnyROM } from '../core/rom.js';
import { HashedRun } from '../replay/hashed-run.js';
import { machineFor, versionMismatch } from '../replay/load.js';
import { runTo } from './run-to.js';

export interface Verdict {
  readonly ram: AnyRAM;
  /** How many of the replay's hashes were reproduced. */
  readonly matched: number;
  /** Set when a hash was not. `lastGood` is null if no earlier one was either. */
  readonly mismatch?: { readonly lastGood: number | null; readonly firstBad: number };
  /** What is wrong, a sentence each. None means that the replay is sound. */
  readonly problems: readonly string[];
}

/** The straight run: plays a replay once from tick 0, saving nothing, and checks its hashes on the way. */
export async function verifyReplay(rom: AnyROM, replay: Replay, label: string): Promise<Verdict> {
  const machine = machineFor(rom, replay, false);
  const { ram } = machine;
  const problems = [versionMismatch(replay, rom)].filter((problem) => problem !== undefined);
  let matched = 0;
  let lastGood: number | null = null;
  let mismatch: Verdict['mismatch'];
  const fail = (firstBad: number, cause: string): void => {
    mismatch = { lastGood, firstBad };
    problems.push(`${cause} Last good tick: ${lastGood ?? 'none'}. First bad tick: ${firstBad}.`);
  };
  await runTo(machine, replay.ticks, label, () => {
    const expected = mismatch ? undefined : replay.hashes.get(ram.ticks);
    if (expected === undefined) return;
    const hash = ram.hash();
    if (hash === expected) [matched, lastGood] = [matched + 1, ram.ticks];
    else fail(ram.ticks, `hash mismatch: the file has ${expected}, and the run gives ${hash}.`);
  });
  const [unreached] = [...replay.hashes.keys()]
    .filter((tick) => tick > ram.ticks && tick <= replay.ticks)
    .sort((a, b) => a - b);
  if (!mismatch && unreached !== undefined)
    fail(unreached, `mismatch: the game ended on tick ${ram.ticks}, and the file has later hashes.`);
  return { ram, matched, mismatch, problems };
}

/** Writes a replay again with the cartridge's version, and the hashes that it gives now. Every input row is kept. */
export async function updateReplay(rom: AnyROM, replay: Replay, path: string): Promise<Verdict> {
  const run = new HashedRun(machineFor(rom, replay, false));
  await runTo(run.machine, replay.ticks, path);
  replaceFile(path, formatReplay({ ...run.replay(run.ram.ticks), rows: replay.rows, ticks: replay.ticks }));
  return { ram: run.ram, matched: run.hashes.size, problems: [] };
}
