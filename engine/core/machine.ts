import type { HistoryOptions } from '../history/history.js';
import { type AnyRAM, RAM, type RamOptions } from './ram.js';
import type { AnyROM } from './rom.js';
import type { Timeline } from './timeline.js';
import type { World } from './world.js';

/** A running game as the engine sees it: the world and the timeline, beside the RAM that is their public front. */
export class Machine {
  readonly ram: AnyRAM;
  readonly world: World;
  readonly timeline: Timeline;

  /** Engine code is handed a machine. Only the public functions that take a RAM need to make one from it. */
  constructor(ram: AnyRAM) {
    this.ram = ram;
    ({ world: this.world, timeline: this.timeline } = RAM.partsOf(ram));
  }

  /** `predecessor` is the same run under older code. The ticks that it has run do not log again. */
  static start(rom: AnyROM, options: RamOptions = {}, predecessor?: AnyRAM): Machine {
    return new Machine(predecessor ? RAM.successorOf(predecessor, rom, options) : RAM.init(rom, options));
  }

  /** Another machine for the same run, on tick 0. The two share one input table and one set of keyframes. */
  twin(history: HistoryOptions | false = {}): Machine {
    return new Machine(RAM.twinOf(this.ram, history));
  }

  /** Call this when a twin is no longer needed. Until then the shared table keeps it alive. */
  close(): void {
    this.timeline.close();
  }
}
