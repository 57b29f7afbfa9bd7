// Random play from tick 0 with no search, which is what `rcade explore` is compared with.
import { SeededRng } from '../../engine/core/rng.js';
import { machineFor } from '../../engine/replay/start.js';
import { readHints } from '../../engine/tools/explore/hints.js';
import { Monitor } from '../../engine/tools/explore/monitor.js';
import { randomInput, scriptedInput } from '../../engine/tools/explore/random-player.js';

const TICKS_A_RUN = 10_000;
const TICKS_A_STYLE = 100;

/**
 * Plays runs of up to 10,000 ticks with the search's own random players, and gives the ticks played before the first
 * goal, broken rule or crash, or undefined if there was none.
 */
export function playAtRandom(rom, hints, { seed = '0', budget, words = [] }) {
  const monitor = new Monitor(machineFor(rom, { seed, settings: {}, rows: [] }, false), readHints(hints));
  const { world } = monitor.machine;
  const rng = new SeededRng(`random play ${seed}`);
  let found = false;
  monitor.onSighting = () => {
    found = true;
  };
  let input = scriptedInput([]);
  for (let played = 1; played <= budget; played++) {
    if (world.ended || world.ticks === TICKS_A_RUN) world.start();
    if (world.ticks % TICKS_A_STYLE === 0) {
      input = randomInput({ rom, reads: world.reads, words }, rng.int(0, 1e9), rng, world.seats.players);
    }
    if (monitor.step(input(world.ticks))) monitor.checkConditions();
    if (found) return played;
  }
  return undefined;
}
