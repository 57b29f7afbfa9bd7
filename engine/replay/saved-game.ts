import type { Replay } from '../../inputs/replay.js';
import { factsOfCheckpoint } from '../core/checkpoint.js';
import { Machine } from '../core/machine.js';
import type { RamOptions } from '../core/ram.js';
import type { AnyROM } from '../core/rom.js';
import { romForFormat } from './start.js';

/** A new run that starts from a checkpoint, which an older release of the game may have written. */
export function machineAt(given: AnyROM, checkpoint: Uint8Array, history?: RamOptions['history']): Machine {
  const { format, version } = factsOfCheckpoint(checkpoint);
  const rom = romForFormat(given, format);
  const machine = Machine.start(rom, { checkpoint, history });
  if (machine.ram.version === version) return machine;
  // The run starts from the migrated state, so that its replay does not depend on `migrate`.
  return Machine.start(rom, { checkpoint: machine.ram.checkpoint(), history });
}

/** A checkpoint as a replay in which nothing has been played yet. */
export function replayOfCheckpoint(bytes: Uint8Array): Replay {
  const { format, game, version, seed, settings, ticks } = factsOfCheckpoint(bytes);
  return { format, game, version, seed, settings, start: { tick: ticks, bytes }, rows: [], hashes: new Map(), ticks };
}
