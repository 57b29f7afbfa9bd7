import { locate, UserError } from '../../common/errors.js';
import type { Replay } from '../../inputs/replay.js';
import { CartridgeError, isFailure } from '../core/cartridge-error.js';
import type { HashedRun } from '../replay/hashed-run.js';
import { describeRefusal, lastCheckpoint, openSavestate, savestateOf } from '../replay/savestate.js';
import type { Playback } from './playback.js';

/** Seconds that a refusal stays on the screen. */
const LONG_NOTICE = 10;

/** What taking and opening a savestate needs of its session. */
export interface SavestateTarget {
  readonly playback: Playback;
  /** Leaves the present run for the one that `open` returns, which goes on from this tick. */
  resume(open: () => { readonly run: HashedRun; readonly tick: number }): void;
  notify(message: string, seconds?: number): void;
}

/** A savestate with no checkpoint, whose inputs are being run, and the position to go back to if they lead elsewhere. */
interface Trial extends Pick<Playback, 'run' | 'furthest' | 'tick' | 'watching'> {
  readonly name: string;
  readonly tried: HashedRun;
}

/** Takes and opens a session's savestates. One that would open as another world than was saved is refused. */
export class Savestates {
  readonly #session: SavestateTarget;
  #trial: Trial | undefined;

  constructor(session: SavestateTarget) {
    this.#session = session;
  }

  /** If the state cannot be a checkpoint, the savestate still has its inputs, and `onProblem` hears why. */
  take(onProblem: (message: string) => void = () => {}): Replay {
    const { run, ram, tick } = this.#session.playback;
    ram.seek(tick);
    try {
      return savestateOf(run);
    } catch (error) {
      if (!isFailure(error)) throw error;
      onProblem(error.message);
      return run.replay(ram.ticks);
    }
  }

  /** `name` is what messages call the savestate. */
  open(name: string, replay: Replay): void {
    const { run, furthest, tick, watching } = this.#trial ?? this.#session.playback;
    const { playback } = this.#session;
    this.#session.resume(() => ({
      run: locate(name, () => openOrRefuse(playback.run, replay)),
      tick: replay.ticks,
    }));
    this.#trial = lastCheckpoint(replay) ? undefined : { name, tried: playback.run, run, furthest, tick, watching };
  }

  /** Call this after each update. */
  check(): void {
    const trial = this.#trial;
    const { playback } = this.#session;
    if (!trial) return;
    const mismatch = playback.run === trial.tried && trial.tried.mismatch;
    if (mismatch || playback.run !== trial.tried || !playback.reviewing) this.#trial = undefined;
    if (!mismatch) return;
    // The run that was tried is in its file, so it is not kept as an abandoned timeline.
    playback.watching = true;
    this.#session.resume(() => ({ run: trial.run, tick: trial.furthest }));
    playback.watching = trial.watching;
    playback.jump(trial.tick);
    this.#session.notify(`${trial.name}: ${describeRefusal(mismatch)}`, LONG_NOTICE);
  }
}

/** An error in the game's `migrate` refuses the savestate, and must not end the run that is being played. */
function openOrRefuse(present: HashedRun, replay: Replay): HashedRun {
  try {
    return openSavestate(present.ram.rom, replay, present);
  } catch (error) {
    throw error instanceof CartridgeError ? new UserError(error.message) : error;
  }
}
