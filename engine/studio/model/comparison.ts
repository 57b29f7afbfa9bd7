import type { Replay } from '../../../inputs/replay.js';
import { CartridgeError } from '../../core/cartridge-error.js';
import type { Machine } from '../../core/machine.js';
import { SLICE } from '../../core/timeline.js';
import { machineFor } from '../../replay/load.js';
import { ticksThatDiffer } from './lanes.js';
import type { Sheet } from './sheet.js';
import { differ, treeOf } from './tree.js';

/** A second replay beside the one that is edited, and the search for where the two part. */
export class Comparison {
  readonly name: string;
  readonly replay: Replay;
  /** The other run, for the studio to keep on the tick that it shows. */
  readonly machine: Machine;
  /** The first tick on which anything differs. Often that is only what the players hold. */
  firstTick: number | undefined;
  /** The first tick on which `ram.objects` differ. */
  objectsTick: number | undefined;
  searching = true;
  /** Where the search ended, if a cartridge threw. */
  crash: CartridgeError | undefined;
  readonly #scouts: readonly [ours: Machine, theirs: Machine];
  readonly #sameStart: boolean;
  #sheet: Sheet | undefined;
  #tick = 0;

  constructor(name: string, replay: Replay, shown: Machine) {
    this.name = name;
    this.replay = replay;
    this.machine = machineFor(shown.ram.rom, replay);
    this.#scouts = [shown.twin({ periods: [] }), this.machine.twin({ periods: [] })];
    const startOf = ({ ram }: Machine): string => JSON.stringify([ram.seed, ram.settings]);
    this.#sameStart = startOf(shown) === startOf(this.machine);
  }

  /** Lets go of the edited run, which outlives a comparison. */
  close(): void {
    this.#scouts[0].close();
  }

  /** How far the search has got. */
  get reached(): number {
    return Math.min(...this.#scouts.map(({ ram }) => ram.ticks));
  }

  /** Two machines can play the same rows differently. Only the hashes that they wrote show that. */
  firstUnlikeHash(hashes: ReadonlyMap<number, string>): number | undefined {
    const unlike = [...hashes].filter(([tick, hash]) => (this.replay.hashes.get(tick) ?? hash) !== hash);
    return unlike.sort(([a], [b]) => a - b)[0]?.[0];
  }

  /** Searches for one time slice. An edit starts the search again. */
  advance(sheet: Sheet, start: number, now: () => number): void {
    const end = Math.min(sheet.length, this.replay.ticks);
    if (sheet !== this.#sheet) this.#restart(sheet, end);
    try {
      while (this.searching && now() - start < SLICE) {
        const timelines = this.#scouts.map(({ timeline }) => timeline);
        for (const timeline of timelines) timeline.approach(this.#tick);
        for (const timeline of timelines) timeline.runSlice(this.#tick, start, now);
        if (timelines.some((timeline) => timeline.isShortOf(this.#tick))) return;
        this.#compare(end);
      }
    } catch (error) {
      if (!(error instanceof CartridgeError)) throw error;
      [this.crash, this.searching] = [error, false];
    }
  }

  /** Runs with the same start cannot differ before their rows do. */
  #restart(sheet: Sheet, end: number): void {
    const [firstRow = end] = ticksThatDiffer(sheet.rows, [...this.machine.ram.inputs]) ?? [];
    this.#sheet = sheet;
    this.#tick = this.#sameStart ? Math.min(firstRow, end) : 0;
    this.firstTick = this.objectsTick = this.crash = undefined;
    this.searching = true;
  }

  #compare(end: number): void {
    const [ours, theirs] = this.#scouts;
    if (this.firstTick === undefined && differ(treeOf(ours), treeOf(theirs))) this.firstTick = this.#tick;
    if (this.firstTick !== undefined && differ(ours.ram.objects, theirs.ram.objects)) this.objectsTick = this.#tick;
    this.searching = this.objectsTick === undefined && this.#tick < end && !ours.ram.ended && !theirs.ram.ended;
    this.#tick++;
  }
}
