import { CartridgeError } from '../../core/cartridge-error.js';
import type { Machine } from '../../core/machine.js';
import { HashedRun } from '../../replay/hashed-run.js';
import type { Pin } from './pins.js';
import { treeOf } from './tree.js';

export interface HashCheck {
  readonly matched: number;
  readonly lastGood?: number;
  readonly firstBad?: number;
}

/**
 * A second RAM that runs through the whole run in the background, and again from wherever it is edited.
 * It leaves the keyframes that make scrubbing quick, the hashes to save, and each pin's values.
 */
export class Survey {
  readonly run: HashedRun;
  /** What stopped it, if the cartridge did. */
  crash: CartridgeError | undefined;
  #pins: readonly Pin[] = [];
  #expected: ReadonlyMap<number, string> = new Map();
  #expectedTicks: number[] = [];

  constructor(shown: Machine) {
    this.run = new HashedRun(shown.twin({ periods: [] }));
    this.run.machine.timeline.tickListeners.push(() => this.#note());
    this.run.machine.timeline.editListeners.push((tick) => {
      if (tick <= (this.crash?.tick ?? -1)) this.crash = undefined;
    });
  }

  /** All that it has noted up to and including this tick is up to date. */
  get reached(): number {
    return this.run.ram.ticks;
  }

  isDone(length: number): boolean {
    return this.crash !== undefined || this.reached === length || (this.run.ram.ended && this.reached < length);
  }

  /** A pin that is new needs every tick again. */
  follow(pins: readonly Pin[]): void {
    const isNew = pins.some((pin) => !this.#pins.includes(pin));
    this.#pins = pins;
    if (!isNew) return;
    this.#goBack(0);
    this.#note();
  }

  /** Takes up a file's hash rows. */
  expect(hashes: ReadonlyMap<number, string>): void {
    this.#expected = hashes;
    this.#expectedTicks = [...hashes.keys()].sort((a, b) => a - b);
    this.#note();
  }

  /** Runs one time slice towards the end. */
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

  /** How the file's hash rows compare with the run, as far as it has been surveyed. */
  checkHashes(length: number): HashCheck {
    const end = this.isDone(length) ? length : this.reached;
    const due = this.#expectedTicks.filter((tick) => tick <= end);
    const bad = due.findIndex((tick) => this.run.hashes.get(tick) !== this.#expected.get(tick));
    return bad < 0 ? { matched: due.length } : { matched: bad, lastGood: due[bad - 1], firstBad: due[bad] };
  }

  #goBack(tick: number): void {
    this.crash = undefined;
    this.run.ram.rollback(tick);
  }

  #note(): void {
    const { ram } = this.run;
    if (this.#expected.has(ram.ticks)) this.run.noteHash();
    if (this.#pins.length === 0) return;
    // The engine's share of the tree is built on demand, so it is left out unless a pin is on it.
    const inObjects = this.#pins.every(({ tracks }) => tracks[0]!.path[0] === 'objects');
    const tree = inObjects ? ram : treeOf(this.run.machine);
    for (const { tracks } of this.#pins) for (const track of tracks) track.note(ram.ticks, tree);
  }
}
