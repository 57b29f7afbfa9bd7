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
  readonly hashes = new Map<number, string>();
  readonly #checker: HashChecker;
  /** No hash is later than this tick. */
  #last = 0;

  /** `recorded` is the replay that the run should reproduce, if there is one. */
  constructor(machine: Machine, recorded?: Pick<Replay, 'hashes' | 'ticks'>) {
    const { ram, timeline } = machine;
    this.machine = machine;
    this.ram = ram;
    this.interval = Math.max(1, Math.round(ram.rom.framerate));
    this.#checker = new HashChecker(recorded?.hashes ?? new Map(), recorded?.ticks);
    if (this.#checker.expects(ram.ticks)) this.noteHash();
    timeline.tickListeners.push(() => {
      if (ram.ticks % this.interval === 0 || this.#checker.expects(ram.ticks)) this.noteHash();
    });
    timeline.editListeners.push((tick) => this.#forgetAfter(tick));
  }

  /** The first of the recorded hashes that the run has not reproduced. */
  get mismatch(): HashMismatch | undefined {
    return this.#checker.check(this.ram, this.hashes).mismatch;
  }

  noteHash(): void {
    const { ticks } = this.ram;
    if (this.hashes.has(ticks)) return;
    this.hashes.set(ticks, this.ram.hash());
    this.#last = Math.max(this.#last, ticks);
  }

  /** Takes a savestate's hashes for the ticks that its checkpoint has skipped. */
  trust(hashes: Replay['hashes']): void {
    for (const [tick, hash] of hashes) if (tick < this.ram.ticks) this.hashes.set(tick, hash);
    this.#last = Math.max(this.#last, this.ram.ticks);
  }

  /** The replay of the run up to this tick. */
  replay(ticks: number): Replay {
    if (this.ram.ticks === ticks) this.#noteHashIfAny();
    const rows = [...this.ram.inputs].filter((row) => countsWithin(row, ticks));
    const kept = ([tick]: [number, string]): boolean => tick === ticks || (tick < ticks && tick % this.interval === 0);
    return { ...factsOfRam(this.ram), rows, hashes: new Map([...this.hashes].filter(kept)), ticks };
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
    // It goes through the shorter list, so that a short rollback costs the same however long the run is.
    const count = this.#last - tick;
    const candidates =
      count < this.hashes.size ? Array.from({ length: count }, (_, i) => tick + 1 + i) : this.hashes.keys();
    for (const hashed of candidates) if (hashed > tick) this.hashes.delete(hashed);
    this.#last = tick;
  }
}
