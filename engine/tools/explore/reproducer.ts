import type { Replay } from '../../../inputs/replay.js';
import { CartridgeError } from '../../core/cartridge-error.js';
import type { AnyROM } from '../../core/rom.js';
import type { Bitmap } from '../../render/raster/bitmap.js';
import { HashedRun } from '../../replay/hashed-run.js';
import { factsOfRam, machineFor } from '../../replay/start.js';
import type { Subject } from './hints.js';
import { Monitor } from './monitor.js';
import { quietly } from './quiet.js';
import { scriptedInput } from './random-player.js';
import { causeOf, type Sighting } from './sighting.js';
import { finishesWithin } from './time-limit.js';

/** A picture may need ticks or frames that the search never ran, and one of those could be an endless loop. */
const MAX_PICTURE_SECONDS = 60;

/** Plays replays as straight runs, to see whether they show what the search saw. They must all start alike. */
export class Reproducer {
  readonly #monitor: Monitor;
  #hasPlayed = false;

  constructor({ rom, hints }: Subject, start: Replay) {
    const machine = quietly(() => machineFor(rom, { ...start, rows: [] }, false));
    this.#monitor = new Monitor(machine, hints);
  }

  /** Looks for the target's cause on every tick. NaN spreads, so the first field to hold it counts as the cause. */
  firstSighting(replay: Replay, target: Sighting): Sighting | undefined {
    const isTarget = (sighting: Sighting): boolean =>
      target.seenBy === 'nan' ? sighting.seenBy === 'nan' : causeOf(sighting) === causeOf(target);
    return this.#play(replay, target, isTarget, 1);
  }

  /** The same, but faster: whatever is slow to look for is looked for only on some ticks. */
  anySighting(replay: Replay, target: Sighting): Sighting | undefined {
    const interval = target.seenBy === 'tick' ? 1 : target.seenBy === 'draw' ? 256 : 16;
    return this.#play(replay, target, (sighting) => causeOf(sighting) === causeOf(target), interval);
  }

  /** The screen on this tick or at the game's end, or on the tick before if that one cannot be drawn. */
  pictureAt(replay: Replay, tick: number): Bitmap | undefined {
    const monitor = this.#monitor;
    const { world } = monitor.machine;
    const input = scriptedInput(replay.rows);
    const step = (): boolean => world.ticks < tick && !world.ended && monitor.step(input(world.ticks));
    let picture: Bitmap | undefined;
    monitor.onSighting = () => {};
    const play = (): void => {
      this.#restart();
      while (world.ticks < tick - 1) if (!step()) break;
      picture = monitor.draw();
      picture = (step() && monitor.draw()) || picture;
    };
    finishesWithin(MAX_PICTURE_SECONDS, () => quietly(play));
    return picture;
  }

  /** The first run uses the machine as it was made, so that `startup` runs only once, as it does in `rcade verify`. */
  #restart(): void {
    if (this.#hasPlayed) this.#monitor.machine.world.start();
    this.#hasPlayed = true;
  }

  #play(
    replay: Replay,
    { seenBy, kind }: Sighting,
    isTarget: (sighting: Sighting) => boolean,
    interval: number,
  ): Sighting | undefined {
    const monitor = this.#monitor;
    const { world } = monitor.machine;
    const input = scriptedInput(replay.rows);
    const look = {
      tick: () => kind !== 'crash' && monitor.checkConditions(),
      draw: () => monitor.draw(),
      save: () => monitor.save(),
      nan: () => monitor.checkNumbers(),
    }[seenBy];
    let found: Sighting | undefined;
    monitor.onSighting = (sighting) => {
      if (isTarget(sighting)) found ??= sighting;
    };
    monitor.beginRun();
    quietly(() => {
      this.#restart();
      for (let isLast = false; !isLast; ) {
        isLast = world.ticks >= replay.ticks || world.ended;
        if (isLast || world.ticks % interval === 0) look();
        isLast ||= found !== undefined || !monitor.step(input(world.ticks));
      }
    });
    return found;
  }
}

/** Adds a hash for each second of a replay, as far as it plays. */
export function withHashes(rom: AnyROM, replay: Replay, lastTick: number): Replay {
  return quietly(() => {
    const run = new HashedRun(machineFor(rom, replay, false));
    try {
      run.ram.seek(lastTick);
      run.noteHash();
    } catch (error) {
      if (!(error instanceof CartridgeError)) throw error;
    }
    return { ...replay, ...factsOfRam(run.ram), hashes: run.hashes };
  });
}
