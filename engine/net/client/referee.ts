import { finish, type Steps } from '../../../common/steps.js';
import { CartridgeError } from '../../core/cartridge-error.js';
import type { Machine } from '../../core/machine.js';
import type { World, WorldSnapshot } from '../../core/world.js';
import type { HashedRun } from '../../replay/hashed-run.js';
import { Hasher } from '../../state/index.js';
import { DrawWatch } from './draw-watch.js';

/** The referee waits for this many seconds of final ticks, since each turn swaps the state of the modules twice. */
const BATCH = 0.1;
/** The state is kept for this many of the latest hashed ticks, in case the relay asks for a checkpoint of one. */
const KEPT = 8;

/** What a checksum was made from. */
interface Source {
  readonly undrawn: WorldSnapshot;
  readonly drawn: WorldSnapshot | undefined;
  readonly drawnHash: string;
  readonly hasStrays: boolean;
}

/**
 * Makes the checksums that peers compare. The stored hash misses closures, tasks and module variables, and the
 * fingerprint that covers them would also see the caches that `draw` keeps, which differ between peers for no harm.
 * So the fingerprint comes from a second run, which plays only final ticks and is never drawn.
 * The checkpoints that this peer gives to others come from that run too.
 */
export class Referee {
  readonly #run: HashedRun;
  readonly #undrawn: Machine;
  readonly #watch: DrawWatch;
  readonly #sources = new Map<number, Source>();
  readonly #drawnStates = new Map<number, WorldSnapshot>();

  constructor(run: HashedRun) {
    this.#run = run;
    this.#undrawn = run.machine.twin(false);
    this.#watch = new DrawWatch(run.machine, this.#undrawn);
    this.#keepDrawnStates();
  }

  /** Runs towards a final tick for as long as there is time. It waits until that tick is at least `BATCH` ahead. */
  approach(tick: number, hasTime: () => boolean): void {
    const { ram, timeline } = this.#undrawn;
    if (tick - ram.ticks < BATCH * ram.rom.framerate) return;
    while (timeline.isShortOf(tick) && hasTime()) timeline.step(tick);
  }

  /** The checksum of a final tick that the run itself has reached too. Do not call `approach` between the steps. */
  *checksumAt(tick: number): Steps<string> {
    const { world, timeline } = this.#undrawn;
    timeline.approach(tick);
    while (timeline.isShortOf(tick)) {
      timeline.step(tick);
      yield;
    }
    const undrawn = world.save();
    yield;
    const drawnHash = this.#run.hashAt(tick) ?? this.#run.ram.hash();
    const strays = this.#watch.strays.splice(0);
    const drawn = this.#drawnStates.get(tick);
    keep(this.#sources, tick, { undrawn, drawn, drawnHash, hasStrays: strays.length > 0 });
    return yield* checksumOf(drawnHash, world, strays);
  }

  /** A checkpoint of a tick whose checksum was made lately. */
  *checkpointAt(tick: number): Steps<Uint8Array | undefined> {
    const state = this.#sources.get(tick)?.undrawn;
    return state && (yield* unlessRefused(this.#undrawn.world.checkpointOf(state)));
  }

  /** Whether a stranger's checkpoint is of this match and this tick, and has the checksum that the players agreed on. */
  *accepts(checkpoint: Uint8Array, tick: number, checksum: string): Steps<boolean> {
    try {
      return yield* this.#undrawn.world.onOpened(checkpoint, function* (opened) {
        if (opened.ticks !== tick) return false;
        const hash = yield* opened.hashInSteps();
        return (yield* checksumOf(hash, opened)) === checksum;
      });
    } catch {
      return false;
    }
  }

  /**
   * After a desync: a checkpoint of the state that this peer's checksum came from. Running the ticks again might not
   * repeat the fault, so that is only the last resort.
   */
  evidenceAt(tick: number): Uint8Array | undefined {
    const { ram, machine } = this.#run;
    const isOfRun = tick >= machine.timeline.firstTick && tick <= ram.ticks;
    return isOfRun ? finish(unlessRefused(this.#writeEvidence(tick))) : undefined;
  }

  *#writeEvidence(tick: number): Steps<Uint8Array> {
    const source = this.#sources.get(tick);
    if (!source) {
      const copy = this.#run.machine.twin();
      try {
        copy.timeline.seek(tick);
        return copy.world.checkpoint();
      } finally {
        copy.close();
      }
    }
    const { world } = this.#undrawn;
    const { undrawn, drawn, drawnHash, hasStrays } = source;
    // The drawn run has harmless differences too, so it is used only if `draw` is to blame.
    const isDrawToBlame = hasStrays || (yield* world.hashOf(undrawn)) !== drawnHash;
    return yield* world.checkpointOf(isDrawToBlame && drawn ? drawn : undrawn);
  }

  /** Each is from the moment of the run's hash, which a rollback renews only if it has changed an earlier row. */
  #keepDrawnStates(): void {
    const { machine, interval } = this.#run;
    const { world, timeline } = machine;
    const states = this.#drawnStates;
    timeline.tickListeners.push(() => {
      const isWanted = world.ticks % interval === 0 && world.ticks > timeline.confirmed - KEPT * interval;
      if (!isWanted || states.has(world.ticks)) return;
      keep(states, world.ticks, timeline.snapshot());
    });
    timeline.editListeners.push((edited) => {
      for (const tick of states.keys()) if (tick > edited) states.delete(tick);
    });
  }
}

/** Returns undefined if the state is one that a checkpoint cannot hold. The match can go on without. */
function* unlessRefused(writing: Steps<Uint8Array>): Steps<Uint8Array | undefined> {
  try {
    return yield* writing;
  } catch (error) {
    if (error instanceof CartridgeError) return undefined;
    throw error;
  }
}

function* checksumOf(hash: string, world: World, strays: readonly string[] = []): Steps<string> {
  const hasher = new Hasher();
  hasher.text(hash);
  hasher.text(yield* world.fingerprintInSteps());
  // A checkpoint has these too, and a game can read them.
  hasher.text(JSON.stringify([world.echo, world.music?.sound, world.volume.sounds, world.volume.music, world.slots]));
  for (const stray of strays) hasher.text(stray);
  return hasher.finish();
}

function keep<T>(byTick: Map<number, T>, tick: number, value: T): void {
  if (byTick.set(tick, value).size > KEPT) byTick.delete(Math.min(...byTick.keys()));
}
