import { SaveWatcher } from '../../inputs/files/changes.js';
import type { CartridgeError } from '../core/cartridge-error.js';
import { type AnyRAM, RAM } from '../core/ram.js';
import type { AnyROM } from '../core/rom.js';
import { ramFor } from '../play/replay.js';
import type { Session } from '../play/session.js';
import { progressBar } from '../play/status.js';
import { Take } from '../play/take.js';
import { render } from '../render/render.js';
import { CompileError } from './cartridge/bundle.js';
import { type Loaded, load } from './cartridge/load.js';
import { describeFailure, type Failure, isFailure } from './messages.js';

export interface ReloaderOptions {
  now(): number;
  /** Called just before the session leaves the old code. */
  onSwap(): void;
}

/** Code on trial. It replays the session's inputs in the background, and takes over only once it has caught up. */
interface Candidate {
  readonly take: Take;
  /** The old code, coming back after the new one threw. */
  readonly isFallback: boolean;
  /** The RAM whose table it has copied, and whether that has changed since. */
  copied?: { readonly from: AnyRAM; stale: boolean; readonly stopWatching: () => void };
}

/** Hot reload: when the cartridge or anything it imports is saved, plays the same inputs through the new code. */
export class Reloader {
  readonly #session: Session;
  readonly #options: ReloaderOptions;
  readonly #entry: string;
  #files: readonly string[];
  #watcher: SaveWatcher;
  #compiling = false;
  #candidate: Candidate | undefined;
  #fallback: AnyROM | undefined;

  constructor(session: Session, { bundle }: Loaded, options: ReloaderOptions) {
    this.#session = session;
    this.#options = options;
    this.#entry = bundle.entry;
    this.#files = bundle.files;
    this.#watcher = new SaveWatcher(bundle.files);
  }

  get busy(): boolean {
    return this.#candidate !== undefined;
  }

  update(): void {
    if (!this.#compiling && this.#watcher.poll(this.#options.now())) void this.#compile();
    try {
      if (this.#candidate) this.#advance(this.#candidate);
    } catch (error) {
      this.#reject(error);
    }
  }

  /** The running code threw. Time stops until the code before it has caught up, or until a save mends it. */
  recover(error: CartridgeError): void {
    const { deck } = this.#session;
    deck.hold('crash', true);
    deck.jump(Math.min(deck.ram.ticks, deck.tick));
    this.#report(error);
    if (this.#fallback && !this.#candidate) this.#try(this.#fallback, true);
    this.#fallback = undefined;
  }

  async #compile(): Promise<void> {
    this.#compiling = true;
    try {
      const { rom, bundle } = await load(this.#entry);
      this.#watch(bundle.files);
      this.#try(rom, false);
    } catch (error) {
      if (error instanceof CompileError) this.#watch([...new Set([...this.#files, ...error.files])]);
      this.#reject(error);
    } finally {
      this.#compiling = false;
    }
  }

  #watch(files: readonly string[]): void {
    if (files.join() !== this.#files.join()) this.#watcher = new SaveWatcher(files);
    this.#files = files;
  }

  #try(rom: AnyROM, isFallback: boolean): void {
    const { seed, settings, rom: old } = this.#session.deck.ram;
    // A setting that the player did not change follows its new default.
    const chosen = Object.entries(settings).filter(
      ([name, value]) => value !== old.settings[name] && name in rom.settings,
    );
    const take = new Take(ramFor(rom, { seed, settings: Object.fromEntries(chosen), rows: [] }));
    this.#drop();
    this.#candidate = { take, isFallback };
  }

  #advance(candidate: Candidate): void {
    const { deck } = this.#session;
    const { ram } = candidate.take;
    const { timeline } = RAM.internals(ram);
    const target = deck.tick;
    this.#copyTable(candidate, deck.ram);
    timeline.approach(target);
    timeline.runSlice(target, this.#options.now(), this.#options.now);
    if (timeline.isShortOf(target)) {
      this.#session.show(`reloading ${progressBar(ram.ticks / target)}`);
      return;
    }
    render.ram(ram);
    ram.hash();
    this.#drop();
    this.#options.onSwap();
    this.#fallback = candidate.isFallback ? undefined : deck.ram.rom;
    this.#session.swap(candidate.take);
    deck.hold('crash', false);
    if (!candidate.isFallback) this.#session.notify(`Reloaded ${ram.rom.name} on tick ${ram.ticks}.`);
  }

  #copyTable(candidate: Candidate, from: AnyRAM): void {
    if (candidate.copied?.from === from && !candidate.copied.stale) return;
    candidate.copied?.stopWatching();
    const copied = {
      from,
      stale: false,
      stopWatching: from.inputs.watch(() => {
        copied.stale = true;
      }),
    };
    candidate.copied = copied;
    candidate.take.ram.inputs.replace(from.inputs);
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
