import type { Rng } from '../../core/rng.js';
import type { RunNode } from './run-tree.js';

export interface Cell {
  /** The end of a short run that reaches the cell. */
  node: RunNode;
  /** Grows each time that a run starts in the cell or passes through it. */
  visits: number;
  /** How many runs have started from its present node. */
  tries: number;
}

const MIN_RECENT = 8;

/** Cells of one kind, such as the values of `lives`. A cartridge's `cell` hint makes a single group. */
export class CellGroup {
  readonly id: number;
  /** The field that the group depends on. */
  readonly field: number;
  /** In the order of discovery. */
  readonly cells: Cell[] = [];

  constructor(id: number, field: number) {
    this.id = id;
    this.field = field;
  }

  /** From 0 to 1. It is high while the newest cells have had few visits. */
  get freshness(): number {
    return this.cells.slice(-MIN_RECENT).reduce((sum, cell) => sum + rarityOf(cell), 0) / MIN_RECENT;
  }

  /**
   * Picks a cell that has had few visits, from among the newest 8, or 16, or 32 and so on. The newest cells are
   * usually at the edge of what is known, and the choice of scale keeps the older ones in play.
   */
  choose(rng: Rng, maxTick: number): Cell | undefined {
    const scales = Math.max(0, 32 - Math.clz32((this.cells.length - 1) / MIN_RECENT));
    const recent = maxTick < Infinity ? this.cells : this.cells.slice(-(MIN_RECENT << rng.int(0, scales)));
    return weightedPick(recent, (cell) => (cell.node.tick < maxTick ? rarityOf(cell) ** 2 : 0), rng);
  }
}

function rarityOf({ visits }: Cell): number {
  return 1 / (1 + visits);
}

/** Returns undefined if every weight is 0. */
export function weightedPick<T>(items: readonly T[], weightOf: (item: T) => number, rng: Rng): T | undefined {
  let left = rng.next() * items.reduce((sum, item) => sum + weightOf(item), 0);
  return items.find((item) => {
    left -= weightOf(item);
    return left < 0;
  });
}
