import { LIMITS } from '../protocol.js';
import type { InputLog } from './input-log.js';
import type { Holder } from './seating.js';

/** Finds the players who stay connected and yet far behind, while at least one other keeps up. */
export class StallWatch {
  /** For how many seconds each player has been behind. Reconnecting does not reset it. */
  readonly #seconds = new WeakMap<Holder, number>();
  #checkedAt: number | undefined;

  /** A player is behind until they have given their rows and hashes up to the tick `due`. */
  check(holders: readonly Holder[], log: InputLog, due: number, now: number): Holder[] {
    const elapsed = now - (this.#checkedAt ?? now);
    this.#checkedAt = now;
    const players = holders.filter(({ seat, peer }) => peer && log.present.includes(seat));
    const behind = players.filter(({ seat }) => log.progressOf(seat) < due);
    if (behind.length === players.length) return [];
    for (const holder of players)
      this.#seconds.set(holder, behind.includes(holder) ? (this.#seconds.get(holder) ?? 0) + elapsed : 0);
    return behind.filter((holder) => this.#seconds.get(holder)! > LIMITS.stall);
  }
}
