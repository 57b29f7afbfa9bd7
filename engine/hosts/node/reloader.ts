import { progressBar } from '../../../common/text.js';
import { hasPlaceFor } from '../../../inputs/row.js';
import { mirrorTable } from '../../../inputs/table.js';
import type { CartridgeError } from '../../core/cartridge-error.js';
import { type Failure, isFailure } from '../../core/cartridge-error.js';
import { render } from '../../core/draw.js';
import type { AnyRAM } from '../../core/ram.js';
import type { AnyROM } from '../../core/rom.js';
import { describeFailure } from '../../loader/failures.js';
import type { Loaded } from '../../loader/load.js';
import { CartridgeWatcher } from '../../loader/watch.js';
import type { Session } from '../../play/session.js';
import { HashedRun } from '../../replay/hashed-run.js';
import { factsForNewCode, machineFor } from '../../replay/load.js';
import type { LoopHook } from './play.js';

export interface ReloaderOptions {
  now(): number;
  /** Called just before the session leaves the old code. */
  onSwap(): void;
}

/** Code on trial. It replays the session's inputs in the background, and takes over only once it has caught up. */
interface Candidate {
  readonly run: HashedRun;
  /** The old code, coming back after the new one threw. */
  readonly isFallback: boolean;
  /** The RAM whose table the candidate's table mirrors. */
  copied?: { readonly from: AnyRAM; readonly stopWatching: () => void };
}

/** Hot reload: when the cartridge or anything it imports is saved, plays the same inputs through the new code. */
export class Reloader implements LoopHook {
  readonly #session: Session;
  readonly #options: ReloaderOptions;
  readonly #watcher: CartridgeWatcher;
  #candidate: Candidate | undefined;
  #fallback: AnyROM | undefined;

  constructor(session: Session, { bundle }: Loaded, options: ReloaderOptions) {
    this.#session = session;
    this.#options = options;
    this.#watcher = new CartridgeWatcher(bundle);
  }

  get busy(): boolean {
    return this.#candidate !== undefined;
  }

  afterUpdate(): void {
    this.#watcher
      .poll(this.#options.now())
      ?.then(({ rom }) => this.#try(rom, false))
      .catch((error) => this.#reject(error));
    try {
      if (this.#candidate) this.#advance(this.#candidate);
    } catch (error) {
      this.#reject(error);
    }
  }

  /** The running code threw. Time stops until the code before it has caught up, or until a save mends it. */
  recover(error: CartridgeError): void {
    const { playback } = this.#session;
    playback.hold('crash', true);
    playback.jump(Math.min(playback.ram.ticks, playback.tick));
    this.#report(error);
    if (this.#fallback && !this.#candidate) this.#try(this.#fallback, true);
    this.#fallback = undefined;
  }

  #try(rom: AnyROM, isFallback: boolean): void {
    const run = new HashedRun(machineFor(rom, { ...factsForNewCode(this.#session.playback.ram, rom), rows: [] }));
    this.#drop();
    this.#candidate = { run, isFallback };
  }

  #advance(candidate: Candidate): void {
    const { playback } = this.#session;
    const { ram, timeline } = candidate.run.machine;
    const target = playback.tick;
    this.#copyTable(candidate, playback.ram);
    timeline.approach(target);
    timeline.runSlice(target, this.#options.now(), this.#options.now);
    if (timeline.isShortOf(target)) {
      this.#session.show(`reloading ${progressBar(ram.ticks / target)}`);
      return;
    }
    render.ram(ram);
    ram.hash();
    const without =
      ram.inputs.size < playback.ram.inputs.size ? ', without the inputs that it has no action or seat for' : '';
    this.#drop();
    this.#options.onSwap();
    this.#fallback = candidate.isFallback ? undefined : playback.ram.rom;
    this.#session.swap(candidate.run);
    playback.hold('crash', false);
    if (!candidate.isFallback) this.#session.notify(`Reloaded ${ram.rom.name} on tick ${ram.ticks}${without}.`);
  }

  #copyTable(candidate: Candidate, from: AnyRAM): void {
    if (candidate.copied?.from === from) return;
    candidate.copied?.stopWatching();
    const { inputs, rom } = candidate.run.ram;
    candidate.copied = { from, stopWatching: mirrorTable(from.inputs, inputs, (row) => hasPlaceFor(row, rom)) };
  }

  #drop(): void {
    this.#candidate?.copied?.stopWatching();
    this.#candidate = undefined;
  }

  #reject(error: unknown): void {
    if (!isFailure(error)) throw error;
    this.#drop();
    this.#report(error);
  }

  #report(failure: Failure): void {
    this.#session.notify(describeFailure(failure), Infinity);
  }
}
