// A tick that never ends can only be stopped from outside, which leaves no stack. So its run is played once more with
// guarded loops, to learn its line.
import { now } from '../../../common/system/time.js';
import type { Replay } from '../../../inputs/replay.js';
import { LoopGuard } from '../../core/loop-guard.js';
import type { AnyROM } from '../../core/rom.js';
import { withGuardedLoops } from '../../loader/guarded.js';
import { instantiate, type Loaded } from '../../loader/load.js';
import { machineFor } from '../../replay/start.js';
import type { Evidence } from './findings.js';
import { readHints } from './hints.js';
import { Monitor } from './monitor.js';
import { quietly } from './quiet.js';
import { scriptedInput } from './random-player.js';
import { ENDLESS_SECONDS, type EndlessRun } from './searcher.js';
import type { Sighting } from './sighting.js';
import { finishesWithin } from './time-limit.js';

/** Code that is stuck outside any loop of the game, as in a regular expression, is given up on after this long. */
const MAX_SECONDS = 3 * ENDLESS_SECONDS;

export async function examineEndless(
  { rows, tick }: EndlessRun,
  start: Replay,
  searched: number,
  loaded: Loaded | undefined,
): Promise<Evidence> {
  const run = { ...start, rows, ticks: tick + 1, hashes: new Map() };
  const sighting = loaded && lastTickOf(run, (await instantiate(withGuardedLoops(loaded.bundle))).rom);
  const what = sighting?.message ?? `tick ${tick} ran for ${ENDLESS_SECONDS} seconds and did not end.`;
  return { kind: 'crash', name: 'endless loop', tick, searched, message: `${what}\nThe search stopped there.`, run };
}

/** What goes wrong on a run's last tick. */
function lastTickOf(run: Replay, rom: AnyROM): Sighting | undefined {
  const machine = quietly(() => machineFor(rom, { ...run, rows: [] }, false));
  const monitor = new Monitor(machine, readHints(undefined));
  const input = scriptedInput(run.rows);
  const step = (): boolean => monitor.step(input(machine.world.ticks));
  let found: Sighting | undefined;
  monitor.onSighting = (sighting) => {
    found = sighting;
  };
  const guard = new LoopGuard(now, Infinity);
  quietly(() => {
    while (machine.world.ticks < run.ticks - 1) if (!step()) return;
    guard.reset(ENDLESS_SECONDS);
    finishesWithin(MAX_SECONDS, () => monitor.draw() && step());
  });
  return found;
}
