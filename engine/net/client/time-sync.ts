import { RoundTrips } from '../round-trips.js';

/** With an error of more seconds than this, as after a laptop's sleep, the clock jumps to the right time. */
const MAX_ERROR = 0.5;
/** The largest change of speed. It applies once to making up for drift, and once to correcting an error. */
const MAX_SLEW = 0.1;
/** The share of an error that each answer corrects, and the share that is attributed to drift. */
const [CORRECTION, DRIFT] = [0.3, 0.08];

const clamp = (value: number, limit: number): number => Math.max(-limit, Math.min(limit, value));

/**
 * Estimates the relay's clock from pings. It corrects small errors by running a little fast or slow, because a player
 * would see a jump. It also learns the drift of the local clock, so that drift leaves no lasting error.
 */
export class TimeSync {
  readonly #trips = new RoundTrips();
  #base: { readonly local: number; readonly relay: number; readonly correction: number } | undefined;
  #drift = 0;

  /** The typical round trip in seconds. */
  get ping(): number {
    return this.#trips.typical;
  }

  /** The relay's time at this local time, or undefined until a ping has been answered. */
  at(local: number): number | undefined {
    if (!this.#base) return undefined;
    const elapsed = local - this.#base.local;
    return this.#base.relay + elapsed * (1 + this.#drift) + clamp(this.#base.correction, MAX_SLEW * elapsed);
  }

  /** Takes in a pong. The ping left at `sent`, the relay's clock read `relay`, and the pong came at `local`. */
  answer(sent: number, relay: number, local: number): void {
    const trip = local - sent;
    const { quickest } = this.#trips;
    this.#trips.add(trip);
    // A slow trip was delayed in one direction. We cannot tell which, so it is useless for the clock.
    if (trip > 1.5 * quickest + 0.03) return;
    const believed = this.at(local) ?? -Infinity;
    const error = relay + trip / 2 - believed;
    // A much quicker trip shows that the earlier ones were delayed, so the estimate starts again.
    if (Math.abs(error) > MAX_ERROR || trip < quickest / 2 - 0.03) {
      this.#base = { local, relay: relay + trip / 2, correction: 0 };
      return;
    }
    this.#drift = clamp(this.#drift + DRIFT * clamp(error, MAX_SLEW), MAX_SLEW);
    this.#base = { local, relay: believed, correction: CORRECTION * error };
  }
}
