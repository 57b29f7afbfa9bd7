import type { Part } from '../state/index.js';

/** All that the history knows about a snapshot. It is immutable, so every store that wants its tick shares one. */
export interface StoredSnapshot {
  readonly tick: number;
  /** The memory that it shares with no other snapshot. */
  readonly bytes: number;
  /** The first part has the snapshot's own changes, and its ancestors have what has not changed. */
  readonly parts?: readonly Part[];
}

/** A policy for which snapshots to keep. */
export interface Store<S extends StoredSnapshot> {
  readonly name: string;
  /** Whether a save at `tick` would still be held on arriving at `target`. */
  wants(tick: number, target: number): boolean;
  keep(state: S): void;
  /** Forgets the snapshots after this tick, which are the ones that depend on its rows. */
  dropAfter(tick: number): void;
  /** The newest snapshot at or before this tick. */
  newest(tick: number): S | undefined;
  states(): readonly S[];
}

export function newestOf<S extends StoredSnapshot>(states: readonly (S | undefined)[], tick: number): S | undefined {
  let best: S | undefined;
  for (const state of states) if (state && state.tick <= tick && (!best || state.tick > best.tick)) best = state;
  return best;
}
