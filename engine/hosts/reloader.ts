import { hasPlaceFor } from '../../inputs/row.js';
import type { CartridgeError } from '../core/cartridge-error.js';
import { type AnyRAM, internalsOf } from '../core/ram.js';
import type { AnyROM } from '../core/rom.js';
import { factsForNewCode, ramFor } from '../play/replay.js';
import type { Session } from '../play/session.js';
import { progressBar } from '../play/status.js';
import { Take } from '../play/take.js';
import { render } from '../render/render.js';
import type { Loaded } from './cartridge/load.js';
import { CartridgeWatcher } from './cartridge/watch.js';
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

  update(): void {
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
    const { deck } = this.#session;
    deck.hold('crash', true);
    deck.jump(Math.min(deck.ram.ticks, deck.tick));
    this.#report(error);
    if (this.#fallback && !this.#candidate) this.#try(this.#fallback, true);
    this.#fallback = undefined;
  }

  #try(rom: AnyROM, isFallback: boolean): void {
    const take = new Take(ramFor(rom, { ...factsForNewCode(this.#session.deck.ram, rom), rows: [] }));
    this.#drop();
    this.#candidate = { take, isFallback };
  }

  #advance(candidate: Candidate): void {
    const { deck } = this.#session;
    const { ram } = candidate.take;
    const { timeline } = internalsOf(ram);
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
    const without =
      ram.inputs.size < deck.ram.inputs.size ? ', without the inputs that it has no action or seat for' : '';
    this.#drop();
    this.#options.onSwap();
    this.#fallback = candidate.isFallback ? undefined : deck.ram.rom;
    this.#session.swap(candidate.take);
    deck.hold('crash', false);
    if (!candidate.isFallback) this.#session.notify(`Reloaded ${ram.rom.name} on tick ${ram.ticks}${without}.`);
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
    const { inputs, rom } = candidate.take.ram;
    inputs.replace([...from.inputs].filter((row) => hasPlaceFor(row, rom)));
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
