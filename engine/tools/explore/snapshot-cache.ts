import type { WorldSnapshot } from '../../core/world.js';
import type { Monitor } from './monitor.js';
import { scriptedInput } from './random-player.js';
import { type RunNode, rowsTo } from './run-tree.js';

/** The memory that all the threads of a search may use for snapshots. */
export const SNAPSHOT_BYTES = 256 * 1024 * 1024;

/**
 * Keeps snapshots of the nodes that were used most recently. Any other node is reached by replaying from an ancestor,
 * which on average costs less than getting it from another thread as a checkpoint.
 */
export class SnapshotCache {
  readonly #monitor: Monitor;
  readonly #maxBytes: number;
  /** By node id, with the least recently used first. */
  readonly #snapshots = new Map<number, WorldSnapshot>();
  #bytes = 0;

  constructor(monitor: Monitor, maxBytes: number) {
    this.#monitor = monitor;
    this.#maxBytes = maxBytes;
  }

  has(node: RunNode): boolean {
    return this.#snapshots.has(node.id);
  }

  add(node: RunNode, snapshot: WorldSnapshot): void {
    this.#remove(node.id);
    this.#snapshots.set(node.id, snapshot);
    this.#bytes += bytesOf(snapshot);
    if (this.#bytes <= this.#maxBytes) return;
    for (const id of this.#snapshots.keys()) {
      if (this.#bytes <= 0.9 * this.#maxBytes) break;
      this.#remove(id);
    }
  }

  /** Puts the world in a node's state. */
  restore(node: RunNode): void {
    const monitor = this.#monitor;
    const { world } = monitor.machine;
    let ancestor = node;
    while (ancestor.parent && !this.has(ancestor)) ancestor = ancestor.parent;
    const snapshot = this.#snapshots.get(ancestor.id);
    if (snapshot) {
      world.load(snapshot);
      this.add(ancestor, snapshot);
    } else {
      world.start();
    }
    if (ancestor === node) return;
    const input = scriptedInput(rowsTo(node, ancestor));
    // These ticks ran well before, so they crash only in a game that is not deterministic.
    while (monitor.played < node.tick) if (!monitor.step(input(world.ticks))) return;
    const reached = monitor.save();
    if (reached) this.add(node, reached);
  }

  #remove(id: number): void {
    const snapshot = this.#snapshots.get(id);
    if (snapshot) this.#bytes -= bytesOf(snapshot);
    this.#snapshots.delete(id);
  }
}

/** This is an upper bound, because snapshots share their parts. */
function bytesOf({ bytes, parts = [] }: WorldSnapshot): number {
  return parts.reduce((sum, { chainBytes }) => sum + chainBytes, bytes);
}
