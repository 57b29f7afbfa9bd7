import { finish, proceed, type Steps } from '../../common/steps.js';
import type { Replay } from '../../inputs/replay.js';
import { countsWithin } from '../../inputs/row.js';
import { CartridgeError } from '../core/cartridge-error.js';
import type { Machine } from '../core/machine.js';
import type { AnyRAM } from '../core/ram.js';
import { HashChecker, type HashMismatch } from './hash-checker.js';
import { factsOfRam } from './start.js';

/**
 * A run that is being played, with the hashes that its replay is checked by.
 * An edit drops the hashes that it outdates.
 */
export class HashedRun {
  readonly machine: Machine;
  readonly ram: AnyRAM;
  /** Ticks between two hashes: one second's worth. */
  readonly interval: number;
  readonly #hashes = new Map<number, string>();
  readonly #checker: HashChecker;
  /** No hash is later than this tick. */
  #last = 0;
  /** A large world's hash, while it is being made from a snapshot. */
  #pending: { readonly tick: number; readonly steps: Steps<string> } | undefined;
  /** Whether any frame since the last hash has had time to spare. If none has, the next hash is made at once. */
  #hasSpareTime = false;

  /** `recorded` is the replay that the run should reproduce, if there is one. */
  constructor(machine: Machine, recorded?: Pick<Replay, 'hashes' | 'ticks'>) {
    const { ram, timeline } = machine;
    this.machine = machine;
    this.ram = ram;
    this.interval = Math.max(1, Math.round(ram.rom.framerate));
    this.#checker = new HashChecker(recorded?.hashes ?? new Map(), recorded?.ticks);
    if (this.#checker.expects(ram.ticks)) this.noteHash();
    timeline.tickListeners.push(() => {
      if (this.#checker.expects(ram.ticks)) this.noteHash();
      else if (ram.ticks % this.interval === 0) this.#beginHash();
    });
    timeline.editListeners.push((tick) => this.#forgetAfter(tick));
  }

  /** Reading this finishes a hash that is still being made. */
  get hashes(): ReadonlyMap<number, string> {
    this.#finishPending();
    return this.#hashes;
  }

  /** One tick's hash. It finishes a hash that is still being made only if that is of this tick. */
  hashAt(tick: number): string | undefined {
    return (this.#pending?.tick === tick ? this.hashes : this.#hashes).get(tick);
  }

  /** Call this at the end of every frame, so that a large world is hashed in the time that frames have to spare. */
  advance(hasTime: () => boolean): void {
    this.#hasSpareTime ||= hasTime();
    const pending = this.#pending;
    const result = pending && proceed(pending.steps, hasTime);
    if (!result) return;
    this.#hashes.set(pending.tick, result.value);
    this.#pending = undefined;
  }

  /** The first of the recorded hashes that the run has not reproduced. */
  get mismatch(): HashMismatch | undefined {
    return this.#checker.check(this.ram, this.#hashes).mismatch;
  }

  noteHash(): void {
    const { ticks } = this.ram;
    if (this.hashAt(ticks)) return;
    this.#hashes.set(ticks, this.ram.hash());
    this.#last = Math.max(this.#last, ticks);
  }

  /** Takes a savestate's hashes for the ticks that its checkpoint has skipped. */
  trust(hashes: Replay['hashes']): void {
    for (const [tick, hash] of hashes) if (tick < this.ram.ticks) this.#hashes.set(tick, hash);
    this.#last = Math.max(this.#last, this.ram.ticks);
  }

  /** The replay of the run up to this tick. */
  replay(ticks: number): Replay {
    if (this.ram.ticks === ticks) this.#noteHashIfAny();
    const rows = [...this.ram.inputs].filter((row) => countsWithin(row, ticks));
    const kept = ([tick]: [number, string]): boolean => tick === ticks || (tick < ticks && tick % this.interval === 0);
    return { ...factsOfRam(this.ram), rows, hashes: new Map([...this.hashes].filter(kept)), ticks };
  }

  #beginHash(): void {
    const { world, timeline } = this.machine;
    const tick = world.ticks;
    if (this.#hashes.has(tick) || this.#pending?.tick === tick) return;
    this.#finishPending();
    const snapshot = this.#hasSpareTime && world.isSlowToHash && timeline.heldSnapshot;
    this.#hasSpareTime = false;
    if (snapshot) this.#pending = { tick, steps: world.hashOf(snapshot) };
    else this.noteHash();
    this.#last = Math.max(this.#last, tick);
  }

  #finishPending(): void {
    const pending = this.#pending;
    this.#pending = undefined;
    if (pending) this.#hashes.set(pending.tick, finish(pending.steps));
  }

  /** A state that cannot be saved has no hash, and its replay is still worth keeping. */
  #noteHashIfAny(): void {
    try {
      this.noteHash();
    } catch (error) {
      if (!(error instanceof CartridgeError)) throw error;
    }
  }

  #forgetAfter(tick: number): void {
    this.#checker.forgetAfter(tick);
    if (tick >= this.#last) return;
    if (this.#pending && this.#pending.tick > tick) {
      this.#pending.steps.return('');
      [this.#pending, this.#hasSpareTime] = [undefined, true];
    }
    // It goes through the shorter list, so that a short rollback costs the same however long the run is.
    const count = this.#last - tick;
    const candidates =
      count < this.#hashes.size ? Array.from({ length: count }, (_, i) => tick + 1 + i) : this.#hashes.keys();
    for (const hashed of candidates) if (hashed > tick) this.#hashes.delete(hashed);
    this.#last = tick;
  }
}
