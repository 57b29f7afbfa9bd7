/** Seconds of error past which the clock is set outright, as after a laptop's sleep. */
const STEP = 0.5;
/** The most that it runs fast or slow, once to make up for drift and once to correct an error. */
const GENTLE = 0.1;
/** The share of an error that each answer corrects, and how much of it is put down to drift. */
const [CORRECTION, DRIFT] = [0.3, 0.08];
const RECENT = 12;

const clamp = (value: number, most: number): number => Math.max(-most, Math.min(most, value));

/**
 * The relay's clock, as far as pings show it. Errors are worked off by running a little fast or slow,
 * never by a jump that a player would see. A local clock that drifts is learnt, so it leaves no lasting error.
 */
export class TimeSync {
  #trips: number[] = [];
  #base: { readonly local: number; readonly relay: number; readonly correction: number } | undefined;
  #drift = 0;

  /** The typical round trip in seconds. */
  get ping(): number {
    return [...this.#trips].sort((a, b) => a - b)[this.#trips.length >> 1] ?? 0;
  }

  /** The relay's time at this local time, or undefined until a ping has been answered. */
  at(local: number): number | undefined {
    if (!this.#base) return undefined;
    const elapsed = local - this.#base.local;
    return this.#base.relay + elapsed * (1 + this.#drift) + clamp(this.#base.correction, GENTLE * elapsed);
  }

  /** A ping that left at `sent` found the relay at `relay`, and its answer came at `local`. */
  answer(sent: number, relay: number, local: number): void {
    const trip = local - sent;
    const quickest = Math.min(...this.#trips);
    this.#trips = [...this.#trips.slice(1 - RECENT), trip];
    // A slow trip was held up on one of its legs, and nothing says which.
    if (trip > 1.5 * quickest + 0.03) return;
    const believed = this.at(local) ?? -Infinity;
    const error = relay + trip / 2 - believed;
    // So too, a much quicker trip shows that the earlier ones were held up.
    if (Math.abs(error) > STEP || trip < quickest / 2 - 0.03) {
      this.#base = { local, relay: relay + trip / 2, correction: 0 };
      return;
    }
    this.#drift = clamp(this.#drift + DRIFT * clamp(error, GENTLE), GENTLE);
    this.#base = { local, relay: believed, correction: CORRECTION * error };
  }
}
