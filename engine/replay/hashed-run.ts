import type { Replay } from '../../inputs/replay.js';
import { CartridgeError } from '../core/cartridge-error.js';
import type { Machine } from '../core/machine.js';
import type { AnyRAM } from '../core/ram.js';
import { factsOfRam } from './load.js';

/** A RAM that is being played, with the hashes that make a replay of it checkable. They are never stale. */
export class HashedRun {
  readonly machine: Machine;
  readonly ram: AnyRAM;
  /** Ticks between two hashes: a second's worth. */
  readonly interval: number;
  readonly hashes = new Map<number, string>();
  /** The first tick whose hash was not the expected one. */
  mismatch: number | undefined;
  readonly #expected: Map<number, string>;
  /** No hash of either kind is later than this. */
  #last: number;

  constructor(machine: Machine, expected: ReadonlyMap<number, string> = new Map()) {
    const { ram, timeline } = machine;
    this.machine = machine;
    this.ram = ram;
    this.interval = Math.max(1, Math.round(ram.rom.framerate));
    this.#expected = new Map(expected);
    this.#last = expected.size > 0 ? Infinity : 0;
    timeline.tickListeners.push(() => {
      if (ram.ticks % this.interval === 0 || this.#expected.has(ram.ticks)) this.noteHash();
    });
    timeline.editListeners.push((tick) => this.#forgetAfter(tick));
  }

  noteHash(): void {
    const { ticks } = this.ram;
    if (this.hashes.has(ticks)) return;
    const hash = this.ram.hash();
    this.hashes.set(ticks, hash);
    this.#last = Math.max(this.#last, ticks);
    if ((this.#expected.get(ticks) ?? hash) !== hash) this.mismatch ??= ticks;
  }

  /** The run up to this tick. */
  replay(ticks: number): Replay {
    if (this.ram.ticks === ticks) this.#noteHashIfAny();
    const rows = [...this.ram.inputs].filter((row) => row.tick < ticks);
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
    if (tick >= this.#last) return;
    for (const hashes of [this.hashes, this.#expected]) {
      // Whichever is the shorter list, so that a short rollback costs the same however long the run is.
      const count = this.#last - tick;
      const candidates = count < hashes.size ? Array.from({ length: count }, (_, i) => tick + 1 + i) : hashes.keys();
      for (const hashed of candidates) if (hashed > tick) hashes.delete(hashed);
    }
    this.#last = tick;
  }
}
