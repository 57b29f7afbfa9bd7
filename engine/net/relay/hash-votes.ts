/** How many ticks' hashes are kept, so that a slower peer's can be compared with them. */
const MAX_TICKS = 600;
/** Seconds that a dispute waits for the hashes of the other players. */
const PATIENCE = 3;

/** The players' hashes of a tick differ. If most of them agree, the others are `outvoted`. */
export interface Verdict {
  readonly tick: number;
  readonly outvoted?: readonly number[];
}

/** Compares the hashes that the players send. */
export class HashVotes {
  /** For each tick, the hash of each seat. */
  readonly #hashes = new Map<number, Map<number, string>>();
  /** The ticks whose hashes differ, and since when. */
  readonly #disputes = new Map<number, number>();

  get hasDispute(): boolean {
    return this.#disputes.size > 0;
  }

  /** Whether a player has given this hash, or none has given any. */
  isPlausible(tick: number, hash: string): boolean {
    const given = [...(this.#hashes.get(tick)?.values() ?? [])];
    return given.length === 0 || given.includes(hash);
  }

  /** The newest tick after `after` for which most of `voters`, and `seat` among them, have given a hash, and all the same one. */
  newestAgreed(voters: readonly number[], seat: number, after: number): { tick: number; hash: string } | undefined {
    let newest: { tick: number; hash: string } | undefined;
    for (const [tick, hashes] of this.#hashes) {
      const hash = hashes.get(seat);
      if (hash === undefined || tick <= (newest?.tick ?? after) || this.#disputes.has(tick)) continue;
      if (voters.filter((voter) => hashes.get(voter) === hash).length > voters.length / 2) newest = { tick, hash };
    }
    return newest;
  }

  add(seat: number, tick: number, hash: string, now: number): void {
    if (!this.isPlausible(tick, hash) && !this.#disputes.has(tick)) this.#disputes.set(tick, now);
    this.#hashes.set(tick, (this.#hashes.get(tick) ?? new Map()).set(seat, hash));
    if (this.#hashes.size <= MAX_TICKS) return;
    for (const oldest of this.#hashes.keys()) if (!this.#disputes.has(oldest) && this.#hashes.delete(oldest)) return;
  }

  /** Takes back the hashes of a player who has been dropped. */
  forget(seat: number): void {
    for (const hashes of this.#hashes.values()) hashes.delete(seat);
    for (const tick of this.#disputes.keys())
      if (new Set(this.#hashes.get(tick)!.values()).size < 2) this.#disputes.delete(tick);
  }

  /** Settles a dispute, once each of `voters` has given a hash for its tick or has had the time to. */
  judge(voters: readonly number[], now: number): Verdict | undefined {
    for (const [tick, since] of this.#disputes) {
      const hashes = this.#hashes.get(tick)!;
      const seats = [...hashes.keys()];
      const sideOf = (seat: number): number[] => seats.filter((other) => hashes.get(other) === hashes.get(seat));
      const isComplete = now - since > PATIENCE || voters.every((seat) => hashes.has(seat));
      if (!isComplete) continue;
      this.#disputes.delete(tick);
      const majority = seats.map(sideOf).find((side) => side.length >= 2 && side.length > seats.length / 2);
      return { tick, outvoted: majority && seats.filter((seat) => !majority.includes(seat)) };
    }
    return undefined;
  }
}
