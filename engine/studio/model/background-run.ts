import { CartridgeError } from '../../core/cartridge-error.js';
import type { Machine } from '../../core/machine.js';
import { HashChecker, type HashReport } from '../../replay/hash-checker.js';
import { HashedRun } from '../../replay/hashed-run.js';
import type { Pin } from './pins.js';
import { treeOf } from './tree.js';

/**
 * A second machine that plays the whole run in the background, and plays it again from each edit.
 * It produces the keyframes that make scrubbing quick, the hashes to save, and the values of each pin.
 */
export class BackgroundRun {
  readonly run: HashedRun;
  /** The cartridge's error that stopped the run, if any. */
  crash: CartridgeError | undefined;
  #pins: readonly Pin[] = [];
  #expected: ReadonlyMap<number, string> = new Map();

  constructor(shown: Machine) {
    this.run = new HashedRun(shown.twin({ periods: [] }));
    this.run.machine.timeline.tickListeners.push(() => this.#recordTick());
    this.run.machine.timeline.editListeners.push((tick) => {
      if (tick <= (this.crash?.tick ?? -1)) this.crash = undefined;
    });
  }

  /** The hashes and the pins' values are up to date through this tick. */
  get reached(): number {
    return this.run.ram.ticks;
  }

  isDone(length: number): boolean {
    return this.crash !== undefined || this.reached === length || (this.run.ram.ended && this.reached < length);
  }

  /** A new pin needs a value for every tick, so it starts the run again. */
  setPins(pins: readonly Pin[]): void {
    const hasNewPin = pins.some((pin) => !this.#pins.includes(pin));
    this.#pins = pins;
    if (!hasNewPin) return;
    this.#goBack(this.run.machine.timeline.firstTick);
    this.#recordTick();
  }

  /** Sets the file's hash rows, which `checkHashes` compares with the run. */
  expect(hashes: ReadonlyMap<number, string>): void {
    this.#expected = hashes;
    this.#recordTick();
  }

  /** Runs towards the end for one time slice. */
  advance(length: number, start: number, now: () => number): void {
    if (this.reached > length) this.#goBack(length);
    if (this.crash) return;
    try {
      this.run.machine.timeline.runSlice(length, start, now);
      if (this.isDone(length)) this.run.noteHash();
    } catch (error) {
      if (!(error instanceof CartridgeError)) throw error;
      this.crash = error;
    }
  }

  /** Compares the file's hash rows with the part of the run that has been played. */
  checkHashes(length: number): HashReport {
    const { ram, hashes } = this.run;
    const ended = ram.ended || this.crash !== undefined;
    return new HashChecker(this.#expected, length).check({ ticks: ram.ticks, ended }, hashes);
  }

  #goBack(tick: number): void {
    this.crash = undefined;
    this.run.ram.rollback(tick);
  }

  #recordTick(): void {
    const { ram, timeline } = this.run.machine;
    if (this.#expected.has(ram.ticks)) this.run.noteHash();
    if (this.#pins.length === 0) return;
    // The engine's part of the tree takes time to build, so it is left out unless a pin is in it.
    const inObjects = this.#pins.every(({ path }) => path[0] === 'objects');
    const tree = inObjects ? { objects: ram.objects } : treeOf(this.run.machine);
    for (const pin of this.#pins) for (const series of pin.series) series.record(ram.ticks, timeline.firstTick, tree);
  }
}
