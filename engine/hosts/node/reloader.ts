import { progressBar } from '../../../common/text.js';
import { hasPlaceFor } from '../../../inputs/row.js';
import { mirrorTable } from '../../../inputs/table.js';
import { type CartridgeError, type Failure, isFailure } from '../../core/cartridge-error.js';
import { render } from '../../core/draw.js';
import type { AnyRAM } from '../../core/ram.js';
import type { AnyROM } from '../../core/rom.js';
import { describeFailure } from '../../loader/failures.js';
import { type Loaded, takeNewWarnings } from '../../loader/load.js';
import { CartridgeWatcher } from '../../loader/watch.js';
import type { LocalSession } from '../../play/local-session.js';
import { HashedRun } from '../../replay/hashed-run.js';
import { factsForNewCode, machineFor } from '../../replay/start.js';
import { EndlessLoop } from '../../tools/watchdog.js';
import type { LoopHook } from './play.js';

export interface ReloaderOptions {
  now(): number;
  /** Called just before the session leaves the old code. */
  onSwap(): void;
}

interface NextCode {
  readonly rom: AnyROM;
  /** It is the old code, coming back after the new code threw. */
  readonly isFallback: boolean;
}

/** New code that replays the session's inputs in the background. It takes over only once it has caught up. */
interface Candidate extends Pick<NextCode, 'isFallback'> {
  readonly run: HashedRun;
  /** The RAM whose table the candidate's table mirrors. */
  copied?: { readonly from: AnyRAM; readonly stopWatching: () => void };
}

/** Hot reload: when the cartridge or anything it imports is saved, plays the same inputs through the new code. */
export class Reloader implements LoopHook {
  readonly #session: LocalSession;
  readonly #options: ReloaderOptions;
  readonly #watcher: CartridgeWatcher;
  #candidate: Candidate | undefined;
  #next: NextCode | undefined;
  #fallback: AnyROM | undefined;
  /** Set while new code runs. It stays set if the watchdog terminates that code. */
  #isTrying = false;

  constructor(session: LocalSession, { bundle }: Loaded, options: ReloaderOptions) {
    this.#session = session;
    this.#options = options;
    this.#watcher = new CartridgeWatcher(bundle);
  }

  get busy(): boolean {
    return this.#next !== undefined || this.#candidate !== undefined;
  }

  afterUpdate(): void {
    this.#watcher
      .poll(this.#options.now())
      ?.then(({ rom, bundle }) => {
        for (const warning of takeNewWarnings(bundle)) this.#session.notify(`warning: ${warning}`);
        this.#next = { rom, isFallback: false };
      })
      .catch((error) => this.#reject(error));
    this.#isTrying = true;
    try {
      if (this.#next) this.#begin(this.#next);
      if (this.#candidate) this.#advance(this.#candidate);
    } catch (error) {
      this.#reject(error);
    }
    this.#isTrying = false;
  }

  /** The running code threw. Time stops until the code before it has caught up, or until a save fixes it. */
  recover(error: CartridgeError): void {
    const wasLoading = error.cause instanceof EndlessLoop && error.phase === undefined;
    if (wasLoading) this.#watcher.abandonLoad();
    if (wasLoading || this.#isTrying) {
      // It was the new code that never returned, and the running code is fine.
      this.#isTrying = false;
      this.#reject(error);
      return;
    }
    const { playback } = this.#session;
    playback.hold('crash', true);
    playback.jump(Math.min(playback.ram.ticks, playback.tick));
    this.#report(error);
    if (this.#fallback && !this.busy) this.#next = { rom: this.#fallback, isFallback: true };
    this.#fallback = undefined;
  }

  #begin({ rom, isFallback }: NextCode): void {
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
    if (candidate.isFallback) return;
    this.#session.clearError();
    this.#session.notify(`Reloaded ${ram.rom.name} on tick ${ram.ticks}${without}.`);
  }

  #copyTable(candidate: Candidate, from: AnyRAM): void {
    if (candidate.copied?.from === from) return;
    candidate.copied?.stopWatching();
    const { inputs, rom } = candidate.run.ram;
    candidate.copied = { from, stopWatching: mirrorTable(from.inputs, inputs, (row) => hasPlaceFor(row, rom)) };
  }

  #drop(): void {
    this.#candidate?.copied?.stopWatching();
    this.#candidate = this.#next = undefined;
  }

  #reject(error: unknown): void {
    if (!isFailure(error)) throw error;
    this.#drop();
    this.#report(error);
  }

  #report(failure: Failure): void {
    this.#session.reportError(describeFailure(failure));
  }
}
