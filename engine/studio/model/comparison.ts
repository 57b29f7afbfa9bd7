import { UserError } from '../../../common/errors.js';
import { factOf, type InputDocument } from '../../../inputs/csv/document.js';
import type { Replay } from '../../../inputs/replay.js';
import { CartridgeError } from '../../core/cartridge-error.js';
import type { Machine } from '../../core/machine.js';
import { SLICE } from '../../core/timeline.js';
import { factsOfRam, machineFor, startAlike } from '../../replay/start.js';
import { ticksThatDiffer } from './lanes.js';
import type { InputSequence } from './sequence.js';
import { differencesBetween, type Tree } from './tree.js';

/** Refuses a replay whose game row has none of these names. Call it before the rows are read, for the clearer message. */
export function checkGame(document: InputDocument, ...names: readonly string[]): void {
  const game = factOf(document, 'game');
  if (!game || names.includes(game.value)) return;
  throw new UserError(`${document.name}:${game.line}: it is a replay of ${game.value}, not of ${names[0]}.`);
}

/** A second replay beside the edited one, and the search for the first tick on which the two differ. */
export class Comparison {
  readonly name: string;
  readonly replay: Replay;
  /** Plays the other replay. The studio keeps it on the tick that is shown. */
  readonly machine: Machine;
  /** The first tick on which anything differs. Often only the players' inputs differ on it. */
  firstTick: number | undefined;
  /** The first tick on which `ram.objects` or the module variables differ. */
  objectsTick: number | undefined;
  searching = true;
  /** The cartridge's error that ended the search, if any. */
  crash: CartridgeError | undefined;
  /** The later of the two runs' first ticks. */
  readonly sharedFrom: number;
  readonly #searchers: readonly [ours: Machine, theirs: Machine];
  readonly #sameStart: boolean;
  #sequence: InputSequence | undefined;
  #tick = 0;

  constructor(name: string, replay: Replay, shown: Machine) {
    this.name = name;
    this.replay = replay;
    this.machine = machineFor(shown.ram.rom, replay);
    this.#searchers = [shown.twin({ periods: [] }), this.machine.twin({ periods: [] })];
    this.sharedFrom = Math.max(shown.timeline.firstTick, this.machine.timeline.firstTick);
    this.#sameStart = startAlike(shown.ram.rom, factsOfRam(shown.ram), replay);
  }

  /** Detaches from the edited run's input table, which would otherwise keep a machine of this comparison alive. */
  close(): void {
    this.#searchers[0].close();
  }

  /** The tick that the search has reached. */
  get reached(): number {
    return Math.min(...this.#searchers.map(({ ram }) => ram.ticks));
  }

  /** Two saved games, for instance, share no tick unless they were saved on the same one. */
  sharesTicksWith({ length }: InputSequence): boolean {
    return this.sharedFrom <= Math.min(length, this.replay.ticks);
  }

  /** The tick of the other run to show beside this one: the same, or else the nearest that it has. */
  tickBeside(tick: number, sequence: InputSequence): number {
    const last = this.sharesTicksWith(sequence) ? tick : Math.min(tick, this.replay.ticks);
    return Math.max(last, this.machine.timeline.firstTick);
  }

  /** Two computers may have played the same rows differently. Only the hash rows that they wrote show that. */
  firstDifferentHash(hashes: ReadonlyMap<number, string>): number | undefined {
    const different = [...hashes].filter(([tick, hash]) => (this.replay.hashes.get(tick) ?? hash) !== hash);
    return different.sort(([a], [b]) => a - b)[0]?.[0];
  }

  /** Searches for one time slice. An edit starts the search again. */
  advance(sequence: InputSequence, start: number, now: () => number): void {
    const end = Math.min(sequence.length, this.replay.ticks);
    if (sequence !== this.#sequence) this.#restart(sequence, end);
    try {
      while (this.searching && now() - start < SLICE) {
        const timelines = this.#searchers.map(({ timeline }) => timeline);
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

  /** Two runs with the same start cannot differ before their rows do, so the search begins there. */
  #restart(sequence: InputSequence, end: number): void {
    const [firstRow = end] = ticksThatDiffer(sequence.rows, [...this.machine.ram.inputs]) ?? [];
    this.#sequence = sequence;
    this.#tick = this.#sameStart ? Math.min(firstRow, end) : this.sharedFrom;
    this.firstTick = this.objectsTick = this.crash = undefined;
    this.searching = this.sharesTicksWith(sequence);
  }

  #compare(end: number): void {
    const [ours, theirs] = this.#searchers;
    const differ = (partOf?: (tree: Tree) => unknown): boolean => !differencesBetween(ours, theirs, partOf).next().done;
    if (this.firstTick === undefined && differ()) this.firstTick = this.#tick;
    if (this.firstTick !== undefined && differ(({ objects, modules }) => [objects, modules]))
      this.objectsTick = this.#tick;
    this.searching = this.objectsTick === undefined && this.#tick < end && !ours.ram.ended && !theirs.ram.ended;
    this.#tick++;
  }
}
