import type { Machine } from '../../core/machine.js';
import { SLICE } from '../../core/timeline.js';
import type { HashedRun } from '../../replay/hashed-run.js';
import { Hasher } from '../../state/index.js';
import { DrawWatch } from './draw-watch.js';

/** The referee waits for this many seconds of final ticks, since each turn swaps the state of the modules twice. */
const BATCH = 0.1;

/**
 * Makes the checksums that peers compare. The stored hash misses closures, tasks and module variables, and the
 * fingerprint that covers them would also see the caches that `draw` keeps, which differ between peers for no harm.
 * So the fingerprint comes from a second run, which plays only final ticks and is never drawn.
 */
export class Referee {
  readonly #run: HashedRun;
  readonly #undrawn: Machine;
  readonly #watch: DrawWatch;

  constructor(run: HashedRun) {
    this.#run = run;
    this.#undrawn = run.machine.twin(false);
    this.#watch = new DrawWatch(run.machine, this.#undrawn);
  }

  /** Runs a slice of ticks towards a final tick, and returns whether it is there. It may put off a short way. */
  approach(tick: number, now: () => number, mayWait = false): boolean {
    const { ram, timeline } = this.#undrawn;
    if (mayWait && tick - ram.ticks < BATCH * ram.rom.framerate) return false;
    for (const start = now(); timeline.isShortOf(tick) && now() - start < SLICE; ) timeline.step(tick);
    return !timeline.isShortOf(tick);
  }

  /** The checksum of a final tick that the run itself has reached too. */
  checksumAt(tick: number): string {
    const { ram, hashes } = this.#run;
    const hasher = new Hasher();
    hasher.text(hashes.get(tick) ?? ram.hash());
    this.#undrawn.timeline.seek(tick);
    hasher.text(this.#undrawn.world.fingerprint());
    for (const stray of this.#watch.strays.splice(0)) hasher.text(stray);
    return hasher.finish();
  }
}
